import io
import shutil
import struct

import av
import numpy as np
import pytest
from audio_files import write_audio
from PIL import Image

from songstage.engine.audio import container
from songstage.engine.audio.decode import probe, stereo_blocks
from songstage.engine.errors import UserError

LOSSLESS = [
    ("wav", "pcm_s16le"),
    ("wav", "pcm_s24le"),
    ("aiff", "pcm_s16be"),
    ("flac", "flac"),
    ("m4a", "alac"),
]
LOSSY = [("mp3", "libmp3lame"), ("m4a", "aac"), ("ogg", "vorbis"), ("opus", "libopus")]
FORMATS = [*LOSSLESS, ("wav", "pcm_f32le"), ("wav", "pcm_f64le"), *LOSSY]
RATE = 48000
JUNK = np.random.default_rng(1).bytes(5000)


def hiss_and_click():
    """Four seconds on the 16-bit scale, with a click at one second."""
    samples = np.random.default_rng(0).normal(0, 0.01, (2, 4 * RATE))
    samples[:, RATE] = 0.9
    return np.round(samples * 32768) / 32768


def decoded(path, rate=RATE):
    return np.hstack(list(stereo_blocks(path, rate)))


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("formats")
    return {
        (suffix, codec): write_audio(folder / f"{codec}.{suffix}", hiss_and_click(), RATE, codec)
        for suffix, codec in FORMATS
    }


def altered(path, folder, change):
    copy = folder / path.name
    copy.write_bytes(change(path.read_bytes()))
    return copy


def refusal(path):
    with pytest.raises(UserError) as caught:
        probe(path)
    message = str(caught.value)
    assert path.name in message
    assert "\n" not in message
    return message


@pytest.mark.parametrize("kind", FORMATS, ids=str)
@pytest.mark.parametrize("rate", [RATE, 44100])
def test_every_format_keeps_its_length_and_its_clock(files, kind, rate):
    samples = decoded(files[kind], rate)
    assert samples.dtype == np.float32
    assert samples.shape == (2, 4 * rate)
    assert np.abs(samples[0]).argmax() == rate
    assert probe(files[kind]).duration == pytest.approx(4, abs=1e-9)


@pytest.mark.parametrize("rate", [1000, 8000, 22050, 37801, 192000])
def test_any_rate(tmp_path, rate):
    tone = 0.5 * np.sin(2 * np.pi * 100 * np.arange(2 * rate) / rate)
    samples = decoded(write_audio(tmp_path / "tone.wav", tone, rate))
    expected = 0.5 * np.sin(2 * np.pi * 100 * np.arange(2 * RATE) / RATE)
    assert samples.shape == (2, 2 * RATE)
    assert np.abs(samples - expected)[:, 2000:-2000].max() < 0.005


@pytest.mark.parametrize("layout", ["mono", "stereo", "2.1", "quad", "5.0", "5.1", "6.1", "7.1"])
def test_mixdown_reaches_full_scale_and_never_passes_it(tmp_path, layout):
    samples = np.full((av.AudioLayout(layout).nb_channels, 100), 0.99)
    assert decoded(write_audio(tmp_path / "loud.wav", samples, RATE, layout=layout)) == pytest.approx(
        0.99, abs=1e-3
    )


@pytest.mark.parametrize(("channel", "sides"), [(0, (True, False)), (2, (True, True)), (7, (False, True))])
def test_surround_channels_keep_their_side(tmp_path, channel, sides):
    samples = np.zeros((8, 100))
    samples[channel] = 0.5
    assert tuple(decoded(write_audio(tmp_path / "one.flac", samples, RATE, "flac"))[:, 50] > 0.05) == sides


