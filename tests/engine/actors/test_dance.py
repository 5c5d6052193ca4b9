"""What must hold of every move, action and phrase, measured on the solved bones."""

from functools import cache

import numpy as np
import pytest
from bones import degrees_between, length, pair, slide, soles
from staging import PLAIN, climax_take, identity_of, song

from songstage.engine.actors.figures.actions import motion_of
from songstage.engine.actors.figures.dance import phrase, sequence, style_for, styles
from songstage.engine.actors.figures.poses import HEIGHT, LEAST, MOST, solve
from songstage.engine.actors.figures.skeleton import BONES, Build
from songstage.engine.actors.figures.walk import STRIDE, walking
from songstage.engine.audio.score import Event
from songstage.engine.direction.rhythm import Rhythm
from songstage.engine.rng import Rng
from songstage.engine.scenes.dancer import Dancer
from songstage.engine.transforms import apply
from songstage.pipeline.authoring.bench.synthetic_band import Band

RATE = 24  # samples a beat
BUILDS = Build(), Build(leg=0.98, arm=0.64, shoulders=0.17), Build(leg=0.8, shoulders=0.22, hips=0.1)
BAR = 52.0  # a bar line of the made-up song


@cache
def performances():
    """By name, the bones through each move and action, and through seeded chains of a style's moves."""
    motions = {name: (motion_of(name), BUILDS[0]) for name in ("sing", "swim", "fly")}
    for title, style in styles().items():
        for name in style.moves:
            motions[f"{title} {name}"] = sequence(style, [name]), BUILDS[0]
        for seed, build in enumerate(BUILDS):
            rng = Rng(seed)
            names = rng.ranked(title, dict.fromkeys(style.moves, 1))
            motions[f"{title} {seed}"] = (
                sequence(style, names + names[::-2], rng.uniform(title, 0.6, 1)),
                build,
            )
    return {
        name: solve(build, motion.at(np.arange(-1, RATE * motion.length + 2) / RATE))
        for name, (motion, build) in motions.items()
    }


def exceeding(limit, measure):
    """The performances in which `measure` of the bones goes over `limit`, and how high it goes."""
    worst = {name: float(np.max(measure(bones))) for name, bones in performances().items()}
    return {name: round(value, 3) for name, value in worst.items() if not value <= limit}


def test_there_are_enough_moves_from_quiet_to_loud():
    assert len(styles()) >= 6 and sum(len(style.moves) for style in styles().values()) >= 48
    for style in styles().values():
        energies = [move.energy for move in style.moves.values()]
        assert min(energies) <= 0.1 and max(energies) == 1


def test_keys_are_in_order_and_within_their_channels_limits():
    for style in styles().values():
        for name, move in style.moves.items():
            beats = [*(key.at for key in move.keys), move.beats]
            assert beats[0] == 0 and np.diff(beats).min() >= 0.25, name
            assert ((move.poses >= LEAST) & (move.poses <= MOST)).all(), name


def test_a_foot_on_the_floor_does_not_slide():
    assert not exceeding(0.001, lambda bones: slide(soles(bones)))


def test_a_walkers_planted_foot_keeps_its_place_on_the_ground():
    steps = np.arange(4 * RATE) / RATE
    points = soles(solve(Build(), walking(steps)))
    points[..., 0] += STRIDE * steps[:, None, None]
    assert slide(points).max() < 0.001 and points[..., 2].min(axis=(1, 2)).max() < 1e-4


def test_nothing_goes_below_the_floor():
    assert not exceeding(1e-6, lambda bones: -soles(bones)[..., 2])
    assert not exceeding(0, lambda bones: 0.05 - bones[..., 2, 3])


def test_the_figure_stays_by_its_mark():
    assert not exceeding(0.5, lambda bones: length(bones[:, 0, :2, 3]))


@pytest.mark.parametrize(
    ("upper", "lower", "most"),
    [("upper_arm", "lower_arm", 150), ("upper_leg", "lower_leg", 145), ("lower_leg", "foot", 75)],
)
def test_joints_bend_no_further_than_a_persons(upper, lower, most):
    def bend(bones):
        return degrees_between(pair(bones, upper)[..., :3, 2], pair(bones, lower)[..., :3, 2])

    assert not exceeding(most, bend)


def test_a_thigh_turns_no_further_than_a_persons():
    def twist(bones):
        return degrees_between(pair(bones, "upper_leg")[..., :3, 1], bones[:, :1, :3, 1])

    assert not exceeding(95, twist)


