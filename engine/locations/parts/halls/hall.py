"""What large interiors have in common: a clear middle, and the vantages and light that suit it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from songstage.engine.audio.signals import LEAD
from songstage.engine.direction.vantage import Vantage
from songstage.engine.easing import lerp, smoothstep
from songstage.engine.locations.parts.brightness import at_peak
from songstage.engine.locations.parts.lines import SIDES
from songstage.engine.locations.parts.rim_lights import rim_lights
from songstage.engine.locations.parts.varied_vantages import varied
from songstage.engine.locations.place import Part
from songstage.engine.locations.site import Colour, Site
from songstage.engine.modelling.lights import Lights, all_lights, lamps, spots
from songstage.engine.modelling.particles import Particles
from songstage.engine.modelling.scenery import Gobo
from songstage.engine.transforms import Matrices, placed, vectors

SUNLIGHT = np.array([1.0, 0.8, 0.5])
COOL_HUES = (0.08, 0.3, 1.0), (0.05, 0.7, 1.0), (0.12, 0.85, 0.62), (0.32, 0.2, 1.0), (0.55, 0.7, 1.0)
CHEST = np.array([0.0, 0.0, 1.2])  # of the lead
MARKS = vectors([[-1.0], [-2.2], [-3.2], [0.6]], [[1.7], [2.3], [1.0], [2.3]] * SIDES, 0).reshape(-1, 3)

VANTAGES = [  # low and near the axis, so that the hall's focus is behind the lead
    Vantage("wide", (7.8, -0.6, 0.5), (7.3, 0.8, 0.55), 0.42, (0.0, -0.55), 0.15),
    Vantage("wide", (5.0, -1.1, 0.22), (5.6, -0.3, 0.25), 0.52, (-0.2, -0.48), 0.15),  # from the floor
    Vantage("wide", (9.4, 0.9, 0.7), (9.2, -0.3, 0.7), 0.3, (0.2, -0.45), 0.3),
    Vantage("medium", (3.0, -0.5, 0.3), (3.0, 0.5, 0.35), 0.52, (0.0, -0.25), 0.15),
    Vantage("medium", (4.8, 0.7, 0.45), (5.0, -0.2, 0.5), 0.3, (0.25, -0.15), 0.7),
    Vantage("medium", (3.3, -1.2, 0.4), (3.6, -0.4, 0.4), 0.42, (-0.3, -0.15), 0.6),
    Vantage("close", (2.5, -0.6, 1.15), (2.6, 0.3, 1.2), 0.29, (-0.35, -0.25), 1.0),
    Vantage("close", (1.9, 0.7, 0.85), (2.1, 0.1, 0.9), 0.38, (0.25, -0.25), 0.9),
    Vantage("close", (1.9, -1.1, 1.3), (2.2, -0.5, 1.3), 0.32, (-0.35, -0.2), 1.0),
]

Moving = Callable[[float], Sequence[Part]]


@dataclass(frozen=True, eq=False, kw_only=True)
class Hall:
    """An interior whose focus is toward -x. It is clear from x = -4 to 10, within 2.5 m of the x axis."""

    parts: Sequence[Part]
    moving: Moving
    opening: ArrayLike  # the point through which the key light reaches the lead
    key_power: float = 1.0  # less where a low key would glare off the floor
    shafts: float = 0.01
    gobo: Gobo | None = None
    mirror: float = 0.15

    @property
    def key_angles(self) -> tuple[float, float]:
        """The key light's azimuth and elevation."""
        x, y, z = self.opening - CHEST
        return float(np.arctan2(y, x)), float(np.arctan2(z, np.hypot(x, y)))


def hall_vantages(site: Site) -> list[Vantage]:
    return varied(VANTAGES, site.rng, key_side(site))


def end_walls(half_length: float) -> Matrices:
    """The poses of a hall's two ends, which face the middle."""
    return placed(vectors(half_length * SIDES, 0, 0), heading=[0, np.pi])


def cool_hue(site: Site) -> Colour:
    """The palette's shade, or one of `COOL_HUES` where that is too warm to stand against firelight."""
    shade = at_peak(site.shade(0.6, 0.11))
    natural = np.array(site.rng.pick("cool hue", COOL_HUES))
    kept = smoothstep(0.5, 1, shade[2]) * lerp(0.55, 0.25, shade[:2].max() ** 2)
    return at_peak(lerp(natural, shade, 1 if site.wants("monochrome", "grey") else kept))


def key_hue(site: Site) -> Colour:
    """Moonlight or sunlight, tinted by the world's key."""
    world = at_peak(site.shot.lighting.key_colour)
    sunny = site.daylight > 0.3 or world[0] > world[2] + 0.15
    return at_peak(lerp(SUNLIGHT if sunny else lerp(cool_hue(site), 1, 0.2), world, 0.3))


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
    """A spot from the key's side, rims that brighten with the voice, and lit mist behind the lead."""
    sung = site.shot.liveliness * np.mean(site.rhythm.signals.voice(t - np.linspace(0, 0.6, 7)))
    side = key_side(site)
    rims = rim_lights((1 + 0.3 * sung) * np.array([rim, 0.7 * front])[::side])
    mist = lamps(
        (-6.2, 0, -0.9), at_peak(rim), 1.25, scatter=12, on_surfaces=False
    )  # sunk, to hide its source
    return all_lights([spots((2.8, 3.9 * side, 4.0), CHEST, front, 0.3, scatter=0), rims, mist])
