import numpy as np
import pytest

from songstage.engine.metrics.determinism import compare_hashes, compare_sizes, frame_hash

HEIGHT = 144


def test_a_hash_sees_one_level_of_one_pixel_and_the_shape_but_not_the_memory_layout(picture):
    frame = picture(36)
    changed = frame.copy()
    changed[20, 30, 1] += 1
    assert frame_hash(np.asfortranarray(frame)) == frame_hash(frame)
    assert frame_hash(changed) != frame_hash(frame) != frame_hash(frame.reshape(64, 36, 3))


def test_names_the_frames_that_differ():
    repeat = compare_hashes({0: "a", 5: "b", 9: "c", 12: "d"}, {9: "x", 0: "a", 5: "y"})
    assert (repeat.compared, repeat.differing) == (3, (5, 9))


@pytest.mark.parametrize("samples", [1, 2])
def test_forgives_anti_aliasing_and_dither(picture, samples):
    small = picture(HEIGHT, samples=samples, hatch=0.06)
    small += np.random.default_rng(0).integers(0, 2, small.shape, np.uint8)
    match = compare_sizes(small, picture(2 * HEIGHT, hatch=0.06))
    assert match.difference < 1.5 and match.shift < 0.2


@pytest.mark.parametrize("effect", ["glow", "hatch"])
def test_catches_an_effect_sized_in_pixels(picture, effect):
    small, large = (picture(height, **{effect: 12 / height}) for height in (HEIGHT, 2 * HEIGHT))
    assert compare_sizes(small, large).difference > 4


@pytest.mark.parametrize("pixels", [0.5, 1, 2])
def test_finds_a_shift(picture, pixels):
    match = compare_sizes(picture(HEIGHT, shift=pixels / HEIGHT), picture(2 * HEIGHT))
    assert match.shift == pytest.approx(pixels, rel=0.2)


def test_a_large_shift_is_a_difference(picture):
    assert compare_sizes(picture(HEIGHT, shift=0.1), picture(2 * HEIGHT)).difference > 10


def test_a_flat_picture_matches():
    match = compare_sizes(np.full((2, 2, 3), 50, np.uint8), np.full((4, 4, 3), 50, np.uint8))
    assert (match.difference, match.shift) == (0, 0)