def test_hands_keep_out_of_the_head_and_the_torso():
    def depth(bones, bone, centre, radii):
        hands = np.concatenate([pair(bones, it)[..., :3, 3] for it in ("hand", "fingertips")], axis=1)
        return 1 - length((apply(np.linalg.inv(bones[:, [BONES.index(bone)]]), hands) - centre) / radii)

    assert not exceeding(0, lambda bones: depth(bones, "head", (0.02, 0, 0.08), (0.14, 0.13, 0.15)))
    assert not exceeding(0, lambda bones: depth(bones, "chest", (0, 0, 0.05), (0.14, 0.17, 0.22)))
    assert not exceeding(0, lambda bones: depth(bones, "hips", (0, 0, 0.03), (0.13, 0.16, 0.22)))


def test_the_legs_keep_out_of_each_other():
    def overlap(bones):
        knee, ankle = (pair(bones, it)[:, :, None, :3, 3] for it in ("lower_leg", "foot"))
        shin = knee + np.linspace(0, 1, 6)[:, None] * (ankle - knee)
        points = np.concatenate([shin, soles(bones)], axis=2)
        return 0.07 - length(points[:, 0, :, None] - points[:, 1, None])

    assert not exceeding(0, overlap)


def test_nothing_pops_within_or_between_moves():
    """A pop is a jump, or a sudden change of speed, of any joint or of any bone's axes."""
    assert not exceeding(0.25, lambda bones: length(np.diff(bones[..., :3, 3], axis=0)))
    assert not exceeding(0.12, lambda bones: length(np.diff(bones[..., :3, 3], 2, axis=0)))
    assert not exceeding(40, lambda bones: degrees_between(bones[1:, ..., :3, 0], bones[:-1, ..., :3, 0]))


@cache
def the_take():
    return climax_take(identity_of(0), location="nave")


def dancer_of(seed, band=PLAIN, events=(), **changes):
    take = the_take()
    rhythm = Rhythm(take.shot.model_copy(update=changes), song(120.0, band, events)[1])
    return Dancer(take.actors["protagonist"], identity_of(seed), rhythm)


@pytest.mark.parametrize("seed", range(6))
def test_a_stop_freezes_the_pose(seed):
    dancer = dancer_of(seed, events=(Event(kind="stop", start=BAR + 2.1, end=BAR + 4),))
    assert np.ptp(dancer.poses(BAR + np.linspace(2.6, 3.6, 30)), axis=0).max() < 0.1
    assert np.ptp(dancer.poses(BAR + np.linspace(0, 2, 30)), axis=0).max() > 10


def test_the_knees_give_on_the_kicks_that_were_played():
    t = BAR + np.arange(200) / 100
    on_one, also_late = (
        dancer_of(0, Band(kick=it, snare=".")) for it in ("x" + "." * 15, "x.........x.....")
    )
    for dancer in on_one, also_late:
        vars(dancer)["style"] = styles()["club"]
    lower = on_one.poses(t)[:, HEIGHT] - also_late.poses(t)[:, HEIGHT]
    assert lower.max() > 0.02 and t[lower.argmax()] == pytest.approx(BAR + 1.25, abs=0.03)


@pytest.mark.parametrize("seed", range(6))
def test_a_repeated_section_brings_its_phrase_back_larger(seed):
    first, again = (dancer_of(seed, place=seed, visit=visit, act="journey").motion for visit in (0, 2))
    assert np.array_equal(first.beats, again.beats)
    spread, later = first.poses.std(axis=0), again.poses.std(axis=0)
    assert (later >= spread - 1e-9).all() and later.sum() > spread.sum()


def test_a_phrase_is_eight_bars_and_suits_the_tension():
    def travel(motion):
        return length(np.diff(solve(Build(), motion.poses)[..., :3, 3], axis=0)).sum()

    for style in styles().values():
        calm, loud = (phrase(style, Rng(0), tension, 1) for tension in (0.1, 1))
        assert calm.length == loud.length == 8 * style.metre
        assert travel(calm) < travel(loud)


@pytest.mark.parametrize(
    ("traits", "metre", "pulse", "fitting"),
    [
        ({"harshness": 1, "electronic": 0.15, "mood": 0.25}, 4, True, {"headbanging"}),
        ({"harshness": 1, "electronic": 0.15, "mood": 0.25}, 3, True, {"headbanging"}),
        ({"harshness": 0.3, "electronic": 0.9}, 4, True, {"club", "hip-hop", "swing"}),
        ({"harshness": 0.05, "electronic": 0, "mood": 0.9}, 4, True, {"ballet", "folk"}),
        ({"harshness": 0.05, "electronic": 0.1}, 3, True, {"waltz"}),
        ({"harshness": 0.3, "electronic": 0.9}, 4, False, {"ballet", "contemporary"}),
    ],
)
def test_the_song_chooses_the_style(traits, metre, pulse, fitting):
    for seed in range(8):
        identity = identity_of(seed)
        identity = identity.model_copy(update={"personality": identity.personality.model_copy(update=traits)})
        assert style_for(identity, metre, pulse) in [styles()[name] for name in fitting]
