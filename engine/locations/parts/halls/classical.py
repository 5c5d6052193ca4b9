"""The parts of a round classical hall: windows, columns, an entablature and two kinds of dome."""

from functools import cache
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.easing import TAU, lerp, smoothstep
from songstage.engine.locations.parts.halls.candles import BRASS
from songstage.engine.locations.parts.halls.tracery import moulding
from songstage.engine.locations.parts.lines import SIDES
from songstage.engine.locations.parts.outlines import arch, opening, rectangle
from songstage.engine.modelling import shapes
from songstage.engine.modelling.material import Material, Texture
from songstage.engine.modelling.materials import V, noise
from songstage.engine.modelling.mesh import Mesh, joined
from songstage.engine.modelling.prop import Prop
from songstage.engine.transforms import Matrices, vectors

RADIUS = 12.0  # of the wall, about the lead
OCULUS = 1.38  # the latitude of its rim, in radians
GILT = np.array([1.3, 0.8, 0.25])  # a tint for pale stone


@cache
def garden() -> Texture:
    """Clouds over two lines of trees."""
    tops = 0.035 * noise("trees", 3, 1.5)[:2, None] + np.array([0.36, 0.27])[:, None, None]
    far, near = smoothstep(-0.006, 0.006, V - tops)
    clouds = 1 + 0.3 * smoothstep(0, 1.5, noise("clouds", 2, 1.8, stretch=0.2))
    return Texture.of(clouds * lerp(0.5, 1.2, far) * lerp(0.35, 1, near))


def window_bay(half: float, height: float, window: tuple[float, float, float]) -> Mesh:
    wide, _, spring = window
    wall = shapes.slab([rectangle(half, 0, height + 1.6), opening(*window, 0)], 0.3).tinted(0.6)
    surround = moulding(opening(wide + 0.08, 0, spring, 0), 0.11, 0.17).tinted(GILT)
    baluster = shapes.lathe([(0.06, 0), (0.035, 0.1), (0.08, 0.3), (0.03, 0.7), (0.06, 0.85)], 5)
    rail = shapes.box((0.22, 2 * wide, 0.1)).placed((0.3, 0, 0.85))
    return wall + surround + rail + baluster.placed(vectors(0.3, wide * np.linspace(-0.85, 0.85, 7), 0))


def glazing_bars(half: float, sill: float, spring: float) -> Mesh:
    uprights = shapes.tube(
        vectors(0, half * np.array([[-0.5], [0], [0.5]]), [sill, spring]),
        np.array([[0.025], [0.06], [0.025]]),
        4,
    )
    rails = shapes.tube(vectors(0, half * SIDES, np.linspace(sill, spring, 7)[1:, None]), 0.03, 4)
    spokes = shapes.tube(vectors(0, 0, [0.4 * half, half]), 0.025, 4).placed(
        (0, 0, spring), bank=np.linspace(-1.05, 1.05, 5)
    )
    return uprights + rails + spokes + moulding(arch(0.4 * half, spring, 0, 4), 0.03, sides=4)


def curtains(half: float, top: float, drawn: float) -> Mesh:
    """A pair that is tied back under a swag, and meets at the top when `drawn` is 1."""
    across, rise = np.linspace(0, 1, 19), np.array([0, 0.2, 0.27, 0.36, 0.5, 0.7, 1])[:, None]
    width = 0.15 + drawn * half * np.array([0.42, 0.34, 0.2, 0.42, 0.68, 0.9, 1.1])[:, None]
    curtain = shapes.surface(
        vectors(0.42 + 0.07 * np.sin(4.5 * TAU * across), half + 0.25 - width * (1 - across), top * rise)
    )
    along, fold = np.linspace(-1, 1, 9), np.linspace(1, 0, 13)[:, None]
    swag = shapes.surface(
        vectors(
            0.56 + 0.07 * np.sin(3 * TAU * fold),
            (half + 0.3) * along,
            top + 0.2 - fold * (1.0 - 0.7 * along**2),
        )
    )
    return curtain.placed(stretch=vectors(1, SIDES, 1)) + swag


