"""Directing a song: planned whole without overrides, which then act only inside their own sections."""

from bisect import bisect_left
from collections.abc import Sequence
from difflib import get_close_matches
from itertools import pairwise

import numpy as np

from songstage.engine.audio.score import Score
from songstage.engine.curves import lerp, ramp
from songstage.engine.direction.casting import cast_scenes
from songstage.engine.direction.cuts import cut_times
from songstage.engine.direction.directors import director_for
from songstage.engine.direction.framing import compose, shot_sizes
from songstage.engine.direction.shot import Plan, SceneCard, Shot
from songstage.engine.direction.steering import SectionSteering, Steering
from songstage.engine.direction.story import tell
from songstage.engine.errors import UserError
from songstage.engine.look.identity import Identity
from songstage.engine.look.lighting import Lighting
from songstage.engine.look.worlds import WORLDS
from songstage.engine.rng import Rng

CALM_LIVELINESS = 0.2
QUICKEST_STEP, QUICKEST_ACCENT = 0.33, 0.48  # seconds; an accent goes there and back, so it counts double
FADE_IN, FADE_OUT = 1.5, 2.5


def direct(score: Score, identity: Identity, cards: Sequence[SceneCard], steering: Steering) -> Plan:
    _check(steering, score, cards)
    rng = Rng(identity.seed).fork("direction")
    story, director = tell(score, told=steering.story), director_for(identity)
    spans = list(pairwise(cut_times(story, director)))
    # A shot takes its mood from its middle, but the first is the world before the song has woken it.
    moments = [0.0, *((start + end) / 2 for start, end in spans[1:])]
    sections = [story.section_at((start + end) / 2) for start, end in spans]
    tensions = [story.tension(moment) for moment in moments]
    sizes = shot_sizes(tensions, [a != b for a, b in pairwise([-1, *sections])], rng)
    scenes = cast_scenes(story, identity, director, cards, spans, rng)
    labels = [section.label for section in score.sections]
    drops = [event.start for event in score.events if event.kind == "drop"]
    if story.told:
        drops.append(story.climax[0])
    liveliness = CALM_LIVELINESS if steering.motion == "calm" else 1.0

    shots = []
    for index, (start, end) in enumerate(spans):
        moment, section, tension, scene = moments[index], sections[index], tensions[index], scenes[index]
        asked = steering.sections.get(section, SectionSteering())
        place = rng.fork(f"place {labels[section]}")
        if asked.reroll:
            place = place.fork(f"reroll {asked.reroll}")
            scene = place.weighted("scene", {card.name: 1.0 for card in cards})
        # Named by its place in the song's form, so a shot keeps its camera when the cuts move.
        shot_rng = place.fork(f"shot {section}.{index - sections.index(section)}")
        seconds, last = end - start, end == score.duration
        lighting = _lighting(identity, tension, story.journey(moment), shot_rng)
        haste = _haste(lighting, liveliness)
        beat_seconds = _beat_seconds(score, start, end)
        shots.append(
            Shot(
                start=start,
                end=end,
                section=section,
                scene=asked.scene or steering.scene or scene,
                size=sizes[index],
                act=story.act(moment),
                state=story.state(moment),
                tension=tension,
                tension_rise=story.tension(lerp(start, end, 0.95)) - story.tension(lerp(start, end, 0.05)),
                seed=shot_rng.seed,
                place=place.seed,
                visit=labels[:section].count(labels[section]) if story.told else 0,
                framing=compose(
                    director,
                    sizes[index],
                    lighting,
                    shot_rng,
                    seconds=seconds,
                    tension=tension,
                    liveliness=liveliness,
                    haste=haste,
                    act=story.act(moment),
                    home_side=rng.sign("home side"),
                    leaving=last,
                ),
                lighting=lighting,
                beat_seconds=beat_seconds,
                steps_per_bar=_per_bar(QUICKEST_STEP, beat_seconds, score.metre),
                accents_per_bar=_per_bar(QUICKEST_ACCENT, beat_seconds, score.metre),
                impact=identity.impact,
                lands_drop=any(abs(drop - start) < 0.05 for drop in drops),
                winds_up=any(abs(drop - end) < 0.05 for drop in drops),
                liveliness=liveliness,
                haste=haste,
                fade_in=min(FADE_IN, seconds / 4) if start == 0 else 0,
                fade_out=min(FADE_OUT, seconds / 3) if last else 0,
            )
        )
    return Plan(director=director.name, climax=story.climax[0], shots=tuple(shots))


def _lighting(identity: Identity, tension: float, journey: float, rng: Rng) -> Lighting:
    """Quiet passages lie in deeper haze, which lifts as the tension rises."""
    lighting = WORLDS[identity.world].light(identity.palette.travelled(journey), tension)
    weather = {
        "skyline": identity.skyline,
        "fog_density": lighting.fog_density * lerp(1.5, 0.8, tension),
        "cloud_cover": lighting.cloud_cover + rng.uniform("clouds", -0.05, 0.05),
    }
    return Lighting(**lighting.model_dump() | weather)


def _haste(lighting: Lighting, liveliness: float) -> float:
    """Bodies flicker as they cross a horizon much lighter or darker, so a world of contrast moves slowly."""
    contrast = max(float(np.mean(lighting.horizon_colour)), float(np.mean(lighting.body_colour)))
    return float(lerp(1.0, 0.6, ramp(0.2, 0.55, contrast)) * lerp(0.4, 1.0, liveliness))


def _beat_seconds(score: Score, start: float, end: float) -> float:
    if len(score.beats) < 2:
        return 0.0
    first, last = bisect_left(score.beats, start), bisect_left(score.beats, end)
    gaps = np.diff(score.beats[max(first - 1, 0) : last + 1])
    return float(np.median(gaps)) if gaps.size else 60 / score.bpm


def _per_bar(quickest: float, beat_seconds: float, metre: int) -> int:
    if not 0 < beat_seconds < quickest:
        return 0
    return 2 if metre % 2 == 0 and beat_seconds * metre / 2 >= quickest else 1


def _check(steering: Steering, score: Score, cards: Sequence[SceneCard]) -> None:
    names = [card.name for card in cards]
    for scene in (steering.scene, *(asked.scene for asked in steering.sections.values())):
        if scene is not None and scene not in names:
            hint = "".join(f"did you mean {near!r}? " for near in get_close_matches(scene, names, n=1))
            raise UserError(f"there is no scene {scene!r}: {hint}The scenes are {', '.join(names)}")
    for section in steering.sections:
        if not 0 <= section < len(score.sections):
            raise UserError(f"there is no section {section}: this song has 0 to {len(score.sections) - 1}")
