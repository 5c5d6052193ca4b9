"""An artist's own colours: finding them in a picture, and giving each its part in a palette."""

import cmath
import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from songstage.engine.easing import lerp, ramp
from songstage.engine.look.palette import Palette, redness, short_way, yellowness

if TYPE_CHECKING:
    from coloraide import Color  # slow to import, and most processes only read a palette

GREY = 0.02  # the chroma under which a hue is an accident of scanning or of compression
FULL_CHROMA = 0.13  # what the worlds were lit for
STRONGEST = 1.3
FAMILY = 22  # degrees either side of a hue that count as the same colour
LEAST_AREA = 0.004  # of a picture, for a colour to be more than a speck
BLUE, AMBER = 265, 75  # where shadows and sunlight lean


class Swatch(NamedTuple):
    """In OKLCH."""

    lightness: float
    chroma: float
    hue: float
    area: float = 1.0

    @classmethod
    def of(cls, colour: "Color", area: float = 1.0) -> "Swatch":
        lightness, chroma, hue = colour.convert("oklch").coords(nans=False)
        return cls(lightness, chroma, hue, area)

    @property
    def strength(self) -> float:
        """A navy has little chroma only because it is dark, and a pastel because it is pale."""
        room = lerp(0.55, 1.0, min(ramp(0.2, 0.55, self.lightness), ramp(1.0, 0.75, self.lightness)))
        return min(STRONGEST, float(self.chroma / (FULL_CHROMA * room)) ** 0.8) if self.chroma > 0.01 else 0.0

    def css(self) -> str:
        from coloraide import Color

        return Color("oklch", self[:3]).convert("srgb").to_string(hex=True)


def palette_from(colours: Sequence[str]) -> Palette:
    """The darker of the first two CSS colours is the shade, the other the light, and a third the accent."""
    from coloraide import Color

    swatches = [Swatch.of(Color(colour)) for colour in colours]
    # A yellow is the light even beside a paler colour, since it has no dark form.
    first_two = sorted(swatches[:2], key=lambda it: it.lightness + 0.3 * yellowness(it.hue) * it.strength)
    shade, light = first_two[0], first_two[-1]
    accent = next((it for it in (*swatches[2:], light, shade) if it.strength > 0.3), swatches[-1])
    # A world lit green looks ill. If the accent shows that colour anyway, the light takes after the shade.
    sickly = float(ramp(35, 20, abs(short_way(light.hue, 145))))
    if sickly > 0.5 and accent is light and shade.strength and abs(short_way(shade.hue, light.hue)) > 70:
        light, sickly = shade._replace(hue=_leaning(shade.hue, light.hue, 20)), 0
    # A colour beside black or grey is meant to stand out from it, and not to flood it.
    flooding = 0.6 + 0.5 * redness(light.hue) + shade.strength
    light_strength = min(light.strength, lerp(1.1, 0.5, sickly), flooding)
    # One hue alone is flat, so its shadows cool a little and its light warms.
    apart = 10 * float(ramp(25, 0, abs(short_way(shade.hue, light.hue))))
    shade_hue, light_hue = _leaning(shade.hue, BLUE, apart), _leaning(light.hue, AMBER, apart)
    # Spread over a sky, lemon reads as olive, and gold as yellow.
    shade_hue = _leaning(shade_hue, 50, 45 * yellowness(shade.hue) * (shade.hue < 120))
    light_hue = _leaning(light_hue, 88, 20 * yellowness(light.hue) * (light.hue < 120))
    return Palette(
        shade=shade_hue,
        light=light_hue,
        accent=accent.hue,
        saturation=1,
        far_shade=_leaning(shade_hue, BLUE, 10),
        far_light=_leaning(light_hue, shade_hue, 14),
        strengths=(shade.strength * (1 - 0.85 * yellowness(shade.hue)), light_strength, accent.strength),
    )


def colours_of(pixels: NDArray[np.uint8]) -> tuple[str, ...]:
    """Up to three CSS colours for `palette_from` that stand for sRGB `pixels`, shaped (pixel, RGBA)."""
    families = _families(_swatches(pixels))
    coloured = sum(family.area for family in families)
    if not families:
        return ("#808080",)
    main, *others = families
    # The eye goes to what is vivid, however little of it there is.
    vivid = max(others or families, key=lambda it: it.chroma * it.area**0.15)
    if coloured < 0.08:
        return "#000000", "#ffffff", main.css()
    if coloured < 0.35:
        return "#000000", main.css(), vivid.css()
    second = next((it for it in others if it.area > 0.08), main)
    return main.css(), second.css(), vivid.css()


def _leaning(hue: float, toward: float, most: float) -> float:
    return (hue + float(np.clip(short_way(hue, toward), -most, most))) % 360


def _swatches(pixels: NDArray[np.uint8]) -> list[Swatch]:
    """The mean of each cell of a coarse colour cube. What is transparent does not count."""
    from coloraide import Color

    rgb, opacity = pixels[:, :3] / 255, pixels[:, 3] / 255
    cells = (pixels[:, :3] >> 4).astype(int) @ (256, 16, 1)
    areas = np.bincount(cells, opacity)
    sums = np.array([np.bincount(cells, opacity * channel) for channel in rgb.T]).T
    return [
        Swatch.of(Color("srgb", (sums[cell] / areas[cell]).tolist()), float(areas[cell] / areas.sum()))
        for cell in np.flatnonzero(areas)
    ]


def _families(swatches: list[Swatch]) -> list[Swatch]:
    """Swatches gathered by hue, the most telling first."""
    left = np.array([swatch for swatch in swatches if swatch.chroma > GREY]).reshape(-1, 4)
    families = []
    while len(left):
        lightness, chroma, hue, area = left.T
        distance = np.abs((hue - np.arange(0, 360, 3)[:, None] + 180) % 360 - 180)
        peak = distance[((1 - distance / FAMILY).clip(0) @ (area * np.sqrt(chroma))).argmax()]
        # A family is remembered by its purer members.
        weights, taken = area * chroma * (peak < FAMILY), peak < 1.6 * FAMILY
        angle = math.degrees(cmath.phase(weights @ np.exp(1j * np.radians(hue)))) % 360
        means = (float(np.average(values, weights=weights)) for values in (lightness, chroma))
        families.append(Swatch(next(means), next(means), angle, float(area[taken].sum())))
        left = left[~taken]
    return [family for family in families if family.area > LEAST_AREA]
