"""Every move, fitted to the locations, with any size, action and lead."""

from dataclasses import replace
from functools import cache
from typing import get_args

import numpy as np
import pytest
from staging import climax_take, identity_of, middle

from songstage.engine.direction.moves import MOVES
from songstage.engine.direction.shot import Size
from songstage.engine.direction.staging import Staging
from songstage.engine.locations.catalog import LOCATION_FILES
from songstage.engine.locations.clearance import crosses
from songstage.engine.locations.free_space import FreeSpace
from songstage.engine.modelling import shapes
from songstage.engine.modelling.material import Material
from songstage.engine.modelling.prop import Prop
from songstage.engine.rng import Rng
from songstage.engine.scenes.library.performance import cast_in
from songstage.engine.scenes.located import located
from songstage.engine.scenes.story.coverage import camera_in
from songstage.engine.transforms import placed

LOCATIONS, ASPECTS = list(LOCATION_FILES), (16 / 9, 1, 9 / 16)
SECONDS, RATE = 3.0, 10
EPISODES = [
    ("dance", Staging()),
    ("run", Staging(episode="flees")),
    ("fall", Staging(episode="falls")),
    ("take", Staging(episode="finds", motif="seed", motif_at=("ahead", "held"))),
    ("look", Staging(episode="sees", piece="colossus", grown=(0.6, 1.0), away=True)),
    ("strike", Staging(episode="fights", company="rival", their_action="strike")),
    ("dance", Staging(company="ring", their_action="dance")),
]


@cache
def set_up(location):
    take = climax_take(identity_of(LOCATIONS.index(location)), location=location)
    return take, located(take).place


def filmed(location, place=None, **changes):
    """Return the cast, and the cameras at each of the times."""
    take, own = set_up(location)
    shot = take.shot.model_copy(update={"end": take.shot.start + SECONDS, "staging": Staging()} | changes)
    take, space = replace(take, shot=shot), FreeSpace(place or own)
    cast, rehearsal = (
        cast_in(it, space.place, space)[0] for it in (take, replace(take, signals=take.signals.silenced()))
    )
    camera, times = camera_in(cast, rehearsal)[0], shot.start + np.arange(SECONDS * RATE + 1) / RATE
    return cast, times, [camera(t) for t in times]


def in_frame(camera, aspect, subject):
    axes, lens = camera.view(aspect)
    *place, depth = axes @ (subject.centre - camera.position)
    return depth > 0 and (np.abs(place) + subject.radius < lens * depth).all()


def faults(location, move, rng):
    action, staging = rng.pick("episode", EPISODES)
    size = rng.pick("size", get_args(Size))
    cast, times, cameras = filmed(
        location, move=move, size=size, action=action, staging=staging, seed=rng.seed
    )
    lead, eyes = cast.setting.lead, np.array([camera.position for camera in cameras])
    walls = [it for it in cast.setting.place.parts if isinstance(it, Prop) and not it.material.two_sided]
    whole = size != "close" and move not in ("pov", "detail", "shoulder", "focus-pull", "reveal")
    found = {
        "passes through a wall": crosses(walls, eyes[:-5:5], eyes[5::5]).any(),
        "jumps": np.linalg.norm(np.diff(eyes, 2, axis=0), axis=1).max() > 0.25,
        "is under the floor": any(eye[2] < lead.feet(t)[2] + 0.3 for t, eye in zip(times, eyes, strict=True)),
    }
    for t, camera in list(zip(times, cameras, strict=True))[::5]:
        body = lead.body(t)
        solids = np.vstack([(*body.centre, 0.75 * body.radius), *(it.solids(t) for it in cast.additions)])
        found[f"is in a body at {t}"] = (
            np.linalg.norm(solids[:, :3] - camera.position, axis=1) < solids[:, 3]
        ).any()
        for aspect in ASPECTS:
            found[f"loses its subject at {t} in {aspect:.1f}"] = not in_frame(
                camera, aspect, camera.subject.scaled(0.3)
            )
        found[f"crops the lead at {t} in 9:16"] = whole and not in_frame(camera, 9 / 16, body.scaled(0.7))
    return [
        f"a {size} {move} of {action} {staging.piece}{staging.company} {fault}"
        for fault, there in found.items()
        if there
    ]


