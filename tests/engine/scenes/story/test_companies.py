from dataclasses import replace
from functools import cache
from itertools import combinations

import numpy as np
import pytest
from staging import PLAIN, baked, climax_take, identity_of, song

from songstage.engine.actors.figures.skeleton import BONES
from songstage.engine.direction.staging import Staging
from songstage.engine.discovery import names_in
from songstage.engine.locations.free_space import FreeSpace
from songstage.engine.locations.place import Place
from songstage.engine.modelling import shapes
from songstage.engine.modelling.material import Material
from songstage.engine.modelling.prop import Prop
from songstage.engine.modelling.scenery import Illumination
from songstage.engine.scenes.frame import Batch
from songstage.engine.scenes.story.additions import COMPANIES, company_in
from songstage.engine.scenes.story.lead import staged_lead
from songstage.engine.scenes.story.setting import Setting
from songstage.engine.scenes.take import SIGNAL_MARGIN
from songstage.engine.transforms import apply, placed
from songstage.pipeline.authoring.bench.synthetic_band import Band

# A company, its action and the lead's, and how many bodies it has on open ground.
CASES = [
    ("band", "play", "play", 5),
    ("dancers", "dance", "dance", 6),
    ("ring", "kneel", "stand", 6),
    ("rival", "strike", "stand", 1),
    ("companion", "dance", "dance", 1),
    ("companion", "walk", "stand", 1),
    ("companion", "walk", "walk", 1),
    ("pursuers", "run", "run", 3),
    ("pursuers", "stand", "look", 3),
    ("followers", "walk", "carry", 4),
    ("followers", "stand", "raise", 4),
]
SLOPE, JETTY = 0.08, 2.4  # of the open ground, along y; half the jetty's side


@cache
def ground(kind):
    shot = first_take().shot
    side = {"open": 40, "jetty": 2 * JETTY, "ledge": 0.8}[kind]
    mesh = shapes.plane(side, side).placed(bank=np.arctan(SLOPE) * (kind == "open"))
    light = Illumination(key=1, above=1, below=1)
    return FreeSpace(
        Place(
            parts=[Prop(mesh, Material())], sky=shot.lighting, illumination=light, key_azimuth=0, vantages=()
        )
    )


@cache
def first_take():
    identity = identity_of(1)
    personality = identity.personality.model_copy(update={"electronic": 0.4})
    return climax_take(identity_of(1, personality=personality), scene="performance")


def staged(company, theirs, action, where="open", lead="pilot", seconds=3, signals=None, **place):
    take, space = first_take(), ground(where)
    kind = "creature" if lead == "stag" else "figure"
    spec = take.actors["protagonist"].model_copy(update={"archetype": kind, "plan": lead})
    staging = Staging(company=company, their_action=theirs)
    shot = take.shot.model_copy(
        update={"action": action, "staging": staging, "end": take.shot.start + seconds}
    )
    cast = {"actors": {"protagonist": spec}, "bodies": {"protagonist": baked(spec)}}
    take = replace(take, shot=shot, signals=signals or take.signals, **cast)
    blocking, _ = staged_lead(take, space.place, space, 1.3 if company == "rival" else 0.3)
    setting = Setting(take, replace(space.place, **place), space, blocking)
    return setting, company_in(setting)


def batches(addition, t):
    return [part for part in addition.parts(t) if isinstance(part, Batch)]


def feet(addition, t):
    return np.concatenate([it.matrices[:, :3, 3] for it in batches(addition, t)])


def moments(setting, count=4):
    return np.linspace(setting.take.shot.start, setting.take.shot.end, count)


def joints(addition, t):
    """Of the bones' matrices, which differ from the joints' frames by a constant."""
    return [it.costume[0].bones for it in batches(addition, t) if it.costume[0].bones is not None]


def test_every_company_is_tried():
    assert {case[0] for case in CASES} == set(names_in(COMPANIES))