def column(height: float, segments: int) -> tuple[Mesh, Mesh]:
    """A fluted shaft on a pedestal, and its gilded base and capital."""
    rise = np.linspace(0, 1, 4)
    outline = np.column_stack([0.34 - 0.06 * rise**2, lerp(1.1, height - 0.7, rise)])
    shaft = shapes.lathe(outline, segments, lambda a: 1 + 0.04 * np.cos(segments // 2 * a))
    shaft = shaft.tinted(
        lerp(0.65, 1, smoothstep(-1, 1, np.cos(segments // 2 * np.arctan2(*shaft.points.T[1::-1]))))[:, None]
    )
    base = shapes.lathe([(0.42, 0.95), (0.44, 1.02), (0.35, 1.15)], 10)
    curl = np.array([(0.29, 0), (0.33, 0.2), (0.44, 0.3), (0.47, 0.22)])
    leaf = shapes.surface(
        vectors(curl[:, :1], np.array([[0.1], [0.11], [0.07], [0.02]]) * SIDES, curl[:, 1:])
    )
    leaves = leaf.placed(
        vectors(0, 0, [[-0.78], [-0.55]]), heading=TAU * (np.arange(8) + np.array([[0], [0.5]])) / 8
    )
    scroll = (
        shapes.cylinder(0.11, 0.1, 6)
        .placed((0.48, 0.05, -0.2), bank=TAU / 4)
        .placed(heading=TAU * (np.arange(4) + 0.5) / 4)
    )
    bell = shapes.lathe([(0.28, -0.78), (0.36, -0.1)], 8).tinted(0.35) + shapes.box((0.86, 0.86, 0.1)).placed(
        (0, 0, -0.1)
    )
    capital = (bell + leaves + scroll).placed((0, 0, height))
    return shaft + shapes.box((0.84, 0.84, 0.95)), base + capital


def entablature(bays: int) -> Mesh:
    """One bay of the ring that the columns carry, with gilded dentils."""
    inward = np.array([0, 1.2, 1.2, 1.28, 1.2, 1.2, 1.35, 1.75, 1.8, 0.9]).repeat(2)[:, None]
    z = np.array([0, 0, 0.35, 0.4, 0.45, 0.95, 1.2, 1.25, 1.5, 1.52]).repeat(2)[:, None]
    turn = np.linspace(TAU / bays, 0, 4)
    ring = shapes.surface(vectors((RADIUS - inward) * np.cos(turn), (RADIUS - inward) * np.sin(turn), z))
    dentil = shapes.box((0.4, 0.16, 0.22)).placed((RADIUS - 1.45, 0, 0.98))
    along = np.linspace(0, 1, 6)
    swag = TAU / bays * along / 3
    garland = shapes.tube(
        vectors(
            (RADIUS - 1.24) * np.cos(swag), (RADIUS - 1.24) * np.sin(swag), 0.9 - 0.32 * np.sin(np.pi * along)
        ),
        0.025 + 0.06 * np.sin(np.pi * along),
        4,
    )
    gilded = dentil.placed(heading=TAU / bays * np.arange(8) / 8) + garland.placed(heading=turn[1:])
    return ring + gilded.tinted(GILT)


def glazed_dome(strips: Matrices, rise: float, sky: np.ndarray) -> list[Prop]:
    """Glass between iron ribs, which cross in a lattice."""

    def on_dome(turn: ArrayLike, up: np.ndarray, radius: float = RADIUS - 1.1) -> np.ndarray:
        turn = TAU / len(strips) * np.asarray(turn)
        return vectors(
            radius * np.cos(up) * np.cos(turn), radius * np.cos(up) * np.sin(turn), rise * np.sin(up)
        )

    up = np.linspace(0, OCULUS, 13)
    glass = shapes.surface(on_dome([1, 0], up[:, None], RADIUS - 0.9).reshape(-1, 2, 3))
    glass = glass.tinted(lerp(0.75, 0.1, glass.points[:, 2:] / rise))
    ribs = shapes.tube(on_dome(0, up), 0.09, 4) + shapes.tube(
        on_dome(np.arange(13) * SIDES[:, None] / 2, up), 0.04, 3
    )
    hoops = shapes.tube(on_dome([0, 1], up[2::4, None]), 0.08, 4)
    return [
        Prop(glass, Material(0.03 * sky, 1, glow=33), strips, reflected=False),
        Prop(ribs + hoops, BRASS.but(metal=0.5), strips, 0.5, reflected=False),
    ]


def coffers(count: int, rise: float, paint: np.ndarray) -> Mesh:
    """One of `count` strips of the dome: stepped panels with a painted ground and a gilded boss."""
    inset = np.array([1, 0.8, 0.76, 0.6, 0.56, 0.2, 0.01]).repeat(2)[1:-1, None]
    depth = np.array([0, 0, 0.18, 0.18, 0.36, 0.36, 0.15]).repeat(2)[1:-1, None]
    tints = (
        np.array([(1, 1, 1), GILT, (0.8, 0.8, 0.8), GILT, 0.3 * paint, 1.3 * GILT])
        .repeat(2, axis=0)
        .repeat(8, axis=0)
    )
    corners = np.array([(1, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)]).repeat(2, axis=0)[1:-1]
    edges = OCULUS * (1 - np.linspace(1, 0, 8) ** 1.25)
    strips = []
    for low, high in pairwise(edges):
        turn, up = -np.pi / count * inset * corners[:, 0], lerp(low, high, 0.5 + 0.5 * inset * corners[:, 1])
        out = (RADIUS - 1 + depth) * np.cos(up)
        strips.append(
            shapes.surface(
                vectors(out * np.cos(turn), out * np.sin(turn), (rise + depth) * np.sin(up))
            ).tinted(tints)
        )
    return joined(strips)
