import numpy as np
import pytest

from songstage.engine.metrics.decomposition import decompose, study

# Two colours of one luma.
TINTS = np.array([(1, 0.4, 0.4), (0.2, 0.5826, 0.9469)])


def picture(design, tint=0):
    blocks = np.random.default_rng(design).uniform(40, 250, (6, 8)).repeat(12, 0).repeat(16, 1)
    return np.rint(blocks[..., None] * TINTS[tint]).astype(np.uint8)


def decomposed(draw):
    return decompose(
        {str(song): [study(str(scene), "wide", draw(song, scene)) for scene in range(3)] for song in range(2)}
    )


def test_one_template_in_two_colours_is_found_out():
    found = decomposed(lambda song, scene: picture(scene, tint=song))
    assert found.whole.identity > 0.15
    assert found.without_colour.scene > 0.2
    assert found.without_colour.ratio == pytest.approx(0, abs=0.03)


def test_a_ground_that_all_songs_share_shows_in_the_bottom_third():
    found = decomposed(lambda song, scene: np.concatenate([picture(9 + song)[:48], picture(scene)[48:]]))
    assert found.without_colour.ratio > 1
    assert found.bottom_third.identity == 0 < found.bottom_third.scene


def test_nothing_to_compare():
    assert decomposed(lambda song, scene: picture(song)).whole.ratio is None
    assert decompose({"a": [study("s", "wide", picture(0))]}).reason == "needs at least two songs"
