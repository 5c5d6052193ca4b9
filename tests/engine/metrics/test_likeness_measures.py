import numpy as np
import pytest

from songstage.engine.colour import LUMA_WEIGHTS
from songstage.engine.metrics.closest_songs import closest_songs
from songstage.engine.metrics.colourless import colourless_distances, describe_colourless
from songstage.engine.metrics.identity_effect import identity_effect

BLUE = (0.2, 0.45, 1.0)


def apart(one, other):
    return colourless_distances([describe_colourless(one)], [describe_colourless(other)]).item()


def blocks(design, tint=(1.0, 0.8, 0.6)):
    """Each design is a few bars of its own, at their own angles."""
    y, x = np.mgrid[:72, :128] / 72
    row, column, angle = np.random.default_rng(design).uniform(0, (1, 1.8, np.pi), (4, 3)).T[..., None, None]
    turned = (x - column + 1j * (y - row)) * np.exp(1j * angle)
    bars = ((abs(turned.real) < 0.3) & (abs(turned.imag) < 0.06)).any(axis=0)
    return np.rint(np.where(bars, 230, 40)[..., None] * tint).astype(np.uint8)


@pytest.mark.parametrize(
    "change",
    [
        pytest.param(lambda rgb: rgb @ LUMA_WEIGHTS[:, None] * BLUE, id="recoloured"),
        pytest.param(lambda rgb: rgb * 0.3, id="dimmed"),
        pytest.param(lambda rgb: rgb * 0.5 + 110, id="hazy"),
        pytest.param(lambda rgb: 255 - rgb, id="negative"),
        pytest.param(lambda rgb: rgb[:, ::-1], id="mirrored"),
        pytest.param(lambda rgb: rgb.repeat(2, 0).repeat(2, 1), id="enlarged"),
    ],
)
def test_the_same_picture_in_disguise_is_no_distance(picture, change):
    plain = picture(90, hatch=0.1)
    assert apart(plain, np.rint(change(plain)).astype(np.uint8)) < 0.03


def test_flat_frames_are_alike_and_far_from_any_picture(picture):
    black = np.zeros((90, 160, 3), np.uint8)
    assert apart(black, black + 200) == 0
    assert apart(black, picture(90)) > 0.8


def test_subjects_are_ranked_by_how_far_their_forms_move():
    tints = (1, 0.8, 0.6), BLUE, (0.3, 0.2, 0.2)
    songs = {
        str(song): {
            "new forms": describe_colourless(blocks(song)),
            "nudged": describe_colourless(np.roll(blocks(0), 2 * song, axis=1)),
            "recoloured": describe_colourless(blocks(0, tint)),
            f"only in {song}": describe_colourless(blocks(0)),
        }
        for song, tint in enumerate(tints)
    }
    effect = identity_effect(songs)
    assert effect.least_moved == ("recoloured", "nudged", "new forms")
    assert effect.subjects["recoloured"] < 0.01 and effect.subjects["new forms"] > 0.5
    assert effect.mean == pytest.approx(np.mean(list(effect.subjects.values())), abs=1e-3)


def test_the_closest_songs_share_pictures_and_not_a_palette():
    def video(*designs, **look):
        return {10 * n: describe_colourless(blocks(design, **look)) for n, design in enumerate(designs)}

    closest = closest_songs(
        {"a": video(0, 1, 2, 3), "b": video(4, 5, 6, 7), "c": video(8, 3, 3, 0, tint=BLUE)}
    )
    assert closest.songs == ("a", "c")
    first, second, third = closest.matches
    assert {first.frames, second.frames} == {(0, 30), (30, 10)}
    assert second.distance < 0.01 and third.distance > 0.3  # a frame is matched only once
    assert closest.distance == pytest.approx(third.distance / 3, abs=0.01)
    assert len(closest_songs({"a": video(0, 1), "blip": video(2)}).matches) == 1


def test_one_song_has_nothing_to_compare():
    one = describe_colourless(blocks(0))
    assert identity_effect({"a": {"scene": one}}).reason == "needs at least two songs"
    assert closest_songs({"a": {0: one}, "unprobed": {}}).reason == "needs at least two songs"
