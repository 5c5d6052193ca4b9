import io
from fractions import Fraction
from pathlib import Path

import av
import numpy as np
import pytest
from scipy.ndimage import gaussian_filter

from songstage.pipeline.media.mux import mux
from songstage.pipeline.media.segment import PRESET_AND_CRF, encode_segment, encoder_name
from songstage.pipeline.media.soundtrack import encode_soundtrack

FPS, NTSC = Fraction(30), Fraction(30000, 1001)
WIDTH, HEIGHT = 320, 180
DITHER = np.random.default_rng(0).random((HEIGHT, WIDTH)) - 0.5


def grey(luma):
    return np.vstack([np.rint(luma), np.full((len(luma) // 2, luma.shape[1]), 128)]).astype(np.uint8)


def numbered(lengths, size=(64, 36)):
    """Chunks of flat frames, where frame n has the level 20 + 3n."""
    frames = (grey(np.full(size[::-1], 20 + 3 * n)) for n in range(sum(lengths)))
    return [[next(frames) for _ in range(length)] for length in lengths]


def panning(count):
    y, x = np.mgrid[:HEIGHT, :WIDTH]
    scenes = (np.sin((x + 0.7 * n) / 9) * np.sin((y + 0.3 * n) / 7 + x / 40) for n in range(count))
    return [grey(60 + y / 3 + 30 * np.tanh(6 * scene) + DITHER) for scene in scenes]


def decoded(source):
    with av.open(source) as container:
        return np.array([frame.to_ndarray() for frame in container.decode(video=0)], float)


@pytest.mark.parametrize("quality", PRESET_AND_CRF)
@pytest.mark.parametrize("size", [(2, 2), (66, 38), (180, 320)])
def test_is_high_profile_420_and_tagged_bt709(deliver, tone, size, quality):
    with av.open(deliver(numbered([3], size), tone, quality=quality)) as container:
        video = container.streams.video[0]
        assert (video.codec.name, video.profile, video.pix_fmt) == ("h264", "High", "yuv420p")
        assert (video.width, video.height, video.sample_aspect_ratio) == (*size, 1)
        for tagged in (video.codec_context, next(container.decode(video))):
            # 1 is BT.709 in the first three, and limited range in the last.
            assert (tagged.colorspace, tagged.color_primaries, tagged.color_trc, tagged.color_range) == (
                1,
            ) * 4


@pytest.mark.parametrize("quality", PRESET_AND_CRF)
@pytest.mark.parametrize(
    ("lengths", "fps"),
    [([1], FPS), ([2], Fraction(120)), ([1, 2, 9, 1, 1, 30, 2], NTSC), ([3, 3], Fraction(1))],
)
def test_every_frame_shows_once_at_its_exact_time(deliver, tone, lengths, fps, quality):
    count = sum(lengths)
    with av.open(deliver(numbered(lengths), tone, fps=fps, quality=quality)) as container:
        video, audio = container.streams
        assert (video.frames, video.average_rate, video.duration * video.time_base) == (
            count,
            fps,
            count / fps,
        )
        assert abs(audio.duration * audio.time_base - count / fps) < 1 / 48_000
        assert video.start_time == audio.start_time == 0
        frames = list(container.decode(video))
    assert [frame.pts * frame.time_base * fps for frame in frames] == list(range(count))
    assert [round((frame.to_ndarray()[:36].mean() - 20) / 3) for frame in frames] == list(range(count))


@pytest.mark.parametrize("quality", PRESET_AND_CRF)
def test_joining_changes_no_pixel_and_a_player_can_start_at_any_join(deliver, tone, quality):
    frames = panning(40)
    chunks = [frames[:17], frames[17:19], frames[19:]]
    path = deliver(chunks, tone, quality=quality)
    alone = [decoded(io.BytesIO(encode_segment(chunk, (WIDTH, HEIGHT), FPS, quality))) for chunk in chunks]
    assert np.array_equal(decoded(path), np.concatenate(alone))
    with av.open(path) as container:
        video = container.streams.video[0]
        container.seek(int(25 / FPS / video.time_base), stream=video)
        assert np.array_equal([frame.to_ndarray() for frame in container.decode(video)], alone[2])


@pytest.mark.parametrize("quality", PRESET_AND_CRF)
def test_quality_is_even_across_a_join(deliver, tone, quality):
    frames = panning(60)
    errors = (decoded(deliver([frames[:30], frames[30:]], tone, quality=quality)) - frames)[:, :HEIGHT]
    psnr = 10 * np.log10(255**2 / (errors**2).mean(axis=(1, 2)))
    mid_chunk = np.median(psnr)
    assert mid_chunk > 40
    assert psnr[27:33].min() > mid_chunk - 1
    assert abs(psnr[30] - psnr[29]) < 2.5
    assert abs(errors[30].mean() - errors[29].mean()) < 0.5  # less than 8 bits can show


@pytest.mark.parametrize("quality", PRESET_AND_CRF)
def test_a_dark_gradient_does_not_band(deliver, tone, quality):
    y, x = np.mgrid[:HEIGHT, :WIDTH]
    true = np.array([18 + 7 * np.exp(-((x - 120 - n) ** 2 + (y - 80) ** 2) / 140**2) for n in range(20)])

    def banding(luma):
        return gaussian_filter(luma - true, 3, axes=(1, 2)).std()

    shown = decoded(deliver([[grey(luma + DITHER) for luma in true]], tone, quality=quality))[:, :HEIGHT]
    assert banding(shown) < banding(np.rint(true))


def test_the_bytes_repeat_even_when_the_caller_reuses_its_buffer(deliver, tone):
    frames = panning(20)

    def through_one_buffer():
        buffer = np.empty_like(frames[0])
        for frame in frames:
            buffer[:] = frame
            yield buffer

    size = (WIDTH, HEIGHT)
    assert encode_segment(through_one_buffer(), size, FPS, "draft") == encode_segment(
        frames, size, FPS, "draft"
    )
    one, other = (deliver([frames[:9], frames[9:]], tone, name=name) for name in ("one.mp4", "other.mp4"))
    assert one.read_bytes() == other.read_bytes()


def test_starts_fast_with_its_tracks_interleaved(deliver, tone):
    path = deliver(numbered([30, 30]), tone)
    assert path.read_bytes().index(b"moov") < path.read_bytes().index(b"mdat")
    with av.open(path) as container:
        stored = sorted((p.pos, float(p.dts * p.time_base)) for p in container.demux() if p.size)
    assert np.abs(np.diff([time for _, time in stored])).max() < 0.5


def test_any_name_and_any_tags(tone, tmp_path, monkeypatch):
    tags = {"title": 'Ночь; "a=b" <i>\n夜', "renderer": "llvmpipe", "encoded_by": encoder_name()}
    monkeypatch.chdir(tmp_path)
    segment = encode_segment(numbered([3])[0], (64, 36), FPS, "draft")
    name = Path("live:ü %d.tmp")
    mux([segment], encode_soundtrack(tone, Fraction(0), 3 / FPS), FPS, name, tags)
    with av.open(tmp_path / name) as container:
        assert tags.items() <= container.metadata.items()


def test_refuses_what_would_make_a_wrong_video(tone, tmp_path):
    with pytest.raises(ValueError, match="at least one frame"):
        encode_segment([], (64, 36), FPS, "draft")
    with pytest.raises(ValueError, match="not a 32x18 frame"):
        encode_segment(numbered([1])[0], (32, 18), FPS, "draft")
    soundtrack = encode_soundtrack(tone, Fraction(0), Fraction(1))
    with pytest.raises(ValueError, match="at least one segment"):
        mux([], soundtrack, FPS, tmp_path / "out.mp4", {})
    unlike = [encode_segment(numbered([3], size)[0], size, FPS, "draft") for size in [(64, 36), (32, 18)]]
    with pytest.raises(ValueError, match="frame 3 has another size"):
        mux(unlike, soundtrack, FPS, tmp_path / "out.mp4", {})
