"""How a camera aims, and how it follows a path."""

import re
from dataclasses import replace
from typing import get_args

import numpy as np
import pytest
from manual import page_text
from staging import climax_take, identity_of, middle

from songstage.engine.direction.camera import Camera, Rig, Subject
from songstage.engine.direction.camera_path import CameraPath, eased
from songstage.engine.direction.moves import MOVES
from songstage.engine.direction.shot import Gaze

ASPECTS = 16 / 9, 1, 9 / 16
LEAD = Subject(np.array([0, 0, 1.0]), 1.0)


@pytest.fixture(scope="module")
def take():
    return climax_take(identity_of(0), scene="assembly")


def on_screen(camera, aspect, point):
    """In halves of the short side."""
    axes, lens = camera.view(aspect)
    *place, depth = axes @ (point - camera.position)
    return np.array(place) / (depth * lens.min())


@pytest.mark.parametrize("aspect", ASPECTS)
@pytest.mark.parametrize("elevation", [0.0, 0.9, 1.5])
def test_a_nudge_moves_the_subject_by_as_much_at_any_elevation(take, aspect, elevation):
    path, t = CameraPath(bearing=0.5, elevation=elevation), middle(take.shot)
    nudged = replace(take, shot=take.shot.reframed(nudge=(0.3, -0.2)))
    before, after = (on_screen(path.camera(it.rhythm, t, LEAD), aspect, LEAD.centre) for it in (take, nudged))
    assert after - before == pytest.approx((0.3, -0.2), abs=0.05)


def test_a_rig_is_nudged_too(take):
    nudged, t = replace(take, shot=take.shot.reframed(nudge=(-0.3, 0.2))), middle(take.shot)
    cameras = (Rig(it.shot, LEAD, 0.0).camera(it.rhythm, t) for it in (take, nudged))
    before, after = (on_screen(camera, 1, LEAD.centre) for camera in cameras)
    assert after - before == pytest.approx((-0.3, 0.2), abs=0.04)


@pytest.mark.parametrize("aspect", ASPECTS)
def test_what_is_held_stays_in_the_frame_with_the_subject(aspect):
    extent, rng = np.array([max(aspect, 1), max(1 / aspect, 1)]), np.random.default_rng(0)
    for _ in range(50):
        other = Subject(rng.uniform((-8, -4, 1), (0, 4, 4)), rng.uniform(0.2, 1))
        anchor = tuple(rng.uniform(-0.7, 0.7, 2))
        camera = Camera(np.array([6, 0, 0.6]), LEAD, 0.3, anchor, (0, 0), 0, 0, 0, holds=(other,))
        for it in LEAD, other:
            for edge in 0.9 * it.radius * np.array([(0, 1, 0), (0, -1, 0), (0, 0, 1), (0, 0, -1)]):
                assert (np.abs(on_screen(camera, aspect, it.centre + edge)) < extent).all()


def test_the_subject_stays_in_the_frame_when_what_is_held_cannot():
    behind = Subject(np.array([9, 3, 1.0]), 1.0)
    camera = Camera(np.array([6, 0, 1.0]), LEAD, 0.3, (0, 0), (0, 0), 0, 0, 0, holds=(behind,))
    assert (np.abs(on_screen(camera, 1, LEAD.centre)) < 0.75).all()


@pytest.mark.parametrize("aspect", ASPECTS)
def test_the_near_plane_never_cuts_the_floor(take, aspect):
    path = CameraPath(bearing=0.0, elevation=-0.5, lens=0.85, up=0.5)
    camera = path.camera(take.rhythm, middle(take.shot), LEAD)
    (_, up, forward), lens = camera.view(aspect)
    assert (camera.position + 0.4 * (forward - lens[1] * up))[2] > 0


@pytest.mark.parametrize("gaze", get_args(Gaze))
def test_a_move_goes_forward_and_slows_into_the_cut(take, gaze):
    shot = take.shot.reframed(gaze=gaze)
    steps = np.diff([eased(shot, t) for t in np.linspace(shot.start, shot.end, 21)])
    assert steps.min() > 0
    assert steps.sum() == pytest.approx(1)
    assert steps[-1] < 0.75 * steps.mean()


def test_the_manual_lists_every_move_and_its_example_runs(take):
    page, scene = page_text("camera.md"), {}
    assert all(f"| `{name}` | {move.about} |" in page for name, move in MOVES.items())
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], scene)
    first, last = (scene["stage"](take)(t).camera for t in (take.shot.start, take.shot.end))
    assert last.distance == pytest.approx(first.distance / 2, rel=0.1)
