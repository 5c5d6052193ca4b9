"""What every part of the city shares: its colours, ground, air, cameras and the light on the lead."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.easing import lerp
from songstage.engine.locations.parts.interiors.group import Group, animated
from songstage.engine.locations.parts.land.low_sun import LowSun
from songstage.engine.locations.parts.urban.finishes import WARM, by_day, finished, painted
from songstage.engine.locations.parts.varied_vantages import varied
from songstage.engine.locations.parts.venues.club_views import MARKS
from songstage.engine.locations.parts.venues.show import WHITE, Gels, coloured_rims, follow_spot
from songstage.engine.locations.place import Part, Place, Vantage
from songstage.engine.locations.site import Colour, Site
from songstage.engine.modelling import shapes
from songstage.engine.modelling.material import Material
from songstage.engine.modelling.particles import Particles
from songstage.engine.modelling.scenery import Illumination
from songstage.engine.transforms import placed, vectors

GASES = np.array([(0.02, 0.65, 1.0), (1.0, 0.03, 0.35), (0.06, 0.2, 1.0)])
VANTAGES = (  # all in the lane along x that every kind leaves clear
    Vantage("wide", (7.4, -0.5, 0.8), (6.2, 0.4, 0.8), 0.42, (0, -0.45), 0.1),
    Vantage("wide", (5.2, -1.3, 0.25), (5.6, -0.3, 0.3), 0.52, (0.2, -0.45), 0.1),  # from the floor
    Vantage("wide", (5.6, 2.3, 1.0), (6.2, 1.3, 1.0), 0.45, (-0.25, -0.35), 0.15),
    Vantage("wide", (5.2, -2.6, 1.5), (6.0, -1.9, 1.5), 0.45, (0.25, -0.3), 0.15),
    Vantage("medium", (2.9, -0.6, 0.35), (2.9, 0.5, 0.35), 0.56, (0.1, -0.2), 0.3),
    Vantage("medium", (5.5, -0.6, 1.1), (5.5, 0.6, 1.1), 0.28, (-0.2, 0), 0.6),
    Vantage("medium", (2.9, 2.2, 0.8), (3.4, 1.4, 0.8), 0.42, (0.3, -0.05), 0.6),
    Vantage("medium", (1.7, -2.8, 1.2), (2.6, -2.4, 1.2), 0.46, (-0.3, -0.05), 0.6),
    Vantage("close", (2.5, -0.6, 1.3), (2.6, 0.4, 1.3), 0.31, (0.3, -0.2), 1.0),
    Vantage("close", (1.9, 1.3, 1.2), (2.2, 0.6, 1.25), 0.36, (-0.25, -0.2), 0.9),
    Vantage("close", (1.3, -1.9, 1.5), (1.9, -1.4, 1.5), 0.34, (-0.3, -0.2), 1.0),
)


def side_of(site: Site) -> int:
    """The sign of y on the side that a layout is built toward."""
    return site.rng.sign("side")


def neon_colours(site: Site) -> Colour:
    """Four (4, 3): two of the palette's, the gas's that is least like them, and a filament's."""
    gels = Gels.of(site)
    own = np.array([gels.accent, gels.wash, gels.beam])
    if not site.identity.palette.named:
        own[2] = max(GASES, key=lambda gas: np.linalg.norm([*own[:2], WARM] - gas, axis=1).min())
    return np.array([own[2], own[0], own[1], WARM])


def ground(material: Material, colour: ArrayLike) -> Group:
    """Level to the horizon, with vertices near the mark for spills to show on."""
    return painted(shapes.terrain(lambda x, y: 0 * x, 400, 48, 0.8), colour, None, material)


def paving(low: ArrayLike, high: ArrayLike, z: float, material: Material, colour: ArrayLike) -> Group:
    """A level rectangle between two corners of (x, y), with a vertex about every metre."""
    x, y = (
        np.linspace(min(ends), max(ends), 2 + int(abs(ends[1] - ends[0]) / 1.2))
        for ends in np.transpose([low, high])
    )
    return painted(shapes.surface(vectors(x, y[:, None], z)), colour, None, material)


def markings(size: ArrayLike, at: ArrayLike, colour: ArrayLike, material: Material) -> Group:
    """Rectangles of paint on the ground, of `size` (x, y), about each of `at`."""
    poses = placed(np.add(at, (0, 0, 0.008)), stretch=(*np.asarray(size), 1))
    return painted(shapes.plane(1, 1), colour, poses, material)


def steam(at: ArrayLike, colour: ArrayLike) -> Particles:
    low, high = np.add(at, (-0.2, -0.2, -0.2)), np.add(at, (0.2, 0.2, 3.6))
    return Particles(26, low, high, colour, 0.55, (0, 0, 0.55), 0.35, opacity=0.06)


def open_air(
    site: Site, *, fog: float, moon: tuple[float, float], sun: tuple[float, float], **light: Any
) -> dict[str, Any]:
    """The `sky`, the `key_azimuth`, and the `illumination` with the changes `light`.

    `moon` and `sun` are the key's angles from straight behind the lead and above the horizon. The first is
    also the sun's at dusk.
    """
    low, day = LowSun(site), site.daylight
    aside, elevation = sun if by_day(site) else moon
    sky = low.sky(
        fog_density=fog,
        fog_height=30,
        key_elevation=elevation,
        ridge_height=1e-4,
        disc_radius=0.055,
        bloom_power=0.3,
    )
    if by_day(site):
        colours = {
            "zenith_colour": low.shade(0.5, 0.13),
            "sky_colour": low.shade(0.66, 0.1),
            "horizon_colour": low.light(0.8, 0.09),
            "cloud_colour": low.light(0.9, 0.04),
        }
        ambient = low.shade(0.62, 0.055)
        own = Illumination(
            key=3.4 * low.light(0.87, 0.06), above=ambient, below=low.light(0.45, 0.06), fill=0.25 * ambient
        )
    else:
        dimming = {"horizon_colour": 0.5, "halo_colour": 0.25, "sky_colour": 0.7}
        colours = {name: lerp(it, 1.0, day) * np.array(getattr(sky, name)) for name, it in dimming.items()}
        key = lerp(0.08, 2.5, day**1.5) * low.light(0.85, 0.12)
        own = low.illumination(lerp(0.6, 1.3, day), key=key, gobo=None, haze=0.004)
    return {
        "sky": sky.model_copy(update={name: tuple(it.tolist()) for name, it in colours.items()}),
        "illumination": replace(own, **light),
        "key_azimuth": np.pi + aside * side_of(site),
    }


def city_place(
    site: Site,
    city: Group,
    others: Sequence[Part],
    vantages: Sequence[Vantage],
    *,
    indoors: bool = False,
    **place: Any,
) -> Place:
    """`vantages` are the kind's own, as they are when its side is 1."""
    side = side_of(site)
    artificial = 1.0 if indoors else lerp(1, 0.3, site.daylight)
    on_lead = coloured_rims(Gels.of(site)), follow_spot((3, -3.5 * side, 5), artificial * WHITE)
    city = finished(city, artificial)
    city += animated(lambda cue, _: [light for fitting in on_lead for light in fitting(cue)])
    return Place(
        parts=[*city.props, *others],
        moving=city.moving(site.rhythm),
        vantages=varied([*VANTAGES, *vantages], site.rng, side),
        marks=MARKS,
        **place,
    )
