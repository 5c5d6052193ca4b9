import io
from fractions import Fraction
from itertools import groupby, pairwise

import av
import numpy as np
import pytest

from songstage.engine.audio.score import Event, Score, Section
from songstage.pipeline.assets.chapter_marks import embedded_chapters
from songstage.pipeline.formats.chapters import chapters_of, chapters_text
from songstage.pipeline.media.master import mux_master
from songstage.pipeline.media.mux import mux
from songstage.pipeline.media.prores import encode_prores
from songstage.pipeline.media.segment import encode_segment
from songstage.pipeline.media.soundtrack import encode_soundtrack

FPS, NTSC = Fraction(30), Fraction(30000, 1001)


def numbered(count):
    return [
        np.vstack([np.full((36, 64), 20 + 3 * n), np.full((18, 64), 128)]).astype("u1") for n in range(count)
    ]


def sound_of(source):
    """Shaped (sample, channel), in the file's own kind of number."""
    with av.open(source) as container:
        frames = list(container.decode(audio=0))
    return np.vstack(
        [f.to_ndarray().T if f.format.is_planar else f.to_ndarray().reshape(f.samples, -1) for f in frames]
    )


@pytest.mark.parametrize("fps", [FPS, NTSC])
def test_an_upload_is_as_youtube_asks_and_in_sync_without_an_edit_list(write_song, tmp_path, fps):
    click = np.zeros(96_000)
    click[24_000] = 0.9
    frames, path = numbered(60), tmp_path / "out.mp4"
    segments = [encode_segment(part, (64, 36), fps, "standard") for part in (frames[:40], frames[40:])]
    sound = encode_soundtrack(write_song(click, 48_000), Fraction(0), 60 / fps)
    mux(segments, sound, fps, path, {}, for_upload=True)

    head = path.read_bytes().partition(b"mdat")[0]
    assert b"moov" in head and b"elst" not in head
    assert b"cabac=1" in segments[0] and b"open_gop=0" in segments[0]
    with av.open(path) as container:
        video, audio = container.streams
        assert (video.profile, audio.profile, audio.rate, audio.channels) == ("High", "LC", 48_000, 2)
        shown = list(container.decode(video))
    assert [frame.pts * frame.time_base * fps for frame in shown] == list(range(60))
    assert [n for n, frame in enumerate(shown) if frame.key_frame] == [0, 15, 30, 40, 55]
    runs = groupby(frame.pict_type == av.video.frame.PictureType.B for frame in shown)
    assert max(len(list(run)) for is_b, run in runs if is_b) == 2
    assert sound_of(path)[:, 0].argmax() == 24_000


def test_a_fade_ends_in_silence_and_leaves_the_rest(tone):
    sound = sound_of(io.BytesIO(encode_soundtrack(tone, Fraction(0), Fraction(3, 2), fade=0.5)))[:72_000, 0]
    before, half_way, end = (np.abs(sound[at - 240 : at]).max() for at in (47_000, 60_120, 72_000))
    assert (before, half_way, end) == pytest.approx((0.5, 0.25, 0), abs=0.02)


def write_noise(path, codec, kind, layout, rate, bits):
    channels = av.AudioLayout(layout).nb_channels
    noise = np.random.default_rng(0).uniform(-1, 1, (rate, channels))
    dtype = {"s16": "i2", "s32": "i4", "flt": "f4"}[kind]
    scale = 2 ** (8 * np.dtype(dtype).itemsize - (bits or 0))
    samples = (np.floor(noise * 2 ** (bits - 1)) * scale if bits else 1.5 * noise).astype(dtype)
    with av.open(path, "w") as container:
        stream = container.add_stream(codec, rate=rate, layout=layout, format=kind)
        frame = av.AudioFrame.from_ndarray(samples.reshape(1, -1), kind, layout)
        frame.sample_rate = rate
        container.mux([*stream.encode(frame), *stream.encode(None)])
    return samples


