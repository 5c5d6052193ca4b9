"""The banks of a lake, the mountains beyond them, and what grows by the water."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from songstage.engine.easing import TAU, lerp, smoothstep
from songstage.engine.locations.parts.land.arrays import Points, draws, polar
from songstage.engine.locations.parts.land.layout import Layout
from songstage.engine.locations.parts.land.undergrowth import blades
from songstage.engine.locations.place import Part
from songstage.engine.locations.site import Site
from songstage.engine.modelling import materials, shapes
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.modelling.noise import smooth_noise
from songstage.engine.modelling.prop import Prop
from songstage.engine.transforms import vectors

Banks = tuple[tuple[float, float, float, float, float], ...]  # each one's x, y, two radii and height


def land_height(banks: Banks, side: int) -> Callable[[Any, Any], Any]:
    """0 on the water."""
    x0, y0, long, wide, high = np.array(banks).T

    def height(x: Any, y: Any) -> Any:
        x, y = np.asarray(x)[..., None], side * np.asarray(y)[..., None]
        return (high * (1 - ((x - x0) / long) ** 2 - ((y - y0) / wide) ** 2)).max(axis=-1).clip(0)

    return height


def land(lake: Layout, banks: Banks) -> Prop:
    out, turn = np.linspace(1.04, 0.01, 7)[:, None], np.linspace(0, TAU, 25)
    mound = shapes.surface(polar(turn, out, 1 - out**2))
    x, y, *size = np.array(banks).T
    mesh = mound.placed(vectors(x, lake.side * y, 0), stretch=vectors(*size))
    return Prop(
        mesh.mapped(mesh.points[:, :2]), materials.stone((0.03, 0.04, 0.018)).but(roughness=1, size=4)
    )


def on_land(lake: Layout, name: str, banks: Banks, counts: tuple[int, ...]) -> Points:
    x, y, long, wide, _ = np.repeat(banks, counts, axis=0).T
    rng = lake.rng.fork(name)
    spot = polar(draws(rng, "bearing", len(x), 0, TAU), 0.95 * draws(rng, "out", len(x)) ** 0.4)
    return lake.at(x + long * spot[:, 0], y + wide * spot[:, 1], -0.3)


def reeds(lake: Layout, centres: Points, each: int) -> list[Part]:
    poses = lake.poses(
        "reeds", lake.clumps("reeds", np.concatenate([centres, lake.foreground]), each, 1.2, 0.8), 0.8, 1.6
    )
    return [
        Prop(blades(22, 0.011), materials.foliage((0.16, 0.19, 0.04)), poses, coarse=blades(12, 0.016, 2))
    ]


def lilies(site: Site, lake: Layout, centres: Points) -> list[Part]:
    at = lake.clumps("pads", centres, 22, 1.3)
    at = at[(np.abs(at[:, :2]).max(axis=1) > 2.5) & (at[:, 2] == 0)]
    at[:, 2] = draws(lake.rng, "pads", len(at), 0.03, 0.045)
    turn = np.linspace(0.2, TAU - 0.2, 13)
    pad = shapes.surface(
        polar(turn, np.array([[1], [0.01]]), np.array([[0.03], [0]]) * (1 + np.sin(3 * turn)))
    )
    tints = lake.tints("pads", len(at), [(0.05, 0.14, 0.03), (0.1, 0.16, 0.03)])
    petals = materials.foliage(lerp(site.accent(0.8, 0.12), 1, 0.3)).but(glow=0.5)
    return [
        Prop(
            pad,
            materials.foliage((1, 1, 1)),
            lake.poses("pads", at, 0.09, 0.24, 0.02),
            tints,
            casts_shadow=False,
            reflected=False,
        ),
        Prop(_lily(), petals, lake.poses("lilies", at[::11], 0.1, 0.15)),
    ]


@cache
def _lily() -> Mesh:
    x, half, z = np.array([(0, 0.03, 0), (0.55, 0.2, 0), (1, 0.01, 0.15)]).T[..., None]
    petal = shapes.surface(vectors(x, half * (1, -1), z))
    index = np.arange(16)
    return petal.placed(heading=2.4 * index, pitch=0.25 + 0.06 * index).tinted(
        np.tile([0.4, 0.4, 1, 1, 1.3, 1.3], 16)[:, None]
    )


def mountains(site: Site, lake: Layout, height: float, snow: float) -> Prop:
    """Ranges on both sides of a valley. `snow` is where it starts, as a share of `height`."""
    even = np.linspace(1, -1, 260)  # finest behind the lead
    bearing, distance = 2.1 * even + (np.pi - 2.1) * even**3, np.linspace(190, 520, 16)[:, None]
    flat = polar(np.pi + bearing, distance)
    ridges = sum(
        share * (1 - np.abs(smooth_noise(lake.rng.fork(f"ridge {size}"), flat[..., :2], size))) ** 2
        for size, share in ((170, 0.7), (80, 0.27), (30, 0.06))
    )
    valley = 0.4 + 0.6 * smoothstep(0.03, 0.4, np.abs(bearing - lake.rng.uniform("valley", -0.2, 0.2)))
    z = height * ridges * valley * smoothstep(190, 430, distance)
    mesh = shapes.surface(flat + vectors(0, 0, z - 1))
    white = smoothstep(snow, snow + 0.12, mesh.points[:, 2] / height + 0.5 * (mesh.normals[:, 2] - 0.75))
    air = lerp(np.array(site.shot.lighting.ridge_colour), site.shot.lighting.sky_colour, 0.5)
    colour = lerp(0.12 * air / air.max() + 0.02, np.array([0.6, 0.63, 0.7]), white[:, None])
    rock = materials.stone((1, 1, 1)).but(roughness=1, size=90, bump=2.5, glow=2.5 * air.max())
    return Prop(mesh.mapped(mesh.points[:, :2]).tinted(colour), rock, casts_shadow=False)