@pytest.mark.parametrize("location", LOCATIONS)
def test_a_move_is_clear_and_smooth_and_frames_its_subject_in_every_shape(location):
    moves = np.roll(list(MOVES), -2 * LOCATIONS.index(location))[:2]
    assert not [
        fault for move in moves for fault in faults(location, str(move), Rng(0).fork(location + move))
    ]


def test_a_move_goes_round_a_wall_that_would_hide_the_lead():
    changes = {"move": "push", "size": "medium", "action": "dance"}
    eye = filmed("meadow", **changes)[2][-1].position
    wall = Prop(
        shapes.box((0.2, 1.2, 6)), Material(), placed(0.6 * eye * (1, 1, 0), heading=np.arctan2(*eye[1::-1]))
    )
    place, chest = set_up("meadow")[1], np.array([0, 0, 1.3])
    cameras = filmed("meadow", replace(place, parts=[*place.parts, wall]), **changes)[2]
    assert crosses([wall], eye, chest)
    assert not crosses([wall], np.array([it.position for it in cameras]), chest).any()


def test_no_move_looks_out_of_the_open_side_of_a_studio():
    for move in "following", "orbit", "side":
        cast, _, cameras = filmed("studio", move=move, size="medium", action="dance", tension=1.0, haste=1.0)
        bearings = [np.arctan2(*(it.position - it.subject.centre)[1::-1]) for it in cameras]
        assert np.abs(bearings).max() < cast.setting.place.dressed + 0.25, move


def test_the_shots_of_an_episode_keep_the_lead_facing_one_way():
    facing = set()
    for seed, move in enumerate(("push", "side", "leading", "following", "low", "locked")):
        staging = Staging(episode="sets out")
        cast, _, cameras = filmed(
            "meadow", move=move, size="medium", action="walk", staging=staging, seed=seed
        )
        heading = cast.setting.lead.heading
        facing.add(np.sign(cameras[len(cameras) // 2].view(1)[0][0] @ (np.cos(heading), np.sin(heading), 0)))
    assert len(facing) == 1


@pytest.mark.parametrize("move", ["low", "crane", "reveal"])
def test_a_wide_shot_ends_low_with_the_set_piece_and_the_lead(move):
    staging = Staging(episode="sees", piece="tree", grown=(1.0, 1.0), away=True)
    cast, times, cameras = filmed("meadow", move=move, size="wide", action="look", staging=staging)
    at = cast.at(times[-1])
    assert cameras[-1].position[2] < at.body.centre[2]
    assert all(
        in_frame(cameras[-1], aspect, it.scaled(0.6)) for aspect in ASPECTS for it in (at.body, at.piece)
    )


def test_calm_motion_travels_less_than_half_as_far():
    def swept(**changes):
        cameras = filmed("meadow", move="orbit", size="medium", action="dance", **changes)[2]
        return np.linalg.norm(np.diff([it.position for it in cameras], axis=0), axis=1).sum()

    assert 0 < swept(haste=0.5, liveliness=0.3) < 0.5 * swept(haste=1.0, liveliness=1.0)


@pytest.mark.parametrize("move", ["detail", "hand-held"])
def test_a_long_shots_camera_reads_only_the_music_near_it(move):
    take, place = set_up("nave")
    shot = take.shot.model_copy(
        update={"end": take.shot.start + 12, "move": move, "size": "close", "action": "dance"}
    )
    t, space, views = middle(shot) + 4, FreeSpace(place), []
    for signals in take.signals, take.signals.window(t - 2, t + 2):
        casts = (
            cast_in(replace(take, shot=shot, signals=it), place, space)[0]
            for it in (signals, signals.silenced())
        )
        camera, midway = camera_in(*casts)
        views.append([camera(t).position, *camera(t).view(1)[0], midway.position])
    assert np.array_equal(*views)
