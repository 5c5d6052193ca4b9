"""Directing a song: an outline is planned whole, then steered, then given its cameras and its light."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from songstage.engine.audio.score import Score
from songstage.engine.direction.calming import CALM_LIVELINESS, haste_at
from songstage.engine.direction.card import SceneCard
from songstage.engine.direction.directors import director_for
from songstage.engine.direction.framing import compose
from songstage.engine.direction.layering import layered
from songstage.engine.direction.outline import Outline, direction_rng, outline_of, steered
from songstage.engine.direction.shot import Plan, Shot
from songstage.engine.direction.steering import Steering
from songstage.engine.easing import lerp, ramp
from songstage.engine.look.identity import Identity
from songstage.engine.look.lighting import Lighting
from songstage.engine.look.worlds import WORLDS
from songstage.engine.rng import Rng

QUICKEST_STEP, QUICKEST_ACCENT = 0.33, 0.48  # seconds; an accent goes there and back, so it counts double
FADE_IN, FADE_OUT = 1.5, 2.5
OWN_INTENSITY = 0.5  # leaves a song's tensions as its story has them


def direct(score: Score, identity: Identity, cards: Sequence[SceneCard], steering: Steering) -> Plan:
    return realise(outline_of(score, identity, cards, steering), identity, cards, steering)


def realise(outline: Outline, identity: Identity, cards: Sequence[SceneCard], steering: Steering) -> Plan:
    outline = steered(outline, identity, cards, steering)
    rng, director, pulse = direction_rng(identity), director_for(identity, outline.director), outline.pulse
    labels = [passage.label for passage in outline.passages]
    intensity = OWN_INTENSITY if outline.intensity is None else outline.intensity
    floor, span = _tension_range(intensity)
    liveliness = (
        CALM_LIVELINESS if steering.motion == "calm" else float(lerp(0.4, 1.0, ramp(0, 0.3, intensity)))
    )
    cues = [
        (section, ordinal, cue)
        for section, passage in enumerate(outline.passages)
        for ordinal, cue in enumerate(passage.cues)
    ]

    dress = partial(layered, identity=identity, cards={card.name: card for card in cards}, steering=steering)

    shots = []
    for (section, ordinal, cue), after in zip(cues, [*(cue for *_, cue in cues[1:]), None], strict=True):
        start, end = cue.start, after.start if after else pulse.duration
        place = outline.passages[section].place(rng)
        # Named by its place in the song's form, so a shot keeps its camera when the cuts move.
        shot_rng = place.fork(f"shot {section}.{ordinal}")
        seconds, tension = end - start, floor + span * cue.tension
        lighting = _lighting(identity, tension, cue.journey, shot_rng)
        haste = _haste(lighting, liveliness)
        beat_seconds = pulse.beat_seconds(start, end)
        shots.append(
            Shot(
                start=start,
                end=end,
                section=section,
                scene=cue.scene,
                size=cue.size,
                act=cue.act,
                state=cue.state,
                tension=tension,
                tension_rise=span * cue.rise,
                seed=shot_rng.seed,
                place=place.seed,
                visit=labels[:section].count(labels[section]) if steering.story else 0,
                framing=compose(
                    director,
                    cue.size,
                    lighting,
                    shot_rng,
                    seconds=seconds,
                    tension=tension,
                    liveliness=liveliness,
                    haste=haste,
                    act=cue.act,
                    home_side=rng.sign("home side"),
                    leaving=not after,
                ),
                lighting=lighting,
                beat_seconds=beat_seconds,
                metre=pulse.metre,
                steps_per_bar=_per_bar(QUICKEST_STEP, beat_seconds, pulse.metre),
                accents_per_bar=_per_bar(QUICKEST_ACCENT, beat_seconds, pulse.metre),
                impact=identity.impact,
                lands_drop=cue.drop,
                winds_up=bool(after and after.drop),
                liveliness=liveliness,
                haste=haste,
                fade_in=min(FADE_IN, seconds / 4) if start == 0 else 0,
                fade_out=0 if after else min(FADE_OUT, seconds / 3),
                **dress(cue.scene, cue.overlays, section, tension=tension, place=place),
            )
        )
    return Plan(director=director.name, climax=outline.climax, shots=tuple(shots))


def _tension_range(intensity: float) -> tuple[float, float]:
    """Where a story's tensions start, and how far they reach.

    Intensity lifts the quiet shots toward the climax and never the climax itself, which is as much as can be
    shown without flashing.
    """
    floor = 0.55 * float(ramp(OWN_INTENSITY, 1, intensity))
    return floor, float(lerp(0.5, 1.0, ramp(0, OWN_INTENSITY, intensity))) - floor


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
    return float(lerp(1.0, 0.6, ramp(0.2, 0.55, contrast)) * haste_at(liveliness))


def _per_bar(quickest: float, beat_seconds: float, metre: int) -> int:
    if not 0 < beat_seconds < quickest:
        return 0
    return 2 if metre % 2 == 0 and beat_seconds * metre / 2 >= quickest else 1
