"""Directing a song: planned whole without overrides, which then act only inside their own sections."""

from collections.abc import Sequence
from difflib import get_close_matches
from itertools import pairwise

import numpy as np

from songstage.engine.audio.score import Score
from songstage.engine.curves import lerp
from songstage.engine.direction.cuts import cut_times
from songstage.engine.direction.directors import Director, director_for
from songstage.engine.direction.framing import compose, shot_sizes
from songstage.engine.direction.shot import Plan, SceneCard, Shot
from songstage.engine.direction.steering import SectionSteering, Steering
from songstage.engine.direction.story import Story, tell
from songstage.engine.errors import UserError
from songstage.engine.look.identity import Identity
from songstage.engine.look.lighting import Lighting
from songstage.engine.look.personality import affinity
from songstage.engine.look.worlds import WORLDS
from songstage.engine.rng import Rng

CALM_LIVELINESS = 0.2
QUICKEST_STEP = 0.36  # seconds: under three a second
FADE_IN, FADE_OUT = 1.5, 2.5


def direct(score: Score, identity: Identity, cards: Sequence[SceneCard], steering: Steering) -> Plan:
    _check(steering, score, cards)
    rng = Rng(identity.seed).fork("direction")
    story, director = tell(score, told=steering.story), director_for(identity)
    spans = list(pairwise(cut_times(story, director)))
    middles = [(start + end) / 2 for start, end in spans]
    sections = [story.section_at(middle) for middle in middles]
    tensions = [story.tension(middle) for middle in middles]
    sizes = shot_sizes(tensions, [a != b for a, b in pairwise([-1, *sections])], rng)
    scenes = _cast_scenes(story, identity, director, cards, rng)
    labels = [section.label for section in score.sections]
    drops = [event.start for event in score.events if event.kind == "drop"]
    if story.told:
        drops.append(story.climax[0])
    liveliness = CALM_LIVELINESS if steering.motion == "calm" else 1.0

    shots = []
    for (start, end), middle, section, tension, size in zip(
        spans, middles, sections, tensions, sizes, strict=True
    ):
        asked = steering.sections.get(section, SectionSteering())
        scene, place = scenes[section], rng.fork(f"place {labels[section]}")
        if asked.reroll:
            place = place.fork(f"reroll {asked.reroll}")
            scene = place.pick("scene", [card.name for card in cards])
        shot_rng = place.fork(f"shot {start:.2f}")
        seconds, last = end - start, end == score.duration
        lighting = _lighting(identity, tension, story.journey(middle), shot_rng)
        beat_seconds = _beat_seconds(score, start, end)
        shots.append(
            Shot(
                start=start,
                end=end,
                section=section,
                scene=asked.scene or steering.scene or scene,
                size=size,
                act=story.act(middle),
                state=story.state(middle),
                tension=tension,
                tension_rise=story.tension(lerp(start, end, 0.95)) - story.tension(lerp(start, end, 0.05)),
                seed=shot_rng.seed,
                place=place.seed,
                visit=labels[:section].count(labels[section]) if story.told else 0,
                framing=compose(
                    director,
                    size,
                    lighting,
                    shot_rng,
                    seconds=seconds,
                    tension=tension,
                    liveliness=liveliness,
                    leaving=last,
                ),
                lighting=lighting,
                beat_seconds=beat_seconds,
                steps_per_bar=_steps_per_bar(beat_seconds, score.metre),
                impact=identity.impact,
                lands_drop=any(abs(drop - start) < 0.05 for drop in drops),
                winds_up=any(abs(drop - end) < 0.05 for drop in drops),
                liveliness=liveliness,
                fade_in=min(FADE_IN, seconds / 4) if start == 0 else 0,
                fade_out=min(FADE_OUT, seconds / 3) if last else 0,
            )
        )
    return Plan(director=director.name, climax=story.climax[0], shots=tuple(shots))


def _cast_scenes(
    story: Story, identity: Identity, director: Director, cards: Sequence[SceneCard], rng: Rng
) -> list[str]:
    """A scene for each section. Repeats return to their place; a new section prefers a change of scene."""
    sections = story.score.sections
    by_label: dict[str, str] = {}
    for index, section in enumerate(sections):
        if section.label in by_label:
            continue
        neighbours = [
            by_label.get(other.label)
            for pair in pairwise(sections)
            if section.label in (pair[0].label, pair[1].label)
            for other in pair
        ]
        weights = {
            card.name: director.families[card.family]
            * (0.3 + affinity(identity.personality, card.suits))
            * 2 ** (-4 * (card.tension - story.levels[index]) ** 2)
            * 0.02 ** neighbours.count(card.name)
            * 0.15 ** list(by_label.values()).count(card.name)
            for card in cards
        }
        # Past this many repeats a weight underflows, and the plain draw decides.
        by_label[section.label] = rng.weighted(
            f"scene {section.label}", {k: max(v, 1e-30) for k, v in weights.items()}
        )
    return [by_label[section.label] for section in sections]


def _lighting(identity: Identity, tension: float, journey: float, rng: Rng) -> Lighting:
    """Quiet passages lie in deeper haze, which lifts as the tension rises."""
    lighting = WORLDS[identity.world].light(identity.palette.travelled(journey), tension)
    weather = {
        "fog_density": lighting.fog_density * lerp(1.5, 0.8, tension),
        "cloud_cover": lighting.cloud_cover + rng.uniform("clouds", -0.05, 0.05),
    }
    return Lighting(**lighting.model_dump() | weather)


def _beat_seconds(score: Score, start: float, end: float) -> float:
    if len(score.beats) < 2:
        return 0.0
    first, last = np.searchsorted(score.beats, [start, end])
    gaps = np.diff(score.beats[max(first - 1, 0) : last + 1])
    return float(np.median(gaps)) if gaps.size else 60 / score.bpm


def _steps_per_bar(beat_seconds: float, metre: int) -> int:
    if not 0 < beat_seconds < QUICKEST_STEP:
        return 0
    return 2 if metre % 2 == 0 and beat_seconds * metre / 2 >= QUICKEST_STEP else 1


def _check(steering: Steering, score: Score, cards: Sequence[SceneCard]) -> None:
    names = [card.name for card in cards]
    for scene in (steering.scene, *(asked.scene for asked in steering.sections.values())):
        if scene is not None and scene not in names:
            hint = "".join(f"did you mean {near!r}? " for near in get_close_matches(scene, names, n=1))
            raise UserError(f"there is no scene {scene!r}: {hint}The scenes are {', '.join(names)}")
    for section in steering.sections:
        if not 0 <= section < len(score.sections):
            raise UserError(f"there is no section {section}: this song has 0 to {len(score.sections) - 1}")
