"""Small things on a garment: buttons, spikes, belts, straps, lapels and chains."""

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.actors.figures.garments.body import WAIST, Pieces
from songstage.engine.actors.figures.garments.limb import Limb, both
from songstage.engine.easing import lerp
from songstage.engine.modelling import shapes
from songstage.engine.modelling.material import Material
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.transforms import aimed, vectors


def facing(mesh: Mesh) -> Mesh:
    """Turned so that what pointed up points along x."""
    return mesh.placed(pitch=-np.pi / 2)


def button(radius: float, segments: int = 8) -> Mesh:
    return facing(shapes.lathe(radius * np.array([(1, 0), (0.75, 0.35), (0, 0.55)]), segments))


def spike(length: float, radius: float) -> Mesh:
    return facing(shapes.lathe([(radius, -0.005), (0.5 * radius, 0.4 * length), (0, length)], 6))


def blade(length: float, width: float, bend: float = 0.15) -> Mesh:
    """A feather or a leaf along x, which is ridged on top and curves down. Its root is darker."""
    along, across = np.array([0, 0.3, 0.6, 0.85, 1])[:, None], np.array([1, 0, -1])
    half = width / 2 * np.array([0.25, 0.85, 1, 0.6, 0.02])[:, None]
    points = vectors(length * along, half * across, -0.35 * half * abs(across) - bend * length * along**2)
    return shapes.surface(points).tinted(lerp(0.45, 1.15, along).repeat(3, axis=0))


def bow(size: float) -> Mesh:
    """Facing x, and reaching `size` metres to either side."""
    outline = [(0.1, 0), (0.24, 0.35), (0.42, 0.75), (0.3, 0.97), (0, 1)]
    loop = shapes.lathe(size * shapes.curve(outline, 9), 16, lambda it: 1 + 0.12 * np.cos(4 * it))
    loop = loop.placed(stretch=(0.3, 1, 1))
    return loop.placed(bank=[-1.5, 1.5]) + shapes.sphere(0.17 * size, 8)


def jewel(
    limb: Limb,
    level: float,
    radius: float,
    metal: Material,
    stone: Material,
    angle: float = 0,
    out: float = 0,
) -> Pieces:
    """A lozenge in a setting of leaves."""
    leaves = blade(1.5 * radius, 0.9 * radius, 0.1).placed(
        heading=np.pi / 4 * np.arange(8), scale=[1.3, 0.8, 1, 0.8] * 2
    )
    yield limb.studded(facing(leaves), level, angle, out + 0.25 * radius), metal
    gem = button(0.55 * radius, 4).placed(stretch=(1.2, 1, 1.5))
    yield limb.studded(gem, level, angle, out + 0.25 * radius), stone


def belt(trunk: Limb, strap: Material, metal: Material, level: float = WAIST, height: float = 0.1) -> Pieces:
    yield trunk.band(level - height / 2, level + height / 2, 0.012), strap
    half = height * trunk.length / 2
    frame = shapes.torus(1.5 * half, 0.006, 4, 4).placed(heading=np.pi / 4)
    yield trunk.studded(facing(frame), level, 0, 0.016), metal


def sash(trunk: Limb, side: int, width: float = 0.12, out: float = 0.01) -> Mesh:
    """From one shoulder to the other hip, in front and behind. `width` is in levels."""
    angle = np.linspace(-180, 180, 37)
    across = np.linspace(-0.5, 0.5, 3)[:, None]
    rise = side * np.sin(np.radians(angle))
    level = 0.62 + 0.4 * rise + width * across * (1 - 0.72 * rise.clip(0) ** 3)
    return trunk.panel(level, angle, out)


def placket(trunk: Limb, low: float, high: float, half: ArrayLike, out: float = 0.004) -> Mesh:
    """A panel down the front, whose half widths in degrees are given from the bottom up."""
    level = np.linspace(low, high, 9)
    half = np.interp(level, np.linspace(low, high, np.size(half)), np.atleast_1d(half))
    return trunk.panel(level[:, None], half[:, None] * np.linspace(-1, 1, 7), out)


def lapels(trunk: Limb, low: float, width: float, opening: float = 36, out: float = 0.012) -> Mesh:
    """Notched, from where they meet at the level `low`. `width` and `opening` are in degrees."""
    share = np.array([0, 0.2, 0.4, 0.6, 0.76, 0.77, 0.88, 1])[:, None]
    spread = np.array([0.05, 0.35, 0.62, 0.85, 1.1, 0.45, 0.8, 1])[:, None]
    across = np.linspace(0, 1, 4)
    level, angle = lerp(low, 1.05, share), opening * share + width * spread * across
    lift = out + 0.008 * across * share
    return trunk.panel(level, angle, lift) + trunk.panel(level, -angle[:, ::-1], lift[:, ::-1])


def lacing(trunk: Limb, low: float, high: float, half: float, count: int, out: float = 0.005) -> Mesh:
    """Cords that cross down the front, `half` degrees to either side."""
    levels = np.linspace(low, high, count + 1)
    cords = [both([(levels[it], -half), (levels[it + 1], half)]) for it in range(count)]
    return trunk.piping(cords, 0.003, out, 4)


def chain(limb: Limb, places: ArrayLike, links: int, out: float = 0.02) -> Mesh:
    """Through `places` (n, 2) of level and angle."""
    level, angle = shapes.curve(places, links + 1).T
    path = limb.at(level, angle, out)
    length = np.linalg.norm(np.diff(path, axis=0), axis=1)
    link = shapes.torus(0.5, 0.15, 6, 3).placed(stretch=(1.3, 0.75, 1))
    turned = np.pi / 2 * (np.arange(links) % 2) + 0.6
    return limb.bind(link.transformed(aimed((path[1:] + path[:-1]) / 2, path[1:], bank=turned, scale=length)))
