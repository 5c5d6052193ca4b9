"""The floors and furniture of churches and palaces."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.easing import TAU, lerp, smoothstep
from songstage.engine.locations.parts.halls.candles import BRASS
from songstage.engine.locations.parts.lines import SIDES
from songstage.engine.locations.parts.outlines import opening
from songstage.engine.modelling import materials, shapes
from songstage.engine.modelling.material import Material, Texture
from songstage.engine.modelling.materials import U, V, noise
from songstage.engine.modelling.mesh import Mesh, joined
from songstage.engine.modelling.prop import Prop
from songstage.engine.rng import Rng
from songstage.engine.transforms import placed, vectors

PAVINGS = ("diamonds", "octagons", "bands")


def paved_floor(pattern: str, colour: ArrayLike) -> Prop:
    """Polished marble, in one of `PAVINGS`."""
    marble = Material(colour, roughness=0.14, texture=_paving(pattern), size=2.4, projected=True)
    return Prop(shapes.plane(60, 60), marble, reflected=False, casts_shadow=False)


def inlaid_star(radius: float, points: int, colour: ArrayLike) -> list[Prop]:
    """A compass star in a dark disc, between brass rings. Its middle is plain, to set off the lead."""
    wide = 0.42 * radius * np.tan(np.pi / points)
    half = shapes.slab([[(0, 0), (wide, 0.42 * radius), (0, 0.9 * radius)]], 0.002).placed(pitch=np.pi / 2)
    ray = half + half.placed(stretch=(1, -1, 1)).tinted(0.35)
    star = ray.placed((0, 0, 0.006), heading=TAU * np.arange(points) / points)
    disc = joined(
        shapes.lathe([(it * radius, z), (0, z)], 64) for it, z in ((1, 0.003), (0.48, 0.009))
    ).tinted(0.12)
    rings = joined(
        shapes.lathe([(it * radius, 0.006), (it * radius - 0.04, 0.006)], 64) for it in (0.5, 0.92, 1.0)
    )
    marble = materials.marble(colour).but(projected=True, roughness=0.14)
    return [Prop(*it, reflected=False, casts_shadow=False) for it in ((star + disc, marble), (rings, BRASS))]


def steps(front: float, back: float, width: float, count: int, rise: float = 0.18) -> Mesh:
    """A flight that climbs from x = `front` to a platform that ends at `back`."""
    edges = front - 0.45 * np.arange(count)
    return joined(
        shapes.box((x - back, width, rise), 0.02).placed(((x + back) / 2, 0, rise * index))
        for index, x in enumerate(edges)
    )


def sunburst(radius: float, rays: int) -> Mesh:
    """Long and short rays round a ring that faces x."""
    ray = shapes.lathe([(0.012, 0.34), (0.026, 0.46), (0, 1)], 4)
    lengths = vectors(1, 1, np.resize([1, 0.68, 0.82, 0.68], rays))
    ring = shapes.torus(0.3, 0.025, 32, 5).placed(pitch=np.pi / 2)
    return (ray.placed(bank=TAU * np.arange(rays) / rays, stretch=lengths) + ring).placed(scale=radius)


@cache
def pinnacle() -> Mesh:
    """A square spire with crockets, 1 m tall."""
    spire = shapes.lathe([(0.06, 0), (0.06, 0.5), (0.085, 0.52), (0.05, 0.56), (0, 1)], 4)
    rise = np.linspace(0.1, 0.9, 5)[:, None]
    up_the_edges = vectors(0, 0.055 * (1 - rise) * SIDES, 0.56 + 0.44 * rise)
    return spire + shapes.sphere(0.018, 4).placed(up_the_edges)


@cache
def pew() -> Mesh:
    """2 m long, for people who face -x."""
    end = shapes.slab([opening(0.27, 0, 0.72, 0.9, 4)], 0.06).placed(vectors(0, SIDES, 0), heading=np.pi / 2)
    finials = shapes.sphere(0.05, 6).placed(vectors(0, SIDES, 1.2))
    back = shapes.box((0.04, 2, 0.5), 0.015).placed((0.2, 0, 0.42), pitch=-0.12)
    return end + finials + back + shapes.box((0.42, 2, 0.05)).placed((0, 0, 0.42))


@cache
def thurible() -> Mesh:
    """A censer, whose chains run up from it to z = 0 from z = -12."""
    bowl = [(0, -0.3), (0.11, -0.3), (0.04, -0.2), (0.2, -0.08), (0.22, 0.04), (0.12, 0.2), (0.03, 0.42)]
    chain = shapes.tube([(0.2, 0, 0), (0, 0, 1.3), (0, 0, 12)], 0.009, 3)
    censer = shapes.lathe(shapes.curve(bowl, 15), 14) + chain.placed(heading=TAU * np.arange(3) / 3)
    return censer.placed((0, 0, -12))


def banners(at: ArrayLike, colour: ArrayLike, width: float, drop: float) -> Prop:
    """Embroidered cloths that face x, and hang from each of `at` to a swallowtail."""
    across, down = np.linspace(-1, 1, 9), np.linspace(1, 0, 9)[:, None]
    folds = 0.06 * down * np.sin(5 * across + 2 * down)
    cloth = shapes.surface(
        vectors(folds, width / 2 * across, -down * (drop - 0.5 * width * (1 - np.abs(across))))
    )
    cloth = cloth.mapped(cloth.points[:, 1:] / (width, drop) + (0.5, 1)).swaying(-0.03 * cloth.points[:, 2])
    tint = lerp(np.asarray(colour), np.array([0.9, 0.55, 0.14]), _embroidery(round(drop / width))[..., None])
    silk = Material((1, 1, 1), 0.7, translucency=0.5, glow=0.06, texture=Texture.of(tint))
    return Prop(cloth, silk, placed(at), reflected=False)


@cache
def _embroidery(tall: int) -> np.ndarray:
    x, y = np.abs(U - 0.5)[::2, ::2], tall * V[::2, ::2]
    diamond = x + np.abs(y % 1 - 0.5) * 0.7
    lines = np.minimum.reduce([np.abs(x - 0.42), np.abs(diamond - 0.26), np.maximum(diamond - 0.08, 0)])
    return smoothstep(0.03, 0.015, lines)


@cache
def _paving(pattern: str) -> Texture:
    x, y = (2 * (U + V), 2 * (U - V)) if pattern == "diamonds" else (2 * U, 2 * V)
    across, along = np.abs(x % 1 - 0.5), np.abs(y % 1 - 0.5)
    edge = 0.5 - np.maximum(across, along)
    if pattern == "diamonds":
        pale = (np.floor(x) + np.floor(y)) % 2
    elif pattern == "octagons":
        pale = smoothstep(0.74, 0.76, across + along)
    else:
        pale = np.maximum(smoothstep(0.07, 0.06, edge), smoothstep(0.17, 0.15, across + along))
    veins = smoothstep(0.25, 0, np.abs(noise("relief", 2, 2.1)))
    tone = 0.8 + 0.4 * Rng(0).field("tile", np.floor(x) % 2, np.floor(y) % 2) + 0.1 * noise("mottle")
    tint = lerp(0.13 + 0.08 * veins, 1 - 0.3 * veins, pale) * tone * lerp(0.4, 1, smoothstep(0, 0.015, edge))
    return Texture.of(tint, roughness=1 + 0.25 * noise("mottle"), height=0.0002 * noise("ripples", 5, 3.2))
