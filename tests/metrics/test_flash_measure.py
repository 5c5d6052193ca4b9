import tracemalloc
from fractions import Fraction

import numpy as np
import pytest

from songstage.engine.metrics.flash import measure_flash

BLACK, WHITE, RED = (0, 0, 0), (255, 255, 255), (255, 0, 0)
FPS = Fraction(30)


def strobe(hz, one=BLACK, other=WHITE, where=np.s_[:], fps=FPS, seconds=3):
    frames = np.full((round(seconds * fps), 27, 48, 3), one, np.uint8)
    for number, frame in enumerate(frames):
        if int(2 * hz * number / fps) % 2:
            frame[where] = other
    return frames


@pytest.mark.parametrize("fps", [Fraction(24), Fraction(30), Fraction(120)])
@pytest.mark.parametrize("hz", [0, 1, 3, 4, 8])
def test_counts_the_flashes_in_a_second(hz, fps):
    flash = measure_flash(strobe(hz, fps=fps), fps)
    assert (flash.general, flash.red, flash.worst) == (hz, 0, hz)


def test_halves_in_antiphase_fail_though_the_mean_is_steady():
    frames = strobe(5)
    frames[:, :, 24:] = 255 - frames[:, :, 24:]
    assert frames.mean(axis=(1, 2, 3)).std() == 0
    assert measure_flash(frames, FPS).general == 5


@pytest.mark.parametrize(
    ("where", "count"),
    [
        (np.s_[6:12, 13:19], 0),  # exactly a quarter of a 9 x 16 window
        (np.s_[6:12, 13:20], 5),  # more, across the corners of four fixed ninths
        (np.s_[-6:, -7:], 5),
        (np.s_[::3, ::2], 0),  # a sixth of the frame, but never a quarter of a window
    ],
)
def test_the_area_is_judged_in_any_window(where, count):
    assert measure_flash(strobe(5, where=where), FPS).general == count


@pytest.mark.parametrize(("one", "other", "count"), [(0, 88, 0), (0, 90, 5), (232, 255, 0), (230, 255, 5)])
def test_needs_a_tenth_of_the_luminance_and_a_darker_state_below_four_fifths(one, other, count):
    assert measure_flash(strobe(5, one, other), FPS).general == count


def test_a_smooth_flash_counts_though_no_step_is_large():
    levels = 100 + 35 * np.sin(2 * np.pi * 5 * np.arange(360) / 120)
    frames = (np.full((27, 48, 3), level, np.uint8) for level in levels)
    assert measure_flash(frames, Fraction(120)).general >= 5


def test_a_fade_is_one_transition():
    assert measure_flash((np.full((27, 48, 3), 8 * n, np.uint8) for n in range(30)), FPS).general == 0.5


@pytest.mark.parametrize(
    ("one", "other", "count"),
    [
        (RED, (127, 127, 127), 5),  # as bright as each other
        (RED, (200, 0, 0), 5),  # one hue: only the WCAG 2.0 rule sees it
        ((68, 0, 0), (0, 0, 90), 5),  # dim: only the WCAG 2.2 rule sees it
        ((12, 0, 0), BLACK, 0),
        ((0, 0, 255), (0, 90, 0), 0),
    ],
)
def test_red_flashes_need_no_change_of_luminance(one, other, count):
    flash = measure_flash(strobe(5, one, other), FPS)
    assert (flash.general, flash.red, flash.worst) == (0, count, count)


def test_says_when_on_the_songs_clock():
    frames = np.concatenate([strobe(1, seconds=4), strobe(0), strobe(5, seconds=1), strobe(0)])
    flash = measure_flash(frames, FPS, first_frame=300)
    assert flash.worst == 5
    assert flash.worst_at == pytest.approx(17, abs=0.1)


def test_memory_does_not_grow_with_length():
    second = strobe(2, seconds=1)

    def peak(seconds):
        tracemalloc.start()
        measure_flash((frame.copy() for _ in range(seconds) for frame in second), FPS)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    assert peak(20) < 1.2 * peak(2)


def test_no_frames_is_not_a_pass():
    with pytest.raises(ValueError, match="no frames"):
        measure_flash([], FPS)