def test_surround_without_a_channel_mask(tmp_path):
    data = np.tile(np.array([0, 0, 0, 0, 0, 16000], "<i2"), 100).tobytes()
    header = struct.pack(
        "<4sI4s4sIHHIIHH4sI",
        b"RIFF",
        36 + len(data),
        b"WAVE",
        b"fmt ",
        16,
        1,
        6,
        RATE,
        12 * RATE,
        12,
        16,
        b"data",
        len(data),
    )
    (tmp_path / "plain.wav").write_bytes(header + data)
    left, right = decoded(tmp_path / "plain.wav")[:, 50]
    assert left == 0 < right


def test_one_sample(tmp_path):
    path = write_audio(tmp_path / "one.wav", np.array([0.5]), 96000)
    assert probe(path).duration == 1 / 96000
    assert decoded(path, 24000).shape == (2, 1)


def test_nan_and_infinity_become_silence(tmp_path):
    samples = np.full(1000, 0.25)
    samples[[100, 200, 300]] = np.nan, np.inf, -np.inf
    assert np.abs(decoded(write_audio(tmp_path / "bad.wav", samples, codec="pcm_f32le"))).max() < 0.35


def test_lossless_copies_share_a_fingerprint_that_one_bit_changes(files, tmp_path):
    (fingerprint,) = {probe(files[kind]).fingerprint for kind in LOSSLESS}
    samples = hiss_and_click()
    samples[1, -1] += 1 / 32768
    assert probe(write_audio(tmp_path / "other.wav", samples, RATE)).fingerprint != fingerprint


@pytest.mark.parametrize("kind", [("flac", "flac"), ("wav", "pcm_s16le"), *LOSSY], ids=str)
def test_tags_do_not_change_the_fingerprint_but_audio_does(files, tmp_path, kind):
    suffix, codec = kind
    tagged = write_audio(
        tmp_path / f"tagged.{suffix}", hiss_and_click(), RATE, codec, tags={"title": "Ночь" * 99}
    )
    other = write_audio(tmp_path / f"other.{suffix}", hiss_and_click() / 2, RATE, codec)
    assert probe(tagged) == probe(files[kind]) != probe(other)


def id3_tag(name, body):
    frame = name + len(body).to_bytes(4) + b"\0\0" + body
    return b"ID3\3\0\0" + bytes(len(frame) >> shift & 127 for shift in (21, 14, 7, 0)) + frame


def test_cover_art(files, tmp_path):
    picture = io.BytesIO()
    Image.new("RGB", (64, 64), "red").save(picture, "JPEG")
    tag = id3_tag(b"APIC", b"\0image/jpeg\0\3\0" + picture.getvalue())
    original = files["mp3", "libmp3lame"]
    covered = altered(original, tmp_path, lambda data: tag + data)
    with av.open(covered) as opened:
        assert opened.streams.video
    assert probe(covered) == probe(original)


def test_tags_that_are_not_utf8(tmp_path):
    path = write_audio(tmp_path / "old.wav", hiss_and_click(), RATE, tags={"title": "Cafe au lait"})
    path.write_bytes(path.read_bytes().replace(b"Cafe", b"Caf\xe9"))
    assert probe(path).duration == 4


@pytest.mark.parametrize(
    "name",
    ["a:b.wav", "concat:x.wav", 'it\'s "so" v1.2.WAV', "夜の歌 🎵.wav", "-%03d.wav", "really-a-wav.mp3"],
)
def test_names_mean_nothing(files, tmp_path, monkeypatch, name):
    original = files["wav", "pcm_s16le"]
    monkeypatch.chdir(tmp_path)
    assert probe(shutil.copy(original, tmp_path / name).relative_to(tmp_path)) == probe(original)


@pytest.mark.parametrize(
    "text",
    [
        "ffconcat version 1.0\nfile other.mp3\n",
        "#EXTM3U\n#EXT-X-TARGETDURATION:4\n#EXTINF:4,\nother.mp3\n#EXT-X-ENDLIST\n",
    ],
)
def test_a_playlist_does_not_open_the_files_that_it_names(files, tmp_path, text):
    shutil.copy(files["mp3", "libmp3lame"], tmp_path / "other.mp3")
    (tmp_path / "list.mp3").write_text(text)
    assert "not an audio file" in refusal(tmp_path / "list.mp3")


