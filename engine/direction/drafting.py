"""Drafts a film's outline from the song alone: its cuts, its story, and the performance in between."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from songstage.engine.audio.score import Score
from songstage.engine.direction.actions import DANCE
from songstage.engine.direction.angles import DETAIL, Slot, angles
from songstage.engine.direction.card import PERFORMANCE, LocationCard, SceneCard
from songstage.engine.direction.casting import cast_scenes, is_quiet, repertoire, venues
from songstage.engine.direction.cuts import cut_times
from songstage.engine.direction.directors import Director, director_for
from songstage.engine.direction.layering import cast_overlays
from songstage.engine.direction.locating import as_rivals, scene_and_location
from songstage.engine.direction.outline import Cue, Outline, Passage, Pulse, direction_rng
from songstage.engine.direction.shot import CUT
from songstage.engine.direction.staging import Staging
from songstage.engine.direction.steering import Steering
from songstage.engine.direction.stories import STORIES
from songstage.engine.direction.telling import (
    Span,
    Told,
    aftermath,
    laid_over,
    motif_for,
    places_for,
    story_for,
)
from songstage.engine.direction.tension import Arc, arc_of
from songstage.engine.direction.transitions import MATCH
from songstage.engine.easing import lerp
from songstage.engine.look.identity import Identity
from songstage.engine.look.theme import NAMED
from songstage.engine.rng import Rng

STORY_SHARE, SHARE_BESIDE_SCENES = 0.62, 0.35  # of the shots; less where a scene is named or added
LOW_POINT = 0.75  # the gloom of an episode after which nobody dances
LEAST_FOR_DANCERS = 0.4  # a section's tension
MATCHED = "close", "locked"  # the size and the move on both sides of a match cut
LEAST_FOR_TRANSITION = 1.2  # seconds of the shot before


def outline_of(
    score: Score,
    identity: Identity,
    cards: Sequence[SceneCard],
    steering: Steering,
    locations: Sequence[LocationCard] = (),
) -> Outline:
    """Outline the whole song, ignoring the user's choice of scenes, which `steered` applies."""
    rng, calm = direction_rng(identity), steering.motion == "calm"
    arc, director = arc_of(score, told=steering.story), director_for(identity, steering.director)
    spans = list(pairwise(cut_times(arc, director, rng, bursts=not calm)))
    # The arc is sampled in the middle of each shot, but at 0 for the first, so that the film starts calm.
    moments = [0.0, *((start + end) / 2 for start, end in spans[1:])]
    sections = [arc.section_at((start + end) / 2) for start, end in spans]
    opens = [a != b for a, b in pairwise([-1, *sections])]
    tensions = [arc.tension(moment) for moment in moments]

    added = *steering.scenes.add, *steering.scenes.use * (PERFORMANCE in steering.scenes.use)
    shown = repertoire([*cards, *as_rivals(locations)], identity, added)
    name = story_for(identity, steering.plot) * arc.told
    name *= any(isinstance(card, LocationCard) for card in shown)
    contents, told = _contents(arc, identity, director, shown, spans, opens, name, rng)
    slots = [
        Slot(
            end - start,
            tensions[index],
            opens[index],
            _place(contents[index]),
            index in told and bool(told[index].staging.company or told[index].staging.piece),
            told[index].staging.offers(told[index].episode.action) if index in told else (),
            told[index].angle if index in told else None,
        )
        for index, (start, end) in enumerate(spans)
    ]
    overlays: dict[str, tuple[str, ...]] = {}
    for section, level in zip(score.sections, arc.levels, strict=True):
        overlays.setdefault(section.label, cast_overlays(identity, cards, section.label, level, rng))
    drops = [*score.drops, *arc.climax[:1] * arc.told]
    pulse = Pulse(**score.model_dump(include=set(Pulse.model_fields)))

    cues = []
    for index, (size, move) in enumerate(angles(slots, director, identity.theme, rng)):
        (start, end), moment, content = spans[index], moments[index], contents[index]
        sings = index not in told and size == "medium" and _sung(score, spans[index])
        # A dance that fills the frame would flash.
        if sings or (size == "close" and (index not in told or content["action"] == DANCE)):
            content = content | {"action": "sing"}
        cues.append(
            Cue(
                id=pulse.id_at(start),
                start=start,
                size=size,
                move=move,
                **content,
                act=arc.act(moment),
                state=arc.state(moment),
                tension=tensions[index],
                rise=arc.tension(lerp(start, end, 0.95)) - arc.tension(lerp(start, end, 0.05)),
                journey=arc.journey(moment),
                drop=any(abs(drop - start) < 0.05 for drop in drops),
                overlays=overlays[score.sections[sections[index]].label],
            )
        )
    cues = _joined(cues, opens, director, rng)
    passages = (
        Passage(
            label=section.label, cues=tuple(cue for cue, it in zip(cues, sections, strict=True) if it == own)
        )
        for own, section in enumerate(score.sections)
    )
    return Outline(
        director=director.name, story=name, climax=arc.climax[0], pulse=pulse, passages=tuple(passages)
    )


