"""Less usual containers, videos, and tags of every age."""

import io
import shutil
import struct

import numpy as np
import pytest
from audio_files import write_audio, write_video
from PIL import Image

from songstage.engine.audio.decode import probe, stereo_blocks
from songstage.engine.errors import UserError
from songstage.pipeline.assets.songs import find_songs
from songstage.pipeline.assets.text_inputs import title_and_artist
from songstage.pipeline.config.schema import Lettering

RATE = 48000
SOUND = np.round(np.random.default_rng(0).normal(0, 300, 3 * RATE)) / 32768
SOUND[RATE] = 0.75
LOSSLESS = [("caf", "alac"), ("caf", "pcm_s24le"), ("wv", "wavpack"), ("mka", "flac"), ("tta", "tta")]


def written(folder, suffix, codec, **tags):
    return write_audio(folder / f"song.{suffix}", SOUND, RATE, codec, tags=tags)


def shown(path):
    return title_and_artist(path, Lettering())


def found(folder):
    return {slug: [path.name for path in paths] for slug, paths in find_songs([folder]).items()}


@pytest.mark.parametrize(("suffix", "codec"), [*LOSSLESS, ("webm", "libopus")])
def test_other_containers_keep_their_length_clock_and_tags(tmp_path, suffix, codec):
    song = written(tmp_path, suffix, codec, title="Été 夜", artist="One;Two")
    samples = np.hstack(list(stereo_blocks(song, RATE)))[0]
    assert (len(samples), np.abs(samples).argmax()) == (3 * RATE, RATE)
    assert shown(song) == ("Été 夜", "One, Two")


@pytest.mark.parametrize(
    ("suffix", "codec"), [("wma", "wmav2"), ("ac3", "ac3"), ("mpg", "mp2"), ("ts", "aac")]
)
def test_containers_that_record_no_padding_are_right_to_a_frame(tmp_path, suffix, codec):
    assert probe(written(tmp_path, suffix, codec)).duration == pytest.approx(3, abs=2048 / RATE)
    assert found(tmp_path) == {"song": [f"song.{suffix}"]}


def test_other_lossless_copies_share_the_fingerprint_of_a_wav(tmp_path):
    assert {probe(written(tmp_path, *kind)) for kind in LOSSLESS} == {
        probe(written(tmp_path, "wav", "pcm_s16le"))
    }


