from fractions import Fraction

import av
import numpy as np
import pytest

NTSC = Fraction(30000, 1001)
RATE = 48_000
BLACK, WHITE = (np.array([[luma] * 2] * 2 + [[128] * 2], np.uint8) for luma in (16, 235))


def heard(path):
    with av.open(path) as container:
        frames = list(container.decode(audio=0))
    assert frames[0].pts == 0
    return np.hstack([frame.to_ndarray() for frame in frames])


def test_is_aac_stereo_at_48_khz_and_mono_keeps_its_level(deliver, tone):
    path = deliver([[BLACK] * 60], tone)
    with av.open(path) as container:
        audio = container.streams.audio[0]
        assert (audio.codec.name, audio.profile, audio.layout.name, audio.rate) == (
            "aac",
            "LC",
            "stereo",
            RATE,
        )
    assert heard(path)[:, : 2 * RATE].std(axis=1) == pytest.approx([0.5 / np.sqrt(2)] * 2, rel=0.01)


def test_left_stays_left(deliver, write_song):
    left = 0.5 * np.sin(np.arange(44_100) / 10)
    levels = heard(deliver([[BLACK] * 30], write_song(np.column_stack([left, 0 * left])))).std(axis=1)
    assert levels[0] > 0.3 and levels[1] < 0.001


@pytest.mark.parametrize(
    ("first_frame", "count", "marked"),
    [(0, 5400, (0, 1, 2700, 5399)), (1001, 100, (1002, 1100))],
    ids=["three minutes", "excerpt"],
)
def test_a_click_lands_on_its_frame(deliver, write_song, first_frame, count, marked):
    song = np.zeros(round((first_frame + count) / NTSC * 44_100))
    song[[round(frame / NTSC * 44_100) for frame in marked]] = 0.9
    frames = [WHITE if first_frame + n in marked else BLACK for n in range(count)]
    chunks = [frames[n : n + 97] for n in range(0, count, 97)]
    path = deliver(chunks, write_song(song), fps=NTSC, first_frame=first_frame)

    with av.open(path) as container:
        shown = [frame.time for frame in container.decode(video=0) if frame.to_ndarray()[0, 0] > 128]
    assert shown == pytest.approx([float((frame - first_frame) / NTSC) for frame in marked], abs=1e-9)
    loud = np.flatnonzero(np.abs(heard(path)[0]) > 0.25) / RATE
    gaps = np.abs(loud[:, None] - shown)
    assert gaps.min(axis=0).max() < 0.0001 and gaps.min(axis=1).max() < 0.0001


def test_a_clip_shorter_than_a_frame_is_padded_with_silence(deliver, write_song):
    sound = heard(deliver([[BLACK]], write_song(0.5 * np.sin(np.arange(441) / 5))))
    assert sound.shape[1] >= RATE / 30
    assert sound[:, :480].std() > 0.3 and sound[:, 600:].std() < 0.005
