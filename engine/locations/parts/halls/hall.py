"""What large interiors have in common: a clear middle, and the vantages and light that suit it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from songstage.engine.audio.signals import LEAD
from songstage.engine.easing import lerp, smoothstep
from songstage.engine.locations.place import Part, Vantage
from songstage.engine.locations.site import Colour, Site
from songstage.engine.modelling.lights import Lights, all_lights, lamps, spots
from songstage.engine.modelling.particles import Particles
from songstage.engine.modelling.scenery import Gobo
from songstage.engine.transforms import Matrices, placed, vectors

SIDES = np.array([-1.0, 1.0])
SUNLIGHT = np.array([1.0, 0.8, 0.5])
CHEST = np.array([0.0, 0.0, 1.2])  # of the lead
MARKS = vectors([[-1.0], [-2.2], [-3.2], [0.6]], [[1.7], [2.3], [1.0], [2.3]] * SIDES, 0).reshape(-1, 3)

FROM_BEHIND = Vantage("medium", (-3.4, -0.6, 0.55), (-3.4, 0.6, 0.6), 0.5, (0.1, -0.5), 0.3)

Moving = Callable[[float], Sequence[Part]]


@dataclass(frozen=True, eq=False, kw_only=True)
class Hall:
    """An interior whose focus is toward -x. It is clear from x = -4 to 10, within 2.5 m of the x axis."""

    parts: Sequence[Part]
    moving: Moving
    opening: ArrayLike  # the point through which the key light reaches the lead
    vantages: Sequence[Vantage] = ()  # its own, besides those of `hall_vantages`
    key_power: float = 1.0  # less where a low key would glare off the floor
    shafts: float = 0.01
    gobo: Gobo | None = None
    mirror: float = 0.15

    @property
    def key_angles(self) -> tuple[float, float]:
        """The key light's azimuth and elevation."""
        x, y, z = self.opening - CHEST
        return float(np.arctan2(y, x)), float(np.arctan2(z, np.hypot(x, y)))


def end_walls(half_length: float) -> Matrices:
    """The poses of a hall's two ends, which face the middle."""
    return placed(vectors(half_length * SIDES, 0, 0), heading=[0, np.pi])


def hue(colour: ArrayLike) -> Colour:
    """The colour with its brightest channel at 1."""
    return np.asarray(colour) / max(float(np.max(colour)), 1e-6)


def cool_hue(site: Site) -> Colour:
    """The palette's shade, or blue or teal where that is too warm to stand against firelight."""
    shade = hue(site.shade(0.6, 0.11))
    natural = lerp(np.array([0.1, 0.36, 1.0]), np.array([0.08, 0.62, 1.0]), shade[1] ** 2)
    kept = smoothstep(0.5, 1, shade[2]) * lerp(0.55, 0.25, shade[:2].max() ** 2)
    return hue(lerp(natural, shade, 1 if site.wants("monochrome", "grey") else kept))


def key_hue(site: Site) -> Colour:
    """Moonlight or sunlight, tinted by the world's key."""
    world = hue(site.shot.lighting.key_colour)
    sunny = site.daylight > 0.3 or world[0] > world[2] + 0.15
    return hue(lerp(SUNLIGHT if sunny else lerp(cool_hue(site), 1, 0.2), world, 0.3))


def sky_colour(site: Site) -> Colour:
    """The radiance of a window."""
    return lerp(0.6, 1.2, site.daylight**2) * lerp(cool_hue(site), 1, lerp(0.03, 0.28, site.daylight**2))


def key_side(site: Site) -> int:
    """The sign of y on the side that the key light comes from."""
    return site.rng.sign("key side")


def dust(key: Colour) -> Particles:
    """Motes that show where the key light reaches them."""
    return Particles(450, (-12, -5, 0), (8, 5, 8), 4 * key, 0.007, (0.05, 0.02, 0.03), in_key=0.95)


def lead_note(site: Site, t: float, count: int) -> NDArray[np.float64]:
    """A strength for each of `count` lamps, of which the lead's pitch lights one."""
    rhythm = site.rhythm
    return rhythm.held(LEAD, t) * (np.arange(count) == round(float(rhythm.signals.pitch(LEAD, t))) % count)


def lead_lights(site: Site, t: float, front: Colour, rim: Colour) -> Lights:
    """A spot from the key's side, a rim that brightens with the voice, and lit mist behind the lead."""
    sung = site.shot.liveliness * np.mean(site.rhythm.signals.voice(t - np.linspace(0, 0.6, 7)))
    at = np.array([(4.0, 3.2, 3.8), (-2.6, -2.8, 3.4)]) * (1, key_side(site), 1)
    mist = lamps((-4.6, 0, -0.9), hue(rim), 1.25, scatter=13, on_surfaces=False)  # sunk, to hide its source
    return all_lights([spots(at, CHEST, [front, rim * (1 + 0.7 * sung)], 0.38, scatter=0), mist])


def hall_vantages(site: Site) -> list[Vantage]:
    """Lines through a hall's clear middle. Each song has its own distances, heights and side."""
    rng, side = site.rng.fork("vantages"), key_side(site)
    plain = [
        Vantage("wide", (8.2, -0.9, 0.55), (7.7, 0.9, 0.65), 0.48, (0.0, -0.66)),
        Vantage("wide", (6.0, -2.2, 1.0), (7.2, -1.4, 1.3), 0.5, (-0.22, -0.62)),
        Vantage("wide", (7.0, 1.7, 3.3), (7.6, 0.4, 2.8), 0.48, (0.12, -0.68)),
        Vantage("medium", (3.1, -0.7, 0.4), (3.1, 0.7, 0.45), 0.54, (0.0, -0.5), 0.15),
        Vantage("medium", (3.7, -1.5, 0.8), (4.0, -0.4, 0.9), 0.4, (-0.25, -0.4), 0.35),
        Vantage("medium", (5.8, 1.3, 0.7), (6.0, 0.1, 0.8), 0.27, (0.25, -0.4), 0.6),
        Vantage("close", (2.5, -0.8, 1.0), (2.6, 0.3, 1.1), 0.29, (-0.4, -0.35), 1.0),
        Vantage("close", (1.9, 1.1, 0.7), (2.2, 0.1, 0.8), 0.37, (0.35, -0.35), 1.0),
    ]
    varied = []
    for index, it in enumerate(plain):
        further = rng.uniform(f"distance {index}", 0.88, 1.08)
        scale = np.array([further, side, rng.uniform(f"height {index}", 0.9, 1.15)])
        aside = rng.uniform(f"aside {index}", -1, 1) * (
            it.anchor[0] == 0
        )  # a view down the axis is not centred
        start, end = scale * np.array([it.start, it.end]) + (0, 0.12 * aside * np.asarray(it.start)[0], 0)
        anchor = side * it.anchor[0] + 0.15 * aside, it.anchor[1]
        varied.append(Vantage(it.size, start, end, it.lens / further, anchor, it.aperture))
    return varied
