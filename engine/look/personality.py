"""A song's personality: a few traits that bias every later choice."""

from collections.abc import Mapping
from typing import Any

from songstage.engine.audio.score import Summary
from songstage.engine.easing import ramp
from songstage.engine.rng import Rng
from songstage.engine.spec import Real, Spec

SEED_SPREAD = 0.18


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

    def traits(self) -> dict[str, Any]:
        """Return every trait by name, including the temperament's."""
        return self.model_dump() | self.temperament.model_dump()


def personality_of(summary: Summary, rng: Rng) -> Personality:
    """Draw each trait within `SEED_SPREAD` of a centre that the audio sets."""
    fast = float(ramp(70, 160, summary.tempo))
    compressed = 1 - summary.dynamic_range

    def trait(name: str, centre: float) -> float:
        return rng.around(name, centre, SEED_SPREAD)

    bright = 0.5 + 0.4 * (summary.brightness - summary.noisiness) + 0.3 * (0.5 - compressed)
    return Personality(
        angular=trait("angular", 0.65 * summary.noisiness + 0.35 * fast),
        intricate=trait("intricate", 0.5 * summary.brightness + 0.5 * summary.busyness),
        solid=trait("solid", 0.8 * compressed + 0.2 * summary.loudness),
        radiant=trait("radiant", bright),
        temperament=Temperament(
            pace=trait("pace", 0.4 * fast + 0.3 * summary.busyness + 0.3 * summary.noisiness),
            steadiness=trait("steadiness", 0.6 * compressed + 0.4 * (1 - summary.noisiness)),
        ),
    )


def affinity(personality: Personality, wanted: Mapping[Any, float]) -> float:
    """Return a Gaussian weight, 0 to 1, of the distance from the personality to the `wanted` traits."""
    traits = personality.traits()
    return float(2.0 ** (-12 * sum((traits[name] - value) ** 2 for name, value in wanted.items())))
