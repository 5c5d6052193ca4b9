import numpy as np
import pytest

from songstage.engine.metrics.descriptor import PARTS, Descriptor, describe, distances
from songstage.engine.metrics.variety import along_video, between_seeds, between_songs, opening_to_climax

BLUE = (0.4, 0.7, 1.0)


def apart(one, other):
    return dict(zip(PARTS, distances([describe(one)], [describe(other)]).ravel(), strict=True))


@pytest.fixture
def video(picture):
    """A video by the places of its disc, with a frame every 10 s."""
    return lambda *places, **look: {
        10.0 * n: describe(picture(54, at=at, **look)) for n, at in enumerate(places)
    }


def test_size_and_noise_make_no_distance(picture):
    assert max(apart(picture(180), picture(360)).values()) < 0.02
    one, other = np.random.default_rng(0).integers(20, 23, (2, 180, 320, 3), np.uint8)
    assert max(apart(one, other).values()) < 0.03


def test_each_part_answers_to_its_own_kind_of_change(picture):
    plain = picture(180)
    recoloured, moved = apart(plain, picture(180, tint=BLUE)), apart(plain, picture(180, at=0.75))
    hatched = apart(plain, picture(180, hatch=0.08))
    assert recoloured["colour"] > 0.3 and recoloured["layout"] < 0.03 and recoloured["structure"] < 0.03
    assert moved["layout"] > 0.3 and moved["colour"] < 0.03
    assert hatched["structure"] > 0.15 and hatched["structure"] == max(hatched.values())


def test_distances_end_at_one():
    half = np.zeros((90, 160, 3), np.uint8)
    half[:45] = 255
    assert apart(half, 255 - half)["layout"] == pytest.approx(1, abs=0.01)
    assert apart(half[:45], half[45:])["colour"] == pytest.approx(1, abs=0.01)


def test_a_descriptor_survives_json(picture):
    descriptor = describe(picture(9))
    assert Descriptor.model_validate_json(descriptor.model_dump_json()) == descriptor


def test_the_same_shots_in_another_order_are_no_variety(video):
    songs = {"a": video(0.2, 0.5, 0.8), "b": video(0.3, 0.6, tint=BLUE), "c": video(0.8, 0.2, 0.5)}
    variety = between_songs(songs)
    assert (variety.least, variety.closest, variety.reason) == (0, ("a", "c"), None)
    assert variety.mean > 0.1
    assert variety.mean == pytest.approx((variety.layout + variety.structure + variety.colour) / 3, abs=1e-3)


def test_a_seed_that_changes_nothing(video):
    assert between_seeds({0: video(0.2), 1: video(0.2)}).least == 0
    assert between_seeds({0: video(0.2), 1: video(0.7)}).least > 0.1


def test_a_video_that_stands_still_or_comes_back(video):
    assert along_video(video(*[0.3] * 8)).mean == 0
    assert along_video(video(0.1, 0.1, 0.3, 0.3, 0.6, 0.6, 0.9, 0.9)).least > 0.1
    returning = along_video(video(0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.2))
    assert (returning.least, returning.closest) == (0, ("10.00 s", "70.00 s"))


def test_a_climax_that_looks_like_the_opening(video):
    frames = video(*[0.2] * 3, *[0.8] * 3, *[0.2] * 3)
    assert opening_to_climax(frames, 30).mean > 0.2
    assert opening_to_climax(frames, 60).mean == 0


def test_too_little_to_compare_says_so(video):
    for variety, why in [
        (between_songs({"a": video(0.2, 0.8), "unprobed": {}}), "two songs"),
        (between_seeds({0: video(0.2)}), "two seeds"),
        (along_video(video(0.2)), "two probe frames"),
        (opening_to_climax({}, 5), "before"),
        (opening_to_climax(video(0.2, 0.8), 0), "before"),
    ]:
        assert variety.mean is None and variety.least is None and why in variety.reason