@pytest.mark.parametrize(("suffix", "codec"), [("wv", "wavpack"), ("webm", "libopus"), ("tta", "tta")])
def test_a_tag_at_the_end_is_harmless_and_a_cut_is_damage(tmp_path, suffix, codec):
    song = written(tmp_path, suffix, codec)
    whole, content = probe(song), song.read_bytes()
    song.write_bytes(content + b"TAG" + bytes(125))
    assert probe(song) == whole
    song.write_bytes(content[: len(content) * 3 // 4])
    with pytest.raises(UserError, match="damaged"):
        probe(song)


def ogg_checksum(page):
    checksum = 0
    for byte in page:
        checksum ^= byte << 24
        for _ in range(8):
            checksum = checksum << 1 ^ (0x104C11DB7 if checksum >> 31 else 0)
    return checksum


def test_a_long_opus_pre_skip_is_not_damage(tmp_path):
    song = written(tmp_path, "opus", "libopus")
    content = bytearray(song.read_bytes())
    at = content.index(b"OpusHead") + 10
    (usual,) = struct.unpack_from("<H", content, at)
    struct.pack_into("<H", content, at, 65535)
    struct.pack_into("<I", content, 22, 0)
    struct.pack_into("<I", content, 22, ogg_checksum(content[: content.index(b"OggS", 4)]))
    song.write_bytes(content)
    assert probe(song).duration == pytest.approx(3 - (65535 - usual) / RATE)


@pytest.mark.parametrize(("suffix", "codec"), [("mp4", "aac"), ("mkv", "flac"), ("avi", "pcm_s16le")])
def test_a_video_is_a_song_as_long_as_its_sound(tmp_path, suffix, codec):
    video = write_video(tmp_path / f"clip.{suffix}", SOUND[:RATE], RATE, codec)
    assert probe(video).duration == pytest.approx(1)
    assert found(tmp_path) == {"clip": [video.name]}
    assert shown(video) == ("", "")


def test_a_master_comes_before_other_audio_and_that_before_a_video(tmp_path):
    write_video(tmp_path / "song.mp4", SOUND, RATE)
    for suffix, codec in ("wv", "wavpack"), ("flac", "flac"):
        song = written(tmp_path, suffix, codec)
        assert found(tmp_path) == {"song": [song.name]}


def test_songs_are_found_by_their_content_and_leftovers_are_not_songs(tmp_path):
    song = written(tmp_path, "mp3", "libmp3lame")
    for name in ("bare", "odd.dat", "a.mp3.bak", "b.mp3.1.old", "c.mp3.part", "d.mp3~", "stems.zip"):
        shutil.copy(song, tmp_path / name)
    write_video(tmp_path / "silent.mp4")
    Image.new("RGB", (8, 8)).save(tmp_path / "cover.gif")
    (tmp_path / "peaks.gpk").write_bytes(np.random.default_rng(1).bytes(100_000))
    (tmp_path / "preset.fxp").write_bytes(song.read_bytes()[:2000] + bytes(50_000))
    (tmp_path / "album.cue").write_text('FILE "song.mp3" MP3\n')
    assert list(found(tmp_path)) == ["bare", "odd", "song"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("list.m3u8", "#EXTM3U\n#EXT-X-TARGETDURATION:3\n#EXTINF:3,\nsong.ts\n#EXT-X-ENDLIST\n"),
        ("list.ffconcat", "ffconcat version 1.0\nfile song.ts\n"),
    ],
)
def test_a_list_of_other_files_is_not_a_song(tmp_path, monkeypatch, name, text):
    monkeypatch.chdir(tmp_path)
    written(tmp_path, "ts", "aac")
    (tmp_path / name).write_text(text)
    assert list(found(tmp_path)) == ["song"]
    with pytest.raises(UserError, match="not an audio file"):
        probe(tmp_path / name)


def chunk(name, content):
    return name + struct.pack("<I", len(content)) + content + bytes(len(content) % 2)


def id3(**frames):
    body = io.BytesIO()
    for name, text in frames.items():
        value = b"\1" + text.encode("utf-16")
        body.write(name.encode() + len(value).to_bytes(4) + b"\0\0" + value)
    return b"ID3\3\0\0" + bytes(divmod(body.tell(), 128)).rjust(4, b"\0") + body.getvalue()


def test_id3v1_is_latin_1(tmp_path):
    song = written(tmp_path, "mp3", "libmp3lame")
    fields = ("Café".encode("latin-1").ljust(30, b"\0"), "Zoë".encode("latin-1").ljust(95, b"\0"))
    song.write_bytes(song.read_bytes() + b"TAG" + b"".join(fields))
    assert shown(song) == ("Café", "Zoë")


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("stale", [b"Caf\xe9", b"Mix 3"])
def test_an_id3_chunk_beats_info_in_either_order(tmp_path, order, stale):
    song = written(tmp_path, "wav", "pcm_s16le")
    info = b"INFO" + chunk(b"INAM", stale + b"\0") + chunk(b"IART", b"Them\0")
    tags = [chunk(b"id3 ", id3(TIT2="Café")), chunk(b"LIST", info)][::order]
    song.write_bytes(chunk(b"RIFF", song.read_bytes()[8:] + b"".join(tags)))
    assert shown(song) == ("Café", "Them")


def test_a_list_of_the_artists_does_not_repeat_them(tmp_path):
    song = written(tmp_path, "flac", "flac", title="Night", artists="Ann;Bo", artist="Ann feat. Bo")
    assert shown(song) == ("Night", "Ann feat. Bo")
    assert shown(written(tmp_path, "flac", "flac", title="Night", artist="Ann;Anna"))[1] == "Ann, Anna"
