"""A song's personality: a few traits that bias every later choice."""

from collections.abc import Mapping
from typing import Any

from songstage.engine.audio.score import Summary
from songstage.engine.easing import lerp, ramp
from songstage.engine.look.theme import NO_THEME, Theme
from songstage.engine.rng import Rng
from songstage.engine.spec import Real, Spec

SEED_SPREAD = 0.18
GENRE_SPREAD = 0.07  # another seed should not give another genre
GENRE_TRAITS = ("mood", "electronic", "harshness", "swing", "space")
THEME_PULL = 0.8  # the share of the way from what is heard to what the description asks for


class Temperament(Spec):
    """How the camera behaves."""

    pace: Real  # lingering to restless
    steadiness: Real  # hand-held to tripod


class Personality(Spec):
    angular: Real
    intricate: Real
    solid: Real
    radiant: Real  # night to day
    temperament: Temperament
    # The defaults are for kept films that were stored without these.
    mood: Real = 0.5  # dark to bright
    electronic: Real = 0.5  # acoustic to electronic
    harshness: Real = 0.5  # soft to harsh
    swing: Real = 0.0  # straight to swung
    space: Real = 0.5  # intimate to vast

    def traits(self) -> dict[str, Any]:
        """Return every trait by name, including the temperament's."""
        return self.model_dump() | self.temperament.model_dump()


def personality_of(summary: Summary, rng: Rng, theme: Theme = NO_THEME) -> Personality:
    """Draw each trait near a centre that the audio sets, and that the theme pulls toward its own."""
    fast = float(ramp(70, 160, summary.tempo))
    compressed = 1 - summary.dynamic_range

    def trait(name: str, centre: float) -> float:
        centre = lerp(centre, theme.traits.get(name, centre), THEME_PULL)
        return rng.around(name, centre, GENRE_SPREAD if name in GENRE_TRAITS else SEED_SPREAD)

    bright = 0.5 + 0.4 * (summary.brightness - summary.noisiness) + 0.3 * (0.5 - compressed)
    return Personality(
        angular=trait("angular", 0.65 * summary.noisiness + 0.35 * fast),
        intricate=trait("intricate", 0.5 * summary.brightness + 0.5 * summary.busyness),
        solid=trait("solid", 0.8 * compressed + 0.2 * summary.loudness),
        radiant=trait("radiant", bright + 0.4 * (summary.mood - 0.5)),
        **{name: trait(name, getattr(summary, name)) for name in GENRE_TRAITS},
        temperament=Temperament(
            pace=trait("pace", 0.4 * fast + 0.3 * summary.busyness + 0.3 * summary.noisiness),
            steadiness=trait("steadiness", 0.6 * compressed + 0.4 * (1 - summary.noisiness)),
        ),
    )


def affinity(personality: Personality, wanted: Mapping[Any, float]) -> float:
    """Return a Gaussian weight, 0 to 1, of the distance from the personality to the `wanted` traits."""
    traits = personality.traits()
    return float(2.0 ** (-12 * sum((traits[name] - value) ** 2 for name, value in wanted.items())))


def split_affinity(personality: Personality, wanted: Mapping[Any, float]) -> tuple[float, float]:
    """Return the affinity for the `wanted` traits of form and motion, and that for the traits of genre."""
    genre = {name: value for name, value in wanted.items() if name in GENRE_TRAITS}
    form = {name: value for name, value in wanted.items() if name not in genre}
    return affinity(personality, form), affinity(personality, genre)
