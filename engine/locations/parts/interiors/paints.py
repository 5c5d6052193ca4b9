"""The colour scheme of a studio set: three paints that go together, near the song's own hues."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.colour import LUMA_WEIGHTS
from songstage.engine.easing import lerp
from songstage.engine.locations.parts.brightness import at_peak
from songstage.engine.locations.site import Colour, Site
from songstage.engine.look.palette import short_way

CHALK = np.array([0.88, 0.84, 0.78])
SILVER = np.array([0.92, 0.92, 0.95])
GREEN = np.array([0.005, 0.3, 0.17])
GOLD = np.array([1.0, 0.7, 0.28])

# The OKLCH hue, the paint, and its dark form. Shifting a paint's hue freely gives mud and green screens.
PAINTS = {
    "pink": (0, (0.92, 0.27, 0.36), (0.2, 0.005, 0.07)),
    "tomato": (28, (0.85, 0.05, 0.03), (0.15, 0.003, 0.025)),
    "orange": (50, (0.95, 0.22, 0.025), (0.15, 0.004, 0.07)),
    "yellow": (88, (0.95, 0.56, 0.02), (0.17, 0.005, 0.08)),
    "mint": (165, (0.2, 0.68, 0.5), (0.003, 0.07, 0.09)),
    "teal": (195, (0.005, 0.36, 0.38), (0.002, 0.04, 0.09)),
    "sky": (235, (0.13, 0.5, 0.88), (0.005, 0.03, 0.22)),
    "cobalt": (265, (0.02, 0.07, 0.7), (0.006, 0.008, 0.15)),
    "lilac": (300, (0.42, 0.25, 0.85), (0.04, 0.006, 0.2)),
    "magenta": (345, (0.8, 0.03, 0.28), (0.1, 0.003, 0.1)),
}
TRIOS = [
    ("pink", "tomato", "teal"), ("yellow", "cobalt", "pink"), ("sky", "tomato", "yellow"),
    ("lilac", "orange", "cobalt"), ("mint", "magenta", "yellow"), ("teal", "orange", "pink"),
    ("cobalt", "pink", "orange"), ("magenta", "yellow", "lilac"), ("pink", "sky", "tomato"),
    ("lilac", "yellow", "teal"), ("orange", "sky", "magenta"), ("mint", "pink", "cobalt"),
]  # fmt: skip
# Which of the three goes to the wall, the bold pieces and the rest.
BLOCKING = {"opening": (0, 1, 2), "journey": (2, 0, 1), "climax": (1, 2, 0), "resolution": (0, 2, 1)}


@dataclass(frozen=True, eq=False)
class Scheme:
    wall: Colour
    bold: Colour
    second: Colour
    deep: Colour  # the wall's dark form
    behind: Colour  # (2, 3): the radiance at the foot and the top of the light box behind the lead

    def cycle(self, numbers: ArrayLike) -> Colour:
        colours = [self.bold, CHALK, self.second, self.wall, self.bold**1.6]
        return np.array(colours)[np.asarray(numbers, int) % 5]


def scheme_of(site: Site) -> Scheme:
    """The act decides which colour goes where."""
    trio = _trio(site)
    (wall, deep), (bold, _), (second, _) = (trio[it] for it in BLOCKING[site.shot.act])
    light = max(bold, second, key=LUMA_WEIGHTS.dot)
    top = 0.75 * at_peak(light) ** 1.3
    top *= min(0.36 / (LUMA_WEIGHTS @ top), 1) ** 0.5
    foot = lerp(top, np.array([1.1, 0.8, 0.45]), 0.3)
    return Scheme(wall, bold, second, deep, np.array([foot, top]))


def blend(start: Colour, end: Colour, share: ArrayLike) -> Colour:
    """A geometric mix, which stays saturated as thinned paint does."""
    return np.exp(lerp(np.log(start + 1e-3), np.log(end + 1e-3), share))


def _trio(site: Site) -> list[tuple[Colour, Colour]]:
    """Three paints with their dark forms. Named colours and stark palettes are used as they are."""
    palette = site.identity.palette
    if palette.named or (palette.strengths and max(palette.strengths[:2]) < 0.3):
        # Close hues are set apart by lightness.
        shade, light = (abs(short_way(palette.accent, hue)) < 60 for hue in (palette.shade, palette.light))
        named = (
            site.shade(0.36 if shade else 0.62, 0.22),
            site.light(0.82, 0 if light else 0.17),
            site.accent(0.66, 0.24),
        )
        # Grey would be dull, so it becomes charcoal or chalk.
        greys = np.full(3, 0.04), CHALK, CHALK
        paints = [it if np.ptp(it) > 0.2 * it.max() else grey for it, grey in zip(named, greys, strict=True)]
        return [(it, 0.2 * it.max() * at_peak(it) ** 3) for it in paints]

    def nearness(trio: tuple[str, ...]) -> float:
        hues = palette.accent, palette.shade, palette.light
        return float(
            np.exp(-sum(min(abs(short_way(hue, PAINTS[it][0])) for it in trio) for hue in hues) / 30)
        )

    chosen = site.rng.weighted("paints", {trio: nearness(trio) for trio in TRIOS})
    return [(np.array(PAINTS[it][1]), np.array(PAINTS[it][2])) for it in chosen]