def _contents(
    arc: Arc,
    identity: Identity,
    director: Director,
    cards: Sequence[SceneCard],
    spans: Sequence[Span],
    opens: Sequence[bool],
    name: str,
    rng: Rng,
) -> tuple[list[dict[str, Any]], dict[int, Told]]:
    """Return each cue's scene, location, action and staging, and the shots that tell the story `name`."""
    story, theme, by_name = STORIES.get(name), identity.theme, {card.name: card for card in cards}
    locations = [card for card in cards if isinstance(card, LocationCard)]
    places = places_for(story, identity, locations, rng) if story else {}
    has_band = bool(arc.score.hits.snare) and identity.personality.electronic < 0.5 and not is_quiet(identity)
    performed_in = venues(cards, identity, {*places.values()}, rng, has_band=has_band)
    scenes = cast_scenes(arc, identity, director, performed_in, spans, rng)
    middles = [(start + end) / 2 for start, end in spans]
    contents = [
        scene_and_location(scene) | _performance(arc, identity, by_name[scene], middle, rng)
        for scene, middle in zip(scenes, middles, strict=True)
    ]
    if not story:
        return contents, {}

    motif, climax = motif_for(story, identity), int(np.searchsorted(middles, arc.climax[0]))
    # A loud section is known by the performance that it opens with.
    keep = [arc.tension(middle) * (1 + 2 * first) for middle, first in zip(middles, opens, strict=True)]
    named_scene = any(it not in locations and theme.fit(it.all_tags) >= NAMED for it in cards)
    first = int(named_scene and climax > 1)  # which then opens the film
    share = SHARE_BESIDE_SCENES if len(cards) > len(locations) else STORY_SHARE
    laid = laid_over(story, motif, spans[first:], keep[first:], climax - first, share)
    told = {first + index: it for index, it in laid.items()}
    gloom = 0.0
    for index in range(len(spans)):
        if it := told.get(index):
            gloom = it.episode.gloom[1]
            episode = {"action": it.episode.action, "staging": it.staging}
            contents[index] = scene_and_location(places[it.episode.at]) | episode
        elif index < climax and gloom >= LOW_POINT and "location" in contents[index]:
            contents[index] = _subdued(contents[index])
        elif index > climax and (index - climax) // 2 % 2 == 0:
            *_, last = story.climax.values()
            joining = (
                {"company": "dancers", "their_action": DANCE}
                if _has_company(identity) and arc.score.beats
                else {}
            )
            if last.company in ("band", "companion", "ring"):
                joining = {
                    "company": last.company,
                    "their_action": "play" if last.company == "band" else DANCE,
                }
            contents[index] = scene_and_location(places["goal"]) | {
                "staging": aftermath(story, motif).model_copy(update=joining)
            }
    return contents, told


def _performance(arc: Arc, identity: Identity, card: SceneCard, t: float, rng: Rng) -> dict[str, Any]:
    """Return the action and the company of a shot of performance, which are the same through a section."""
    if not isinstance(card, LocationCard) or not _has_company(identity):
        return {}
    score, section = arc.score, arc.section_at(t)
    played = "concert" in card.tags or not rng.chance(
        f"dancers {card.name}", 0.25 + identity.personality.electronic
    )
    if played and score.beats:
        fronts = not score.singing and rng.chance(f"plays {score.sections[section].label}", 0.7)
        return {
            "action": "play" if fronts else DANCE,
            "staging": Staging(company="band", their_action="play"),
        }
    if arc.levels[section] >= LEAST_FOR_DANCERS and score.beats:
        return {"staging": Staging(company="dancers", their_action=DANCE)}
    return {}


def _place(content: dict[str, Any]) -> str:
    return content.get("location") or content["scene"]


def _subdued(content: dict[str, Any]) -> dict[str, Any]:
    """Return a shot of performance that does not break a low point of the story: paler, and with no dance."""
    staging = content.get("staging", Staging())
    staging = staging if staging.company == "band" else Staging()
    action = "play" if content.get("action") == "play" else "sing"
    return content | {"action": action, "staging": staging.model_copy(update={"gloom": (0.45, 0.45)})}


def _has_company(identity: Identity) -> bool:
    return identity.theme.allows(["person", "crowd"]) and not is_quiet(identity)


def _sung(score: Score, span: Span) -> bool:
    """Whether a voice fills most of the span."""
    start, end = span
    return sum(max(0, min(end, it.end) - max(start, it.start)) for it in score.singing) > 0.8 * (end - start)


def _joined(cues: list[Cue], opens: Sequence[bool], director: Director, rng: Rng) -> list[Cue]:
    """Give the director's transitions to changes of place, more often where a section opens."""
    for index in range(1, len(cues)):
        before, cue = cues[index - 1 : index + 1]
        moves_on = (cue.scene, cue.location) != (before.scene, before.location)
        if not moves_on or cue.drop or cue.start - before.start < LEAST_FOR_TRANSITION:
            continue
        weights = director.transitions | {CUT: 0.4 if opens[index] else 10.0}
        both = (
            before.scene == cue.scene == PERFORMANCE and before.size == MATCHED[0] and index + 2 < len(cues)
        )
        # The shot after must differ in size, and an episode keeps its own shots.
        if not both or cue.staging.episode or cues[index + 1].size == MATCHED[0] or before.move == DETAIL:
            weights.pop(MATCH, None)
        changes = {"transition": (transition := rng.weighted(f"transition {cue.id}", weights))}
        if transition == MATCH:
            changes |= {"size": MATCHED[0], "move": MATCHED[1], "action": "sing"}
            cues[index - 1] = before.model_copy(update={"move": MATCHED[1]})
        cues[index] = cue.model_copy(update=changes)
    return cues