@pytest.mark.parametrize(
    ("name", "codec", "kind", "layout", "rate", "bits", "pcm"),
    [
        ("a.wav", "pcm_s16le", "s16", "mono", 44_100, 16, "pcm_s16le"),
        ("a.flac", "flac", "s32", "stereo", 96_000, 24, "pcm_s24le"),
        ("a.wav", "pcm_s32le", "s32", "5.1", 48_000, 32, "pcm_s32le"),
        ("a.wav", "pcm_f32le", "flt", "stereo", 48_000, None, "pcm_f32le"),
    ],
)
@pytest.mark.parametrize("frames", [range(10), range(3, 7)])
def test_a_masters_sound_is_the_songs_own(tmp_path, name, codec, kind, layout, rate, bits, pcm, frames):
    samples, fps = write_noise(tmp_path / name, codec, kind, layout, rate, bits), Fraction(10)
    segment = encode_prores([np.zeros((16, 16, 3), "u1")] * len(frames), (16, 16), fps)
    mux_master([segment], tmp_path / name, frames, fps, tmp_path / "out.mov", {})
    with av.open(tmp_path / "out.mov") as container:
        assert (container.streams.audio[0].codec.name, container.streams.audio[0].rate) == (pcm, rate)
    wanted = samples[frames.start * rate // 10 : frames.stop * rate // 10]
    assert np.array_equal(sound_of(tmp_path / "out.mov"), wanted)


def test_a_masters_frames_keep_their_colours_and_times(tone, tmp_path):
    colours = [(255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255), (0, 0, 0), (3, 4, 9)]
    frames = [np.full((38, 66, 3), colour, "u1") for colour in colours]
    segments = [encode_prores(part, (66, 38), NTSC) for part in (frames[:1], frames[1:])]
    mux_master(segments, tone, range(6), NTSC, tmp_path / "out.mov", {})
    with av.open(tmp_path / "out.mov") as container:
        assert (container.streams.video[0].codec_tag, container.streams.video[0].average_rate) == (
            "apch",
            NTSC,
        )
        shown = list(container.decode(video=0))
    assert [frame.pts * frame.time_base * NTSC for frame in shown] == list(range(6))
    assert (shown[0].colorspace, shown[0].color_primaries, shown[0].color_trc) == (1, 1, 1)
    levels = [[int(np.frombuffer(plane, "<u2")[0]) for plane in frame.planes] for frame in shown]
    # The 10-bit levels of BT.709's colour bars.
    bars = [[250, 409, 960], [691, 167, 105], [127, 960, 471], [940, 512, 512], [64, 512, 512]]
    assert np.abs(np.subtract(levels[:5], bars)).max() <= 1


def score_of(seconds, every, silences=()):
    edges = [*range(0, seconds, every), seconds]
    return Score.model_construct(
        sections=[Section(start=a, end=b, label="A", energy=a % 7 / 7) for a, b in pairwise(edges)],
        events=[Event(kind="silence", start=at - 2, end=at) for at in silences],
    )


def test_a_long_mix_gets_chapters_that_youtube_takes_and_a_song_none():
    chapters = chapters_of([], score_of(4000, 8, silences=[1234]), 0, 4000)
    assert 3 <= len(chapters) <= 30
    assert (chapters[0].start, chapters[-1].end) == (0, 4_000_000)
    assert all(one.end == after.start for one, after in pairwise(chapters))
    assert min(chapter.end - chapter.start for chapter in chapters) >= 10_000
    lines = chapters_text(chapters).splitlines()
    assert (
        lines[0] == "0:00 Part 1" and lines[-1].startswith("1:0") and any("20:34 " in line for line in lines)
    )
    assert not chapters_of([], score_of(200, 20), 0, 200)
    assert not chapters_of([], score_of(400, 300), 0, 400)


def test_a_mixs_own_chapters_stay_text_and_are_in_the_file(tone, tmp_path):
    own = [(0, "Ночь; a=b"), (12.5, "<b>One\n0:05 two"), (15, "too soon"), (30, ""), (38, "too late")]
    chapters = chapters_of(own, score_of(45, 9), 0, 45)
    assert chapters_text(chapters) == "0:00 Ночь; a=b\n0:12 \u2039b\u203aOne 0:05 two\n0:30 Part 3\n"
    fps = Fraction(1)
    sound, segment = (
        encode_soundtrack(tone, Fraction(0), Fraction(1)),
        encode_segment(numbered(45), (64, 36), fps, "draft"),
    )
    mux([segment], sound, fps, tmp_path / "out.mp4", {}, for_upload=True, chapters=chapters)
    assert embedded_chapters(tmp_path / "out.mp4") == [(start / 1000, title) for start, _, title in chapters]
