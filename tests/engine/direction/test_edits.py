from functools import cache
from itertools import pairwise

import numpy as np
import pytest
from staging import identity_of, song

from songstage.engine.direction.drafting import outline_of
from songstage.engine.direction.edits import unheeded
from songstage.engine.direction.moves import MOVES
from songstage.engine.direction.outline import steered
from songstage.engine.direction.plan import plan_from_outline
from songstage.engine.direction.recutting import SHORTEST_SHOT
from songstage.engine.direction.steering import Steering
from songstage.engine.errors import UserError
from songstage.engine.locations.catalog import location_cards
from songstage.engine.scenes.catalog import cards

BEAT = 0.5  # seconds
identity = cache(identity_of)


@cache
def draft(seed=0):
    return outline_of(song()[0], identity(seed), cards(), Steering(), location_cards())


def outline(seed=0, source=None, **steering):
    return steered(source or draft(seed), identity(seed), cards(), Steering(**steering), location_cards())


def shots_of(seed=0, source=None, **steering):
    choices = identity(seed), cards(), Steering(**steering), location_cards()
    return {shot.id: shot for shot in plan_from_outline(source or draft(seed), *choices).shots}


def changed(before, after):
    return {name for name in {*before, *after} if before.get(name) != after.get(name)}


def roomy_pair(told=False):
    """Two shots of one section that last 2 s or more. If `told`, they show one episode."""
    for seed in range(20):
        shots = list(shots_of(seed).values())
        for a, b in pairwise(shots[1:-1]):
            alike = a.section == b.section and (not told or "" != a.staging.episode == b.staging.episode)
            if alike and a.location and b.location and min(a.end - a.start, b.end - b.start) >= 2:
                return seed, a, b
    raise AssertionError("no film has such shots")


PINS = {"scene": "assembly", "location": "forest", "size": "close", "move": "crane", "action": "kneel"}


