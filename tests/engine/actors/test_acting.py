"""What must hold of a figure's and a creature's story actions, measured on their bones."""

from functools import cache

import numpy as np
import pytest
from actor_samples import actor
from bones import degrees_between, length, pair, slide, soles
from staging import climax_take, identity_of

from songstage.engine.actors.creatures.catalog import SPECIES, creature_of
from songstage.engine.actors.figures.poses import LOWEST_JOINT
from songstage.engine.actors.figures.skeleton import BONES, FIGURE_HEIGHT
from songstage.engine.actors.gait import GAITS
from songstage.engine.actors.spec import CREATURE, FIGURE
from songstage.engine.direction.actions import ACTIONS
from songstage.engine.direction.rhythm import Rhythm
from songstage.engine.direction.staging import Staging
from songstage.engine.scenes.performers import PERFORMERS
from songstage.engine.scenes.timing import PLAINLY, TO_MUSIC, Manner, Timing
from songstage.engine.transforms import apply

ACTED = [name for name in ACTIONS if name not in TO_MUSIC]
START, SECONDS, RATE = 120.0, 3.6, 120
TIMES = START + np.arange(SECONDS * RATE + 1) / RATE
FIGURES = (
    ("knight", 1, PLAINLY),
    ("gown", 2, Manner(holding=True, mirrored=True, stride=0.6, lift=0.4)),
    ("raver", 7, Manner(slowness=2)),
)


@cache
def the_take():
    return climax_take(identity_of(0), location="nave")


def shot_of(**changes):
    return the_take().shot.model_copy(
        update={"start": START, "end": START + SECONDS, "staging": Staging()} | changes
    )


def performer(plan, seed=0, manner=PLAINLY):
    """It has no signals, since these actions must not read them."""
    spec = actor(CREATURE if plan in SPECIES else FIGURE, plan, "lyre", seed)
    return PERFORMERS[spec.archetype](spec, identity_of(seed), Rhythm(shot_of(), None), manner)


@cache
def performances():
    """By action and outfit, the bones over the ground."""
    found = {}
    for figure in FIGURES:
        dancer = performer(*figure)
        for action in ACTED:
            found[action, figure[0]] = bones = dancer.bones(TIMES, action)
            bones[..., 0, 3] += FIGURE_HEIGHT * np.c_[[dancer.travelled(t, action) for t in TIMES]]
    return found


def exceeding(limit, measure, actions=ACTED):
    worst = {key: float(np.max(measure(bones))) for key, bones in performances().items() if key[0] in actions}
    return {key: round(value, 3) for key, value in worst.items() if not value <= limit}


def heights(bones, name):
    return (bones[:, BONES.index(name)] if name in BONES else pair(bones, name))[..., 2, 3]


def test_a_figures_planted_feet_do_not_slide():
    upright = [name for name in ACTED if name not in ("sleep", "wake", "fall")]
    assert not exceeding(0.001, lambda bones: slide(soles(bones)), upright)


def test_no_limb_of_a_figure_goes_through_the_floor():
    assert not exceeding(0.005, lambda bones: -soles(bones)[..., 2])
    assert not exceeding(0, lambda bones: -bones[..., 2, 3])
    assert not exceeding(0, lambda bones: 0.1 - heights(bones, "head"))


def test_a_figure_lies_and_kneels_on_the_floor():
    for part, height in ("hips", 0.2), ("chest", 0.26), ("head", 0.3):
        assert not exceeding(height, lambda bones, part=part: heights(bones, part)[-1], ["sleep", "fall"])
    assert not exceeding(LOWEST_JOINT + 0.025, lambda bones: heights(bones, "lower_leg")[-1], ["kneel"])
    assert not exceeding(LOWEST_JOINT + 0.025, lambda bones: heights(bones, "lower_leg")[-1].min(), ["plant"])


def test_only_a_run_a_fall_and_a_transformation_leave_the_floor():
    def clearance(bones):
        return soles(bones)[..., 2].min(axis=(1, 2))

    airborne = {action for action, _ in exceeding(0.02, clearance, set(ACTED) - {"sleep", "wake"})}
    assert airborne == {"run", "leap", "fall", "transform"}
    assert len(exceeding(0.4, clearance, ["leap"])) == len(FIGURES)


@pytest.mark.parametrize(
    ("upper", "lower", "most"),
    [("upper_arm", "lower_arm", 150), ("upper_leg", "lower_leg", 155), ("lower_leg", "foot", 75)],
)
def test_joints_bend_no_further_than_a_persons(upper, lower, most):
    def bend(bones):
        return degrees_between(pair(bones, upper)[..., :3, 2], pair(bones, lower)[..., :3, 2])

    assert not exceeding(most, bend)


