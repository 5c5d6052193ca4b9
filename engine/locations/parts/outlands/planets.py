"""Planets that hang in the sky, with their daylight painted on."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.easing import TAU, lerp, smoothstep
from songstage.engine.locations.parts.brightness import at_peak
from songstage.engine.locations.parts.interiors.forms import ball
from songstage.engine.locations.parts.land.arrays import Points, draws, polar
from songstage.engine.locations.parts.venues.hardware import EMITTER, lit
from songstage.engine.locations.site import Site
from songstage.engine.modelling import shapes
from songstage.engine.modelling.material import Texture
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.modelling.noise import fractal
from songstage.engine.modelling.prop import Prop
from songstage.engine.rng import Rng
from songstage.engine.transforms import normalised, placed

DISTANCE = 900.0  # metres
MAP = 256, 512  # texels from pole to pole, and round the equator


def planet(
    site: Site, bearing: float, elevation: float, size: float, sun: Points, *, earthly: bool
) -> list[Prop]:
    """`size` is the sine of its angular radius, and `sun` the direction of its day. A giant may be ringed."""
    rng, centre = (
        site.rng.fork("planet"),
        polar(bearing, DISTANCE * np.cos(elevation), DISTANCE * np.sin(elevation)),
    )
    tilt = rng.sign("tilt") * rng.uniform("tilt", 0.2, 0.5)
    pose = placed(centre, heading=bearing, bank=tilt, pitch=elevation + 0.25, scale=size * DISTANCE)
    globe = _globe().transformed(pose @ placed(heading=rng.uniform("longitude", 0, TAU)))
    day = smoothstep(-0.12, 0.65, globe.normals @ normalised(sun))[:, None]
    limb = (1 - np.abs(globe.normals @ normalised(centre)))[:, None] ** 2
    air = np.array([0.2, 0.5, 1.0]) if earthly else at_peak(site.light(0.8, 0.12))
    tint = (0.012 + day) * (1 + 2 * limb * air) * (1 if earthly else lerp(air, 1, 0.3))
    surface = EMITTER.but(texture=_earth() if earthly else _belts(rng.pick("belts", (3, 5, 8))))
    props = [lit(globe.tinted(tint), placed(), 1.0, 1.0 if earthly else 0.6, surface)]
    if not earthly and rng.chance("ringed", 0.7):
        radii = np.linspace(rng.uniform("rings", 1.8, 2.2), 1.25, 22)[:, None]
        rings = shapes.surface(polar(np.linspace(0, TAU, 97), radii))
        bands = draws(rng, "bands", 22, 0.15, 1).repeat(97)[:, None] ** 1.5
        props.append(lit(rings.tinted(bands), pose, lerp(air, 1, 0.4), 0.55, EMITTER.but(translucency=0.01)))
    return props


def moons(rng: Rng, bearings: ArrayLike, sun: Points) -> Prop:
    count = np.size(bearings)
    at = polar(bearings, 0.6 * DISTANCE, draws(rng, "moons", count, 90, 260))
    mesh = ball(1, 20).placed(at, scale=draws(rng, "moon sizes", count, 8, 28))
    return lit(
        mesh.tinted(0.02 + smoothstep(0, 0.7, mesh.normals @ normalised(sun))[:, None]),
        placed(),
        (0.9, 0.85, 0.8),
        0.9,
    )


@cache
def _globe() -> Mesh:
    sphere = shapes.sphere(1, 72)
    return sphere.mapped(sphere.vertices["uv"] / sphere.vertices["uv"].max(axis=0))


@cache
def _earth() -> Texture:
    land, cloud = fractal("continents", MAP, 3, 2.0), fractal("weather", MAP, 7, 1.55, 0.6)
    ground = lerp(
        np.array([0.05, 0.16, 0.04]), np.array([0.42, 0.3, 0.13]), smoothstep(0.6, 1.5, land)[..., None]
    )
    clear = lerp(np.array([0.015, 0.1, 0.38]), ground, smoothstep(0.42, 0.5, land)[..., None])
    return Texture.of(lerp(clear, 1.0, smoothstep(0.2, 1.5, cloud)[..., None]))


@cache
def _belts(count: int) -> Texture:
    latitude = np.linspace(0, 1, MAP[0])[:, None] + 0.007 * fractal("storms", MAP, 10, 2.0)
    belts = 0.5 + 0.3 * np.sin(TAU * count * latitude) + 0.2 * np.sin(TAU * 2.7 * count * latitude)
    return Texture.of(lerp(np.array([0.25, 0.12, 0.14]), np.array([1, 1, 1.0]), belts[..., None]))
