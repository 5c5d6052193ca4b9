"""A song's colours, materials and random draws for one motif or set piece."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from songstage.engine.locations.parts.brightness import at_peak
from songstage.engine.locations.parts.land.arrays import draws
from songstage.engine.locations.site import Colour
from songstage.engine.look.palette import Palette, short_way
from songstage.engine.modelling.material import Material
from songstage.engine.modelling.prop import Prop
from songstage.engine.rng import Rng
from songstage.engine.scenes.take import Take

GOLD, BRONZE = np.array([0.85, 0.52, 0.14]), np.array([0.6, 0.3, 0.13])
WARM_WHITE = np.array([1.0, 0.88, 0.66])
# Each row is a heat, the share of the hue's turn there, an OKLCH lightness and chroma, and a radiance.
HEATS = np.array(
    [
        (0, -0.6, 0.45, 0.2, 0.05),
        (0.22, -0.3, 0.55, 0.22, 0.26),
        (0.45, 0, 0.68, 0.22, 0.8),
        (0.72, 0.7, 0.84, 0.17, 1.25),
        (1, 1, 0.97, 0.05, 1.9),
    ]
)
YELLOW, HUE_TURN = 90, 42  # degrees
LUMINOUS_ALBEDO = 0.22  # low, so that a lamp nearby does not wash out what glows

Model = Callable[[float], list[Prop]]  # a motif at a time in seconds, within about one unit of the origin


@dataclass(frozen=True)
class Style:
    """The same in every shot of a film, so that a thing is the same at each return."""

    rng: Rng
    palette: Palette
    inked: bool = False  # whether a medium redraws it, which loses what is small, pale or see-through

    @staticmethod
    def of(take: Take, name: str) -> "Style":
        identity = take.identity
        return Style(
            Rng(identity.seed).fork(f"story {name}"), identity.palette, bool(take.shot.lighting.medium)
        )

    @cached_property
    def metal(self) -> Material:
        """It glows a little, so that it shows where it has nothing to reflect."""
        colour = self.rng.pick("metal", (GOLD, GOLD, BRONZE))
        return Material(colour, roughness=0.32, metal=0.85, glow=0.035)

    def heat(self, share: Any) -> Any:
        """Colours (..., 3) that run as a flame's do: dark at 0, the accent at 0.45, and bright white at 1."""
        if self.inked:  # all but the hottest stays near the accent, which has an ink of its own
            share = np.interp(share, (0, 0.45, 0.88, 1), (0, 0.42, 0.55, 1))
        return np.stack([np.interp(share, HEATS[:, 0], channel) for channel in self._heats.T], axis=-1)

    def draws(self, name: str, shape: int | tuple[int, ...], low: Any = 0.0, high: Any = 1.0) -> Any:
        return draws(self.rng, name, shape, low, high)

    @cached_property
    def _heats(self) -> Colour:
        """The hue turns toward yellow as it heats, unless the user named it."""
        palette = self.palette
        turn = np.clip(short_way(palette.accent, YELLOW), -HUE_TURN, HUE_TURN) * (0.3 if palette.named else 1)
        return np.array(
            [
                at_peak(
                    palette.model_copy(update={"accent": (palette.accent + warmer * turn) % 360}).accent_tone(
                        lightness, chroma
                    ),
                    peak,
                )
                for _, warmer, lightness, chroma, peak in HEATS
            ]
        )


def luminous(glow: float, roughness: float = 0.5, **changes: Any) -> Material:
    """A surface that shines in its tints at a radiance of `glow`, and is also shaded."""
    return Material(np.full(3, LUMINOUS_ALBEDO), roughness, glow=glow / LUMINOUS_ALBEDO, **changes)