def test_a_figure_never_pops():
    assert not exceeding(0.05, lambda bones: length(np.diff(bones[..., :3, 3], 2, axis=0)))
    assert not exceeding(25, lambda bones: degrees_between(bones[1:, ..., :3, 0], bones[:-1, ..., :3, 0]))


@pytest.mark.parametrize(("before", "after"), [("kneel", "rise"), ("sleep", "wake")])
def test_an_action_starts_where_the_one_before_it_ends(before, after):
    last, first = performances()[before, "knight"][-1], performances()[after, "knight"][0]
    assert length((last - first)[:, :3, 3]).max() < 0.03


def test_a_last_pose_is_held_alive():
    dancer, times = performer("knight", 1), START + SECONDS + np.linspace(0, 3, 12)
    for action in (name for name in ACTED if ACTIONS[name].seconds and name != "leap"):
        assert 0.005 < np.ptp(dancer.bones(times, action)[..., :3, 3], axis=0).max() < 0.08, action


def test_cloth_streams_back_in_a_run_and_lies_with_its_wearer():
    dancer = performer("gown", 2)

    def skirt(action):
        return dancer.props(START + 1, 1, action=action)[len(dancer.costume.parts)].mesh.points

    def trailing(action):
        return dancer.bones(TIMES[RATE:], action)[0, 0, 0, 3] - skirt(action)[:, 0].mean()

    assert trailing("run") > trailing("stand") + 0.1
    assert 0 < skirt("sleep")[:, 2].min() < skirt("sleep")[:, 2].max() < 0.5


@pytest.mark.parametrize("beat", [0.3, 0.41, 0.5, 0.68, 1.1])
def test_steps_fall_on_beats_and_go_on_across_a_cut(beat):
    for action, gait in GAITS.items():
        first, second = (
            Timing(
                shot_of(
                    start=8 * beat * part,
                    end=8 * beat * (part + 1),
                    beat_seconds=beat,
                    liveliness=1,
                    staging=staging,
                ),
                action,
            )
            for part, staging in enumerate(Staging(part=it) for it in ((0, 0.5), (0.5, 1)))
        )
        assert gait.quickest <= first.step_seconds < 2 * gait.quickest
        assert np.log2(first.step_seconds / beat) % 1 == pytest.approx(0)
        assert first.steps(8 * beat) == pytest.approx(second.steps(8 * beat))
        assert (np.diff(first.steps(np.linspace(0, 16 * beat, 400))) > -1e-9).all()


@pytest.mark.parametrize(("seed", "plan"), list(enumerate(SPECIES)))
def test_a_creature_acts_above_the_floor_without_pops(seed, plan):
    it, metres = performer(plan, seed, Manner(mirrored=seed % 2)), max(SPECIES[plan].size)
    for action in ACTED:
        times = TIMES[20::36]
        points = metres * it.outline(times, action)
        assert points[..., 2].min() > -0.04, action
        if action in ("sleep", "kneel", "fall"):
            assert points[-1, :, 2].min() < 0.03, action
        # A jump would stay as large however finely it is sampled.
        steps = length(np.diff(points, axis=0)).max(axis=1)
        fine = metres * it.outline(np.linspace(*times[steps.argmax() :][:2], 7), action)
        assert (
            0
            < length(np.diff(fine, axis=0)).max()
            < max(0.6 * steps.max(), 0.5 if ACTIONS[action].travels else 0.02)
        ), action


@pytest.mark.parametrize(
    ("plan", "action"), [("horse", "run"), ("wolf", "leap"), ("bear", "trudge"), ("crane", "walk")]
)
def test_a_creatures_planted_feet_do_not_slide(plan, action):
    it = performer(plan, 3, Manner(stride=0.8))
    skeleton = creature_of(it.spec, it.identity).skeleton
    feet = np.hstack([skeleton[name][-1] for name in (["leg"] if plan == "crane" else ["fore", "hind"])])
    places = np.array(
        [
            apply(it.props(t, 1, action=action)[0].bones[feet], skeleton.joints[feet])
            + np.array([max(SPECIES[plan].size) * it.travelled(t, action), 0, 0])
            for t in TIMES[::4]
        ]
    )
    down = places[..., 2] < skeleton.joints[feet, 2] + 1e-6
    planted = down[1:] & down[:-1]
    assert planted.mean() > 0.1
    assert length(np.diff(places, axis=0))[planted].max() < 0.001
