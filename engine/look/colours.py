"""The user's colours: extracts them from a picture, and builds a palette from them."""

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

GREY = 0.02  # below this chroma, a hue is only noise from scanning or compression
FULL_CHROMA = 0.13  # the chroma that the worlds are tuned for, which is strength 1
STRONGEST = 1.3
FAMILY = 22  # degrees either side of a hue that count as the same colour
LEAST_AREA = 0.004  # a colour that covers a smaller share of a picture is ignored
BLUE, AMBER = 265, 75  # the hues that shadows and sunlight shift toward


class Swatch(NamedTuple):
    """An OKLCH colour, and the share of a picture that it covers."""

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
        """Its chroma against what is usual at its lightness, so that navy and pastels count as colourful."""
        room = lerp(0.55, 1.0, min(ramp(0.2, 0.55, self.lightness), ramp(1.0, 0.75, self.lightness)))
        return min(STRONGEST, float(self.chroma / (FULL_CHROMA * room)) ** 0.8) if self.chroma > 0.01 else 0.0

    def css(self) -> str:
        from coloraide import Color

        return Color("oklch", self[:3]).convert("srgb").to_string(hex=True)


def palette_from(colours: Sequence[str]) -> Palette:
    """Build a palette from CSS colours. The darker of the first two is the shade, and a third the accent."""
    from coloraide import Color

    swatches = [Swatch.of(Color(colour)) for colour in colours]
    # Yellow has no dark form, so it becomes the light even beside a paler colour.
    first_two = sorted(swatches[:2], key=lambda it: it.lightness + 0.3 * yellowness(it.hue) * it.strength)
    shade, light = first_two[0], first_two[-1]
    accent = next((it for it in (*swatches[2:], light, shade) if it.strength > 0.3), swatches[-1])
    # Green light looks sickly. If the accent shows the green anyway, the light takes the shade's hue.
    sickly = float(ramp(35, 20, abs(short_way(light.hue, 145))))
    if sickly > 0.5 and accent is light and shade.strength and abs(short_way(shade.hue, light.hue)) > 70:
        light, sickly = shade._replace(hue=_shifted(shade.hue, light.hue, 20)), 0
    # A colour paired with black or grey should stand out from it, so its strength is capped.
    cap = 0.6 + 0.5 * redness(light.hue) + shade.strength
    light_strength = min(light.strength, lerp(1.1, 0.5, sickly), cap)
    # A single hue looks flat, so its shadows are made a little cooler and its light warmer.
    apart = 10 * float(ramp(25, 0, abs(short_way(shade.hue, light.hue))))
    shade_hue, light_hue = _shifted(shade.hue, BLUE, apart), _shifted(light.hue, AMBER, apart)
    # Over a whole sky, lemon looks olive and gold looks yellow, so yellows shift toward orange.
    shade_hue = _shifted(shade_hue, 50, 45 * yellowness(shade.hue) * (shade.hue < 120))
    light_hue = _shifted(light_hue, 88, 20 * yellowness(light.hue) * (light.hue < 120))
    return Palette(
        shade=shade_hue,
        light=light_hue,
        accent=accent.hue,
        saturation=1,
        far_shade=_shifted(shade_hue, BLUE, 10),
        far_light=_shifted(light_hue, shade_hue, 14),
        strengths=(shade.strength * (1 - 0.85 * yellowness(shade.hue)), light_strength, accent.strength),
    )


def colours_of(pixels: NDArray[np.uint8]) -> tuple[str, ...]:
    """Return up to three CSS colours, for `palette_from`, that represent sRGB `pixels` (pixel, RGBA)."""
    families = _families(_swatches(pixels))
    coloured = sum(family.area for family in families)
    if not families:
        return ("#808080",)
    main, *others = families
    # The accent is the most vivid colour, almost regardless of its area.
    vivid = max(others or families, key=lambda it: it.chroma * it.area**0.15)
    if coloured < 0.08:
        return "#000000", "#ffffff", main.css()
    if coloured < 0.35:
        return "#000000", main.css(), vivid.css()
    second = next((it for it in others if it.area > 0.08), main)
    return main.css(), second.css(), vivid.css()


def _shifted(hue: float, toward: float, most: float) -> float:
    """Return `hue` moved toward another hue by at most `most` degrees."""
    return (hue + float(np.clip(short_way(hue, toward), -most, most))) % 360


def _swatches(pixels: NDArray[np.uint8]) -> list[Swatch]:
    """Return the mean colour of each cell of a 16x16x16 RGB histogram that is weighted by opacity."""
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
    """Cluster the swatches by hue, greedily, taking the highest peak of the hue histogram first."""
    left = np.array([swatch for swatch in swatches if swatch.chroma > GREY]).reshape(-1, 4)
    families = []
    while len(left):
        lightness, chroma, hue, area = left.T
        distance = np.abs((hue - np.arange(0, 360, 3)[:, None] + 180) % 360 - 180)
        peak = distance[((1 - distance / FAMILY).clip(0) @ (area * np.sqrt(chroma))).argmax()]
        # The more saturated members weigh more in a family's mean colour.
        weights, taken = area * chroma * (peak < FAMILY), peak < 1.6 * FAMILY
        angle = math.degrees(cmath.phase(weights @ np.exp(1j * np.radians(hue)))) % 360
        means = [float(np.average(values, weights=weights)) for values in (lightness, chroma)]
        families.append(Swatch(means[0], means[1], angle, float(area[taken].sum())))
        left = left[~taken]
    return [family for family in families if family.area > LEAST_AREA]