@pytest.mark.parametrize(("key", "value"), [*PINS.items(), ("transition", "whip")])
def test_a_pin_changes_its_shot_and_no_other(key, value):
    plain = shots_of()
    names = [name for name, shot in plain.items() if shot.location and getattr(shot, key) != value]
    for name in names[:: len(names) // 3]:
        pinned = shots_of(shots={name: {key: value}})
        assert changed(plain, pinned) == {name}
        assert getattr(pinned[name], key) == value


def test_a_location_brings_a_scene_that_plays_in_it_and_the_other_way_round():
    name = draft().cues[3].id
    assert shots_of(scene="assembly", shots={name: {"location": "forest"}})[name].scene == "performance"
    assert shots_of(scene="assembly", shots={name: {"scene": "performance"}})[name].location
    with pytest.raises(UserError, match=f"shots.{name}: the scene assembly has a place of its own"):
        shots_of(shots={name: {"scene": "assembly", "location": "forest"}})


def test_each_reroll_is_another_move_size_and_seed():
    seed, shot, _ = roomy_pair()
    plain, moves = shots_of(seed), {shot.move}
    for reroll in range(1, 7):
        rerolled = shots_of(seed, shots={shot.id: {"reroll": reroll}})
        other = rerolled[shot.id]
        assert changed(plain, rerolled) == {shot.id}
        assert other.size != shot.size and other.seed != shot.seed and other.size in MOVES[other.move].sizes
        assert (other.title, other.action, other.staging) == (shot.title, shot.action, shot.staging)
        moves.add(other.move)
    assert len(moves) == 7


def test_a_cut_moves_by_beats_and_an_episode_runs_evenly_across_it():
    seed, a, b = roomy_pair(told=True)
    shots = shots_of(seed, shots={b.id: {"shift": -2}})
    assert changed(shots_of(seed), shots) == {a.id, b.id}
    assert shots[a.id].end == shots[b.id].start == pytest.approx(b.start - 2 * BEAT)
    assert shots[b.id].seed == b.seed
    for shot in shots[a.id], shots[b.id]:
        assert shot.episode_progress(b.start) == pytest.approx(b.staging.part[0], abs=0.002)


def test_a_split_gives_the_later_part_its_own_camera_and_a_merge_undoes_it():
    seed, a, _ = roomy_pair(told=True)
    plain, part = shots_of(seed), f"{a.id}_2"
    shots = shots_of(seed, shots={a.id: {"split": 2}})
    assert changed(plain, shots) == {a.id, part}
    assert (shots[part].start, shots[part].end) == pytest.approx((a.start + 2 * BEAT, a.end))
    assert shots[part].size != a.size and shots[part].move != a.move
    assert shots[part].episode_progress(a.start) == pytest.approx(a.staging.part[0], abs=0.002)
    assert shots_of(seed, shots={a.id: {"split": 2}, part: {"merge": True}}) == plain


def test_a_merged_shot_gives_its_time_to_the_one_before():
    seed, a, b = roomy_pair()
    shots = shots_of(seed, shots={b.id: {"merge": True}})
    assert changed(shots_of(seed), shots) == {a.id, b.id}
    assert b.id not in shots and (shots[a.id].end, shots[a.id].seed) == (b.end, a.seed)


@pytest.mark.parametrize("locked_at", [0, 2])
def test_a_locked_shot_stays_through_its_sections_rerolls(locked_at):
    seed, a, b = roomy_pair()
    held = shots_of(seed, sections={a.section: {"reroll": locked_at}})
    lock = {a.id: {"lock": True, "lock_reroll": locked_at}}
    for reroll in 0, 2, 3:
        shots = shots_of(seed, sections={a.section: {"reroll": reroll}}, shots=lock)
        assert shots[a.id] == held[a.id]
        assert (shots[b.id] == held[b.id]) == (reroll == locked_at)
    kept = outline(seed, sections={a.section: {"reroll": 3}}, shots=lock)
    assert shots_of(seed, kept, sections={a.section: {"reroll": 4}})[a.id] == held[a.id]
    assert shots_of(seed, kept, shots={a.id: {"lock": False}})[a.id].seed != held[a.id].seed


def random_edits(seed):
    rng, names = np.random.default_rng(seed), [cue.id for cue in draft(seed % 3).cues]
    choices = PINS | {"reroll": 2, "shift": 1, "merge": True, "lock": True, "lock_reroll": 1, "split": (1, 3)}
    shots = {}
    for name in rng.choice([*names, *(f"{name}_1" for name in names)], len(names)):
        keys = rng.choice([key for key in choices if key != ("scene", "location")[seed % 2]], 3)
        shots[str(name)] = {str(key): choices[key] for key in keys}
        if "shift" in keys:
            shots[str(name)]["shift"] = int(rng.integers(-6, 7))
    return {"shots": shots, "sections": {1: {"reroll": 2}, 2: {"location": "lake"}}}


@pytest.mark.parametrize("seed", range(12))
def test_any_edits_leave_a_valid_film_that_they_change_no_further(seed):
    asked = random_edits(seed)
    once = outline(seed % 3, **asked)
    assert outline(seed % 3, once, **asked) == once == outline(seed % 3, once)
    assert type(once).model_validate_json(once.model_dump_json()) == once
    assert len({cue.id for cue in once.cues}) == len(once.cues) and once.cues[0].start == 0
    assert np.diff([*(cue.start for cue in once.cues), once.pulse.duration]).min() >= SHORTEST_SHOT
    assert all(passage.cues for passage in once.passages)


def test_an_edit_that_does_not_fit_is_left_out_and_named():
    seed, a, b = roomy_pair()
    first = draft(seed).cues[0].id
    asked = {a.id: {"shift": 99}, b.id: {"split": 99}, first: {"merge": True}, f"{b.id}-9": {"reroll": 1}}
    assert outline(seed, shots=asked) == outline(seed)
    shift, split, merge, missing = unheeded(outline(seed), Steering(shots=asked))
    assert shift.startswith(f"shots.{a.id}.shift is not used") and split.startswith(f"shots.{b.id}.split")
    assert "first shot" in merge and missing.endswith(f"the nearest is {b.id}")
