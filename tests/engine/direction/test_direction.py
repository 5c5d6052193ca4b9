from itertools import groupby, pairwise

import numpy as np
import pytest
from staging import identity_of, plan_of, song

from songstage.engine.audio.score import Event, Section
from songstage.engine.direction.directors import DIRECTORS
from songstage.engine.direction.moves import MOVES
from songstage.engine.direction.plan import direct
from songstage.engine.direction.rhythm import Rhythm
from songstage.engine.direction.shot import Plan
from songstage.engine.direction.steering import SectionSteering, Steering
from songstage.engine.direction.stories import STORIES
from songstage.engine.direction.transitions import TRANSITIONS
from songstage.engine.errors import UserError
from songstage.engine.locations.catalog import LOCATION_FILES
from songstage.engine.scenes.catalog import cards

SEEDS = range(8)


@pytest.mark.parametrize("seed", SEEDS)
def test_shots_tile_the_song_on_beats(seed):
    score, plan = song()[0], plan_of(seed)
    shots = plan.shots
    assert Plan.model_validate_json(plan.model_dump_json()) == plan
    assert (shots[0].start, shots[-1].end) == (0, score.duration)
    assert all(first.end == second.start for first, second in pairwise(shots))
    assert {section.start for section in score.sections} <= {shot.start for shot in shots} <= set(score.beats)
    assert min(shot.end - shot.start for shot in shots) >= 1
    assert len({shot.id for shot in shots}) == len(shots)


@pytest.mark.parametrize("seed", SEEDS)
def test_no_shot_follows_a_near_copy(seed):
    for first, second in pairwise(plan_of(seed).shots):
        assert first.title != second.title or first.size != second.size
        assert second.transition == "cut" or first.title != second.title
        if second.transition == "match":
            assert (first.size, first.move, first.framing.side) == (
                second.size,
                second.move,
                second.framing.side,
            )


@pytest.mark.parametrize("director", ["kinetic", "precise", "roaming"])
@pytest.mark.parametrize("bpm", [128.0, 170.0, 200.0])
def test_the_tense_passages_of_a_fast_song_are_cut_quickly(director, bpm):
    shots = plan_of(0, song(bpm)[0], director=director).shots
    assert np.median([shot.end - shot.start for shot in shots if shot.tension > 0.6]) <= 2.5


def test_a_fill_is_cut_on_its_beats_unless_motion_is_calm():
    score = song(events=(Event(kind="fill", start=62, end=64),))[0]

    def cuts(**steering):
        return {shot.start for shot in plan_of(0, score, director="kinetic", **steering).shots}

    assert cuts(motion="calm") < cuts()
    assert all(62 <= time <= 64 and time in score.beats for time in cuts() - cuts(motion="calm"))


@pytest.mark.parametrize("seed", SEEDS)
def test_the_story_peaks_once_and_repeats_return_grown(seed):
    shots = plan_of(seed).shots
    climax = [shot for shot in shots if shot.act == "climax"]
    assert {shot.section for shot in climax} == {5}
    assert (
        min(shot.tension for shot in climax)
        > max(shot.tension for shot in shots if shot.act != "climax") + 0.1
    )
    assert max(shots[0].tension, shots[-1].tension) < 0.2
    performed = [shot for shot in shots if not shot.staging.episode]
    first, again = (next(shot for shot in performed if shot.section == section) for section in (2, 5))
    assert again.place == first.place
    assert (first.visit, again.visit) == (0, 1)
    assert {shot.state for shot in shots} == {"rest", "build", "peak", "break"}


def test_a_drop_is_wound_up_to_and_lands_on_its_frame():
    score, signals = song()
    drop = score.events[1].start
    before, after = next(pair for pair in pairwise(plan_of(0).shots) if pair[1].start == drop)
    assert Rhythm(before, signals).wind_up(drop - 0.03) > 0.99
    assert Rhythm(before, signals).opening(drop - 0.03) < 0.4 < 1 < Rhythm(after, signals).opening(drop)
    assert Rhythm(after, signals).impact(drop) == 1


def test_a_video_opens_visibly_and_closes_to_black():
    first, second, *_, last = plan_of(0).shots
    assert 0.4 < first.exposure(0) < 1
    assert last.exposure(last.end) == 0
    assert not second.fading(second.start)


@pytest.mark.parametrize("asked", [SectionSteering(reroll=1), SectionSteering(scene="procession", reroll=2)])
def test_an_override_changes_only_its_own_section(asked):
    for plain, steered in zip(plan_of(1).shots, plan_of(1, sections={3: asked}).shots, strict=True):
        assert (plain != steered) == (plain.section == 3)
        assert plain.section != 3 or asked.scene in (None, steered.scene)


def test_an_unknown_scene_or_section_is_named():
    with pytest.raises(UserError, match=r"'asembly'.*did you mean 'assembly'"):
        plan_of(0, scene="asembly")
    with pytest.raises(UserError, match=r"no section 7.*0 to 6"):
        plan_of(0, sections={7: SectionSteering(reroll=1)})


def test_music_without_a_pulse_is_cut_on_its_swells():
    score = song()[0]
    swells = np.arange(3.3, score.duration, 5.7).round(4).tolist()
    events = tuple(Event(kind="swell", start=time, end=time) for time in swells)
    drifting = score.model_copy(update={"bpm": 0, "beats": (), "downbeats": (), "events": events})
    starts = {shot.start for shot in plan_of(0, drifting).shots} - {
        section.start for section in score.sections
    }
    assert starts
    assert starts <= set(swells)


@pytest.mark.parametrize("duration", [0.00002, 0.01, 1.5])
def test_a_tiny_song_is_one_shot(duration):
    only = (Section(start=0, end=duration, label="A", energy=0),)
    changes = {"duration": duration, "bpm": 0, "beats": (), "downbeats": (), "events": (), "sections": only}
    (shot,) = plan_of(0, song()[0].model_copy(update=changes)).shots
    assert (shot.start, shot.end) == (0, duration)
    assert shot.exposure(0) > 0.4


@pytest.mark.parametrize("bpm", [90, 125, 146, 200, 260])
def test_large_things_never_pulse_much_more_than_twice_a_second(bpm):
    score, signals = song(bpm)
    shot = plan_of(0, score).shots[5]
    accent = Rhythm(shot, signals).accent(0, np.arange(20, 30, 0.005))
    assert 10 <= np.count_nonzero(np.diff((accent > 0.3).astype(int)) == 1) <= 21


def test_every_director_story_location_and_move_gets_work():
    plans = [plan_of(seed) for seed in range(150)]
    shots = [shot for plan in plans for shot in plan.shots]
    assert {plan.director for plan in plans} == {each.name for each in DIRECTORS}
    assert {plan.story for plan in plans} == {*STORIES}
    assert {shot.title for shot in shots} == {*LOCATION_FILES}
    assert {shot.move for shot in shots} == {*MOVES}
    assert {shot.transition for shot in shots} == {*TRANSITIONS}


@pytest.mark.parametrize("seed", range(30))
def test_without_locations_neighbouring_sections_share_no_scene(seed):
    shots = direct(song()[0], identity_of(seed), cards(), Steering()).shots
    shown = [{shot.title for shot in own} for _, own in groupby(shots, lambda shot: shot.section)]
    assert not any(first & second for first, second in pairwise(shown))