@pytest.mark.parametrize("suffix", ["wav", "mp3", "flac", "ogg", "m4a", "aiff"])
@pytest.mark.parametrize("content", [b"Just some words.\n" * 500, JUNK, bytes(5000), b"RIFF"], ids=len)
def test_other_files_are_refused(tmp_path, suffix, content):
    (tmp_path / f"song.{suffix}").write_bytes(content)
    assert "audio" in refusal(tmp_path / f"song.{suffix}")


def test_empty_missing_and_folder(files, tmp_path):
    (tmp_path / "empty.wav").touch()
    assert "is empty" in refusal(tmp_path / "empty.wav")
    assert "cannot be read" in refusal(tmp_path / "missing.wav")
    assert "cannot be read" in refusal(tmp_path)
    header_only = altered(
        files["wav", "pcm_s16le"], tmp_path, lambda data: data[: data.index(b"data") + 4] + bytes(4)
    )
    assert "no audio" in refusal(header_only)


@pytest.mark.parametrize("kind", FORMATS, ids=str)
def test_truncated_files_are_refused(files, tmp_path, kind):
    assert "damaged" in refusal(altered(files[kind], tmp_path, lambda data: data[: len(data) * 3 // 4]))


@pytest.mark.parametrize("kind", [("flac", "flac"), *LOSSY], ids=str)
def test_overwritten_files_are_refused(files, tmp_path, kind):
    def overwrite(data):
        return data[: len(data) // 2] + JUNK + data[len(data) // 2 + len(JUNK) :]

    assert "damaged" in refusal(altered(files[kind], tmp_path, overwrite))


@pytest.mark.parametrize("kind", FORMATS, ids=str)
@pytest.mark.parametrize("trailer", [b"TAG" + bytes(125), bytes(3000), JUNK], ids=len)
def test_trailing_junk_is_harmless(files, tmp_path, kind, trailer):
    assert probe(altered(files[kind], tmp_path, lambda data: data + trailer)) == probe(files[kind])


def test_files_whose_header_has_no_length(files, tmp_path):
    def as_if_piped(data):
        at = data.index(b"data") + 4
        return data[:at] + b"\xff" * 4 + data[at + 4 :]

    assert probe(altered(files["wav", "pcm_s16le"], tmp_path, as_if_piped)).duration == 4
    assert (
        probe(
            altered(files["flac", "flac"], tmp_path, lambda data: data[:22] + bytes(4) + data[26:])
        ).duration
        == 4
    )


def test_a_header_that_says_four_hours_is_refused_before_decoding(files, tmp_path):
    claim = (4 * 3600 * RATE).to_bytes(4)
    path = altered(files["flac", "flac"], tmp_path, lambda data: data[:22] + claim + data[26:])
    with pytest.raises(UserError, match="limit of 3 hours"):
        next(stereo_blocks(path, RATE))


def test_the_limit_holds_without_a_header(tmp_path, monkeypatch):
    path = write_audio(
        tmp_path / "raw.mp3", hiss_and_click(), RATE, "libmp3lame", options={"write_xing": "0"}
    )
    assert probe(path).duration == pytest.approx(4, abs=0.06)
    monkeypatch.setattr(container, "LONGEST", 3)
    assert "longer than" in refusal(path)


def test_mp3s_joined_end_to_end(tmp_path):
    parts = [
        write_audio(
            tmp_path / f"{rate}.mp3",
            np.zeros((channels, 2 * rate)),
            rate,
            "libmp3lame",
            tags={"title": "Part"},
        )
        for channels, rate in ((2, 44100), (1, 32000))
    ]
    (tmp_path / "both.mp3").write_bytes(b"".join(part.read_bytes() for part in parts))
    duration = probe(tmp_path / "both.mp3").duration
    assert duration == pytest.approx(4, abs=0.2)
    assert decoded(tmp_path / "both.mp3").shape[1] == pytest.approx(duration * RATE, abs=2)
