from itertools import groupby, pairwise

import pytest
from staging import plan_of, song, summary

from songstage.engine.direction.actions import ACTIONS
from songstage.engine.direction.moves import MOVES
from songstage.engine.direction.plan import direct
from songstage.engine.direction.steering import Steering
from songstage.engine.direction.stories import STORIES
from songstage.engine.discovery import names_in
from songstage.engine.errors import UserError
from songstage.engine.locations.catalog import location_cards
from songstage.engine.look.about import read_about
from songstage.engine.look.identify import identify
from songstage.engine.scenes.catalog import cards


def episodes_of(story):
    return story.before | story.climax | story.ending


def described(text, seed=0):
    identity = identify(summary(), seed, "song", read_about(text).theme)
    return direct(song()[0], identity, cards(), Steering(), location_cards())


@pytest.mark.parametrize("name", STORIES)
def test_a_story_names_only_what_exists_and_ends_otherwise_than_it_opens(name):
    story = STORIES[name]
    motifs, pieces, companies = (
        names_in(f"songstage.engine.scenes.story.{it}") for it in ("motifs", "pieces", "companies")
    )
    assert {*story.motifs} <= {*motifs} and story.piece in pieces
    assert len(episodes_of(story)) == len(story.before) + len(story.climax) + len(story.ending)
    for episode in episodes_of(story).values():
        assert episode.action in ACTIONS
        assert not episode.company or (episode.company in companies and episode.their_action in ACTIONS)
        assert all(any(size in MOVES[move].sizes for move in moves) for size, moves in episode.shots)
    first, *_, last = episodes_of(story).values()
    assert (first.action, first.grown) != (last.action, last.grown)
    grown = next(iter(story.climax.values())).grown
    assert grown[0] <= 0.3 and grown[1] == 1


@pytest.mark.parametrize("name", STORIES)
@pytest.mark.parametrize(
    ("bpm", "director"), [(70.0, "contemplative"), (120.0, "deliberate"), (170.0, "kinetic")]
)
def test_a_story_is_told_in_order_with_its_set_piece_on_the_drop(name, bpm, director):
    story, plan = STORIES[name], plan_of(1, song(bpm)[0], plot=name, director=director)
    runs = [(episode, [*shots]) for episode, shots in groupby(plan.shots, lambda it: it.staging.episode)]
    told = [episode for episode, _ in runs if episode]
    assert told == [episode for episode in episodes_of(story) if episode in told]
    assert {episode for episode, it in story.before.items() if not it.spare} <= {*told}
    assert runs[0][0] in story.before and runs[-1][0] in story.ending
    assert any(not episode for episode, _ in runs)
    for episode, shots in runs:
        parts = [shot.staging.part for shot in shots]
        assert not episode or (
            (parts[0][0], parts[-1][1]) == (0, 1) and all(a[1] == b[0] for a, b in pairwise(parts))
        )
    peak = next(shot for shot in plan.shots if shot.start == plan.climax)
    assert peak.lands_drop and peak.size == "wide" and peak.staging.episode == next(iter(story.climax))
    goal = [shot for shot in plan.shots if shot.start > plan.climax and shot.location == peak.location]
    assert all(shot.staging.grown[1] == 1 for shot in goal)
    assert sum(shot.end - shot.start for shot in plan.shots if shot.lead) > 0.9 * plan.shots[-1].end


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("saying goodbye to my dad", "farewell"),
        ("revenge", "duel"),
        ("falling in love", "meeting"),
        ("on the run", "chase"),
        ("getting sober", "rebirth"),
    ],
)
def test_about_chooses_the_story(text, name, seed):
    assert described(text, seed).story == name


def test_the_line_tells_what_is_shown():
    plan = plan_of(0, plot="pilgrimage", location="forest")
    assert plan.logline.count("forest") == 3 and plan.shots[0].staging.motif in plan.logline
    for untold in plan_of(0, plot="none"), plan_of(0, scene="assembly"):
        assert (untold.story, untold.logline) == ("", "")
        assert not any(shot.staging.episode or shot.staging.piece for shot in untold.shots)
    with pytest.raises(UserError, match="did you mean 'duel'"):
        plan_of(0, plot="dual")


def test_a_rerolled_section_keeps_the_story_in_its_places():
    for plain, rerolled in zip(plan_of(2).shots, plan_of(2, sections={1: {"reroll": 1}}).shots, strict=True):
        assert plain.staging == rerolled.staging
        assert not plain.staging.episode or plain.location == rerolled.location
