"""Plans a song's shots: outlines it, applies the user's steering, and adds cameras and lighting."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from songstage.engine.audio.score import Score
from songstage.engine.direction.actions import DANCE
from songstage.engine.direction.calming import CALM_LIVELINESS, haste_at
from songstage.engine.direction.card import LocationCard, SceneCard
from songstage.engine.direction.directors import director_for
from songstage.engine.direction.drafting import outline_of
from songstage.engine.direction.framing import compose
from songstage.engine.direction.layering import layered
from songstage.engine.direction.moves import MOVES
from songstage.engine.direction.outline import Cue, Outline, direction_rng, steered
from songstage.engine.direction.shot import Plan, Shot
from songstage.engine.direction.steering import Steering
from songstage.engine.direction.stories import STORIES
from songstage.engine.direction.telling import logline
from songstage.engine.easing import lerp, ramp
from songstage.engine.look.identity import Identity
from songstage.engine.look.lighting import Lighting
from songstage.engine.look.palette import Palette
from songstage.engine.look.scenery import under
from songstage.engine.look.worlds import WORLDS
from songstage.engine.rng import Rng

QUICKEST_STEP, QUICKEST_ACCENT = 0.33, 0.48  # seconds; an accent rises and falls, so it must be slower
FADE_IN, FADE_OUT = 1.5, 2.5  # seconds
MEDIUM_HASTE = 0.55  # a medium stretches every picture from its darkest ink to its lightest
NEUTRAL_INTENSITY = 0.5  # leaves the story's tensions unchanged


def direct(
    score: Score,
    identity: Identity,
    cards: Sequence[SceneCard],
    steering: Steering,
    locations: Sequence[LocationCard] = (),
) -> Plan:
    """Plan every shot of a song, choosing its scenes from `cards`."""
    outline = outline_of(score, identity, cards, steering, locations)
    return plan_from_outline(outline, identity, cards, steering, locations)


def plan_from_outline(
    outline: Outline,
    identity: Identity,
    cards: Sequence[SceneCard],
    steering: Steering,
    locations: Sequence[LocationCard] = (),
) -> Plan:
    """Steer an outline, and resolve each of its cues into a shot."""
    outline = steered(outline, identity, cards, steering, locations)
    rng, director, pulse = direction_rng(identity), director_for(identity, outline.director), outline.pulse
    labels = [passage.label for passage in outline.passages]
    intensity = NEUTRAL_INTENSITY if outline.intensity is None else outline.intensity
    floor, span = _tension_range(intensity)
    calm = steering.motion == "calm"
    liveliness = CALM_LIVELINESS if calm else float(lerp(0.4, 1.0, ramp(0, 0.3, intensity)))
    cues = [(section, cue) for section, passage in enumerate(outline.passages) for cue in passage.cues]
    by_name = {card.name: card for card in cards}
    layers_of = partial(layered, identity=identity, cards=by_name, steering=steering)

    shots = []
    for (section, cue), after in zip(cues, [*(cue for *_, cue in cues[1:]), None], strict=True):
        start, end = cue.start, after.start if after else pulse.duration
        place = outline.passages[section].place(rng, cue.lock)
        shot_rng = place.fork(f"shot {cue.id} {cue.reroll}")
        if cue.staging.episode and cue.location:  # which may run on into the next section
            place = rng.fork(f"episode {cue.staging.episode}")
        layers = layers_of(cue.scene, cue.overlays, section, tension=floor + span * cue.tension, place=place)
        cards_shown = [by_name[name] for name in (cue.scene, *(it.scene for it in layers["layers"]))]
        seconds, tension = end - start, floor + span * cue.tension
        palette = identity.palette_at(cue.journey, cue.location)
        lighting = _lighting(identity, palette, cue.location, tension, shot_rng)
        haste = _haste(lighting, liveliness)
        beat_seconds = pulse.beat_seconds(start, end)
        shots.append(
            Shot(
                id=cue.id,
                start=start,
                end=end,
                section=section,
                scene=cue.scene,
                location=cue.location,
                size=cue.size,
                transition=cue.transition,
                **_acted(cue, cards_shown),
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
                    keeps_side=bool(cue.staging.episode) or cue.move == "locked",
                    leaving=not after,
                ).model_copy(update={"nudge": cue.nudge}),
                lighting=lighting,
                journey=cue.journey,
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
                **layers,
            )
        )
    line = logline(STORIES[outline.story], shots) if outline.story else ""
    story = outline.story * bool(line)
    return Plan(director=director.name, story=story, logline=line, climax=outline.climax, shots=tuple(shots))


def _acted(cue: Cue, cards: Sequence[SceneCard]) -> dict[str, Any]:
    """Return a shot's move, action, staging and `lead`. Outside a location, its scene decides them."""
    if cue.location:
        own = {"move": cue.move, "action": cue.action, "staging": cue.staging}
        return own | {"lead": MOVES[cue.move].shows_lead}
    move, action = ("following", "fly") if cards[0].family == "travel" else ("orbit", DANCE)
    return {"move": move, "action": action, "lead": any("protagonist" in card.roles for card in cards)}


def moved(shot: Shot, identity: Identity, scene: str, location: str | None = None) -> Shot:
    """Return `Shot.showing`, lit as the plan would light it there."""
    if location == shot.location:
        return shot.showing(scene, location)
    palette = identity.palette_at(shot.journey, location)
    lighting = _lighting(identity, palette, location, shot.tension, Rng(shot.seed))
    return shot.showing(scene, location).model_copy(update={"lighting": lighting})


def _tension_range(intensity: float) -> tuple[float, float]:
    """Return the offset and the scale that map the story's tensions to the shots'.

    A high intensity raises only the quiet shots, because a stronger climax would flash.
    """
    floor = 0.55 * float(ramp(NEUTRAL_INTENSITY, 1, intensity))
    return floor, float(lerp(0.5, 1.0, ramp(0, NEUTRAL_INTENSITY, intensity))) - floor


def _lighting(
    identity: Identity, palette: Palette, location: str | None, tension: float, rng: Rng
) -> Lighting:
    """Return the world's lighting for a shot, with fog that thins as the tension rises."""
    world = WORLDS[identity.world]
    lighting = (world.light_for_location if location else world.light)(palette, tension)
    lighting = under(lighting, identity.ground, identity.weather)
    weather = {
        "skyline": identity.skyline,
        "fog_density": lighting.fog_density * lerp(1.5, 0.8, tension),
        "cloud_cover": max(0, lighting.cloud_cover + rng.uniform("clouds", -0.05, 0.05)),
    }
    return Lighting(**lighting.model_dump() | weather)


def _haste(lighting: Lighting, liveliness: float) -> float:
    """Return the factor on every speed. It is lower in high contrast, where moving bodies would flicker."""
    contrast = max(float(np.mean(lighting.horizon_colour)), float(np.mean(lighting.body_colour)))
    slowing = MEDIUM_HASTE if lighting.medium else lerp(1.0, 0.6, ramp(0.2, 0.55, contrast))
    return float(slowing * haste_at(liveliness))


def _per_bar(quickest: float, beat_seconds: float, metre: int) -> int:
    """Return how many events a bar holds if they are `quickest` seconds apart. 0 means one on every beat."""
    if not 0 < beat_seconds < quickest:
        return 0
    return 2 if metre % 2 == 0 and beat_seconds * metre / 2 >= quickest else 1
