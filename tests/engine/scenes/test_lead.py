"""Where the lead is put in a place, and what its blocking promises."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from actor_samples import actor
from staging import climax_take, identity_of

from songstage.engine.actors.bake import bake
from songstage.engine.direction.actions import ACTIONS
from songstage.engine.direction.staging import Staging
from songstage.engine.locations.free_space import FreeSpace
from songstage.engine.modelling import materials, shapes
from songstage.engine.modelling.prop import Prop
from songstage.engine.rng import Rng
from songstage.engine.scenes.groups.lead import points_of
from songstage.engine.scenes.located import located
from songstage.engine.scenes.story.lead import staged_lead
from songstage.engine.scenes.timing import TO_MUSIC
from songstage.engine.transforms import apply, placed, vectors

START, SECONDS = 120.0, 4.0
TIMES = START + np.linspace(0, SECONDS, 9)
LEADS = {"figure": "knight", "creature": "wolf", "emblem": "moth"}


@cache
def the_take():
    return climax_take(identity_of(0), location="nave")


@cache
def lead_of(archetype):
    spec = actor(archetype, LEADS[archetype], "lyre", 2)
    return {"actors": {"protagonist": spec}, "bodies": {"protagonist": bake(spec)}}


def deck(seed, length, width, slope=0.0):
    """A floor that ends, with a pillar on it, turned by the seed."""
    rng = Rng(seed)
    floor = placed((rng.uniform("off", -1, 1), 0, 0), heading=rng.uniform("turn", -0.6, 0.6), pitch=slope)
    pillar = shapes.box((0.6, 0.6, 3)).placed(
        (rng.uniform("pillar", 2, 5), rng.uniform("aside", -1, 1), -0.5)
    )
    mesh = (shapes.box((length, width, 0.2)).placed((0, 0, -0.2)) + pillar).transformed(floor)
    place = replace(nave(), parts=[Prop(mesh, materials.polished((1, 1, 1)))], mark=(0, 0, 0))
    return FreeSpace(place), np.linalg.inv(floor)


@cache
def nave():
    return located(the_take()).place


@cache
def plain():
    return deck(0, 26, 12)[0]


def staged(archetype, action, space, heading=0.3, **changes):
    shot = the_take().shot.model_copy(
        update={"start": START, "end": START + SECONDS, "action": action, "staging": Staging()} | changes
    )
    return staged_lead(replace(the_take(), shot=shot, **lead_of(archetype)), space.place, space, heading)


def solid_points(batches):
    """All but cloth, which may stream out of the frame."""
    skins = [points_of(prop)[::7] for batch in batches for prop in batch.props if prop.bones is not None]
    return np.concatenate(
        skins
        or [apply(it.matrices[:, None], it.piece.meshes[0]["position"][::7]).reshape(-1, 3) for it in batches]
    )


@pytest.mark.parametrize(
    ("seed", "length", "width", "slope"), [(1, 5, 3, 0), (2, 9, 2, 0), (3, 20, 6, 0.06), (4, 14, 5, 0)]
)
def test_a_lane_keeps_to_the_floor_clear_of_walls_and_near_the_mark(seed, length, width, slope):
    space, to_deck = deck(seed, length, width, slope)
    for action, heading in ("run", 0.3), ("walk", -2.6):
        lead, _ = staged("figure", action, space, heading)
        feet = np.array([lead.feet(t) for t in np.linspace(START, START + SECONDS, 41)])
        assert (np.abs(apply(to_deck, feet)) < (length / 2, width / 2, 0.05)).all()
        assert not space.solid(feet + vectors(0, 0, 1)).any()
        assert np.linalg.norm(feet[20]) < 2.1
        assert (feet[-1] - feet[0])[:2] @ (np.cos(lead.heading), np.sin(lead.heading)) > 2
        assert np.cos(lead.heading - heading) > 0.3


@pytest.mark.parametrize("archetype", LEADS)
@pytest.mark.parametrize("action", ["stand", "wake", "kneel", "fall", "raise", "transform", "run", "leap"])
def test_the_body_holds_the_lead_whole_and_tight(archetype, action):
    lead, drawn = staged(archetype, action, plain())
    filled = []
    for t in TIMES[::2]:
        body, points = lead.body(t), solid_points(drawn(t)[0])
        filled.append(np.linalg.norm(points - body.centre, axis=1).max() / body.radius)
        assert np.linalg.norm(lead.face(t) - body.centre) < body.radius
        scattered = (archetype, action) == ("emblem", "transform")
        assert scattered or np.linalg.norm(points - lead.chest(t)[:3, 3], axis=1).min() < 0.45
        assert np.linalg.det(lead.chest(t)) == pytest.approx(1, abs=0.01)
    assert 0.55 < min(filled) <= max(filled) < 1.15


@pytest.mark.parametrize("archetype", LEADS)
def test_every_action_is_drawn_and_a_story_action_is_blocked_without_the_signals(archetype):
    for action in ACTIONS:
        lead, drawn = staged(archetype, action, plain())
        assert np.isfinite(solid_points(drawn(START + 2)[0])).all()
        shot = the_take().shot.model_copy(
            update={"start": START, "end": START + SECONDS, "action": action, "staging": Staging()}
        )
        deaf = replace(the_take(), shot=shot, signals=None, **lead_of(archetype))
        same, _ = staged_lead(deaf, plain().place, plain(), 0.3)
        assert same.body(START).centre == pytest.approx(lead.body(START).centre)
        assert action in TO_MUSIC or same.face(START) == pytest.approx(lead.face(START))


@pytest.mark.parametrize("heading", [0.7, -0.7])
def test_what_is_held_is_out_in_front_and_goes_to_the_ground_or_overhead(heading):
    def grips(action):
        lead, _ = staged("figure", action, plain(), heading, staging=Staging(motif_at=("held", "held")))
        return apply(placed(heading=-lead.heading), [lead.grip(t) - lead.feet(t) for t in TIMES])

    for action in "stand", "look", "walk", "carry", "trudge", "run":
        assert (grips(action).min(axis=0)[::2] > (0.3, 0.9)).all(), action
    assert grips("plant")[:, 2].min() < 0.3
    assert grips("raise")[-1, 2] > 2


def test_an_abstract_lead_dims_as_it_sleeps_and_comes_apart_and_together_as_it_transforms():
    asleep, awake = (staged("emblem", action, plain())[1](START + 1) for action in ("sleep", "stand"))
    assert asleep[1].power < 0.5 * awake[1].power
    _, drawn = staged("emblem", "transform", plain())
    before, during, after = (
        solid_points(drawn(t)[0]).std(axis=0).sum() for t in START + np.array([0, 2.25, 4])
    )
    assert during > 1.25 * max(before, after)
