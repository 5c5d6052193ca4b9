import tracemalloc
from fractions import Fraction

import numpy as np
import pytest

from songstage.engine.metrics.flash import measure_flash
from songstage.engine.metrics.reduce import sample_frame, sample_places

BLACK, WHITE, RED = (0, 0, 0), (255, 255, 255), (255, 0, 0)
FPS = Fraction(30)


def strobe(hz, one=BLACK, other=WHITE, where=np.s_[:], fps=FPS, seconds=3):
    frames = np.full((round(seconds * fps), 54, 96, 3), one, np.uint8)
    for number, frame in enumerate(frames):
        if int(2 * hz * number / fps) % 2:
            frame[where] = other
    return frames


@pytest.mark.parametrize("fps", [Fraction(24), Fraction(30), Fraction(50), Fraction(120)])
@pytest.mark.parametrize("hz", [0, 1, 3, 4, 8])
def test_counts_the_flashes_in_a_second(hz, fps):
    flash = measure_flash(strobe(hz, fps=fps), fps)
    assert (flash.general, flash.red, flash.worst) == (hz, 0, hz)


def test_halves_in_antiphase_fail_though_the_mean_is_steady():
    frames = strobe(5)
    frames[:, :, 48:] = 255 - frames[:, :, 48:]
    assert frames.mean(axis=(1, 2, 3)).std() == 0
    assert measure_flash(frames, FPS).general == 5


def flashes_of(size, where, levels=(120, 146)):
    """Through the samples that a chunk keeps. The two lumas are 0.12 of white's light apart."""
    width, height = size
    planes = np.full((2, height * 3 // 2, width), 128, np.uint8)
    planes[:, :height] = levels[0]
    planes[1, :height][where] = levels[1]
    return measure_flash([sample_frame(frame) for frame in planes] * 5, Fraction(10)).general


@pytest.mark.parametrize("size", [(1920, 1080), (1080, 1920), (1080, 1080), (640, 360), (3840, 2160)])
@pytest.mark.parametrize(("side", "count"), [(149, 4.5), (125, 0)])  # 25.4% and 17.9% of 341x256
def test_a_quarter_of_wcags_window_is_enough_in_any_shape_and_place(size, side, count):
    side = round(side * min(size) / 1080)
    for corner in np.random.default_rng(0).integers(0, min(size) - side, (5, 2)):
        assert flashes_of(size, tuple(slice(start, start + side) for start in corner)) == count


def test_scattered_patches_add_up_only_within_a_window():
    def patches(apart):
        rows, columns = np.ogrid[:1080, :1920]
        return (rows % apart < 43) & (columns % apart < 43)

    assert (flashes_of((1920, 1080), patches(80)), flashes_of((1920, 1080), patches(130))) == (4.5, 0)


@pytest.mark.parametrize("period", [2, 4, 10, 20, 40])
def test_a_strobe_cannot_hide_between_lines(period):
    for half in True, False:
        assert flashes_of((1920, 1080), (np.arange(1080) % period < period / 2) == half) == 4.5
        assert flashes_of((1920, 1080), np.s_[:, (np.arange(1920) % period < period / 2) == half]) == 4.5


def greys(levels):
    return (np.broadcast_to(np.uint8(row)[..., None], (54, 96, 3)) for row in levels)


def posts(gone_by):
    """White on black, 240 pixels apart at 1080p. For each frame, how many have gone by."""
    across = sample_places(1080, 1920)[1] / 240
    return greys(255 * ((across + count) % 1 < 0.5) for count in gone_by)


@pytest.mark.parametrize("fps", [30, 60, 120])
def test_passing_posts_do_not_flash_but_the_same_posts_swapping_do(fps):
    t = np.arange(2 * fps) / fps
    assert measure_flash(posts(4 * t), Fraction(fps)).worst == 0
    assert measure_flash(posts(np.floor(8 * t) / 2), Fraction(fps)).worst == 4


def test_a_cut_amid_passing_posts_is_one_flash_at_most():
    t = np.arange(60) / 30
    assert measure_flash(posts(4 * t + (t >= 1) / 2), FPS).worst == 1


def test_a_strobe_counts_though_it_dies_away_unevenly():
    frame, lasts = np.arange(120)[:, None] % 15, 1 + np.arange(96) % 14
    assert measure_flash(greys(255 * (frame < lasts)), Fraction(60)).worst == 4


@pytest.mark.parametrize("fps", [Fraction(30000, 1001), Fraction(120)])
def test_a_smooth_flash_counts_though_its_parts_get_far_enough_in_turn(fps):
    t, depth = np.arange(round(2 * fps))[:, None] / float(fps), np.linspace(100, 255, 12)[np.arange(96) % 12]
    assert measure_flash(greys(depth * np.sin(4 * np.pi * t) ** 2), fps).worst >= 4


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
        (RED, (200, 0, 0), 0),  # one hue
        ((68, 0, 0), (0, 0, 90), 5),  # dim
        ((100, 20, 20), (58, 60, 60), 5),  # 0.201 apart
        ((100, 20, 20), (60, 60, 60), 0),  # 0.198 apart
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