@pytest.mark.parametrize("where", ["open", "jetty"])
@pytest.mark.parametrize(("company", "theirs", "action", "count"), CASES)
def test_extras_stand_on_the_floor_apart_and_clear_of_the_lead(company, theirs, action, count, where):
    setting, addition = staged(company, theirs, action, where)
    for t in moments(setting):
        at, subject = feet(addition, t), addition.subject(t)
        offsets = at - setting.lead.feet(t)
        assert len(at) == count if where == "open" else 1 <= len(at) <= count
        assert np.abs(at[:, 2] - SLOPE * at[:, 1] * (where == "open")).max() < 0.05
        assert where == "open" or np.abs(at[:, :2]).max() < JETTY + 0.15
        assert np.linalg.norm(offsets, axis=1).min() > 0.75
        assert not ((offsets[:, 0] > 0) & (np.abs(offsets[:, 1]) < 0.7)).any(), "one hides the lead"
        assert all(np.linalg.norm(one - other) > 0.75 for one, other in combinations(at, 2))
        assert np.linalg.norm(at + np.array([0, 0, 0.5]) - subject.centre, axis=1).max() < subject.radius


@pytest.mark.parametrize(("company", "theirs", "action", "count"), CASES)
def test_a_company_is_cheap_and_the_same_in_any_chunk(company, theirs, action, count):
    setting, whole = staged(company, theirs, action, seconds=8)
    t, signals = setting.take.shot.start + 6, setting.take.signals
    _, chunk = staged(
        company, theirs, action, seconds=8, signals=signals.window(t - SIGNAL_MARGIN, t + SIGNAL_MARGIN)
    )
    _, rehearsed = staged(company, theirs, action, seconds=8, signals=signals.silenced())
    assert np.array_equal(joints(whole, t), joints(chunk, t))
    assert np.array_equal(whole.solids(t), rehearsed.solids(t))
    assert (
        sum(len(prop.mesh.faces) * len(prop.copies) for it in batches(whole, t) for prop in it.props) < 40_000
    )


def test_the_planted_feet_of_followers_do_not_slide():
    setting, addition = staged("followers", "walk", "walk")
    times, bones = (
        setting.take.shot.start + np.arange(0, 1.2, 0.04),
        [BONES.index("left_foot"), BONES.index("right_foot")],
    )
    soles = np.array([
        [apply(it.props[0].copies[0] @ it.props[0].bones[bones], (0.1, 0, 0)) for it in batches(addition, t)]
        for t in times
    ])  # fmt: skip
    slower = np.linalg.norm(np.diff(soles[..., :2], axis=0), axis=-1).min(axis=-1)
    assert (
        np.median(slower, axis=0)
        < 0.1 * np.linalg.norm(np.diff([*map(setting.lead.feet, times[:2])], axis=0))
    ).all()


def test_dancers_change_formation_without_meeting_and_are_no_clones():
    setting, addition = staged("dancers", "dance", "dance", seconds=40)
    places = np.array([addition.solids(t)[::3, :2] for t in moments(setting, 400)])
    gaps = np.linalg.norm(places[:, :, None] - places[:, None], axis=-1) + 9 * np.eye(6)
    assert gaps.min() > 0.75
    assert np.ptp(places, axis=0).max(axis=1).min() > 1
    assert np.linalg.norm(np.diff(places, axis=0), axis=-1).max() < 0.35, "one jumps"
    t = setting.take.shot.start + 1
    assert all(np.abs(one - other).max() > 0.05 for one, other in combinations(joints(addition, t), 2))
    assert len({*addition.solids(t)[:, 3]}) == 6


def test_there_is_one_drum_kit_and_no_drummer_without_drums():
    own = placed((-4, 3.5, 0.5))
    setting, on_stage = staged("band", "play", "sing", drums=own)
    _, drumless = staged("band", "play", "sing", signals=song(band=Band(bass="x..."))[1])
    _, drummed = staged("band", "play", "sing", signals=song(band=PLAIN)[1])
    t = setting.take.shot.start
    assert [len(feet(it, t)) for it in (drumless, on_stage, drummed)] == [3, 4, 5]
    assert np.linalg.norm(feet(on_stage, t)[-1] - own[:3, 3]) < 1


@pytest.mark.parametrize("company", ["rival", "companion", "followers"])
def test_a_creature_has_creatures_for_company(company):
    setting, addition = staged(company, "stand", "stand", lead="stag")
    t = setting.take.shot.start
    assert all(len(bones) != len(BONES) for bones in joints(addition, t))
    assert np.linalg.norm(feet(addition, t) - setting.lead.feet(t), axis=1).min() > 1.9


@pytest.mark.parametrize(("company", "theirs", "action", "count"), CASES)
def test_nobody_comes_where_there_is_no_room(company, theirs, action, count):
    setting, addition = staged(company, theirs, action, "ledge")
    assert not addition.parts(setting.take.shot.start)
    assert addition.subject is None
