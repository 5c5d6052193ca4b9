"""What is built by the water. Colours are in the vertices, and a building's windows are a mesh apart."""

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.easing import TAU, lerp
from songstage.engine.locations.parts.land.arrays import polar
from songstage.engine.locations.parts.water.boats import TAR, WHITE
from songstage.engine.modelling import shapes
from songstage.engine.modelling.mesh import Mesh, joined
from songstage.engine.rng import Rng
from songstage.engine.transforms import placed, vectors

SLATE = np.array([0.07, 0.07, 0.08])


def house(
    width: float, storeys: int, pitch: float, paint: ArrayLike, porch: bool = False
) -> tuple[Mesh, Mesh]:
    """With its gable toward x, on stilts that reach 2 m down. Returns the house and its windows."""
    half, depth, eaves = width / 2, 1.2 * width, 2.4 * storeys
    ridge = eaves + pitch * half
    walls = shapes.slab([[(-half, 0), (half, 0), (half, eaves), (0, ridge), (-half, eaves)]], depth)
    low = eaves - 0.45 * pitch
    verge = np.array([(-half - 0.45, low), (0, ridge), (half + 0.45, low)])
    outline = np.concatenate([verge, verge[::-1] + np.array([0, 0.2])])
    boards = shapes.slab([outline - (0, 0.03)], 0.06).placed((depth / 2 + 0.42, 0, 0))
    corners = vectors(np.array([[-1], [1]]) * depth / 2, [-half, half], 0)
    stilts = shapes.cylinder(0.11, 2, 6).placed(
        vectors(np.linspace(-1, 1, 4)[:, None] * (depth / 2 + porch * 1.4), [-half, 0, half], -2)
    )
    across, z = (
        np.linspace(-1, 1, 2 if porch or width < 4.2 else 3) * (half - 0.95),
        0.9 + 2.4 * np.arange(storeys)[:, None],
    )
    openings = np.concatenate(
        [
            placed(vectors(depth / 2, across, z)).reshape(-1, 4, 4),
            placed(
                vectors(1.2 * across, np.array([-half, half])[:, None, None], z), heading=np.pi / 2
            ).reshape(-1, 4, 4),
            placed([(depth / 2, 0, eaves + 0.1)], scale=0.6),
        ]
    )
    casing = shapes.box((0.06, 0.95, 1.25)).placed((0, 0, -0.1))
    bars = shapes.box((0.14, 0.06, 1.05)) + shapes.box((0.14, 0.75, 0.06)).placed((0, 0, 0.6))
    trim = [boards, shapes.box((0.18, 0.18, eaves)).placed(corners), (casing + bars).transformed(openings)]
    dark = [
        shapes.slab([outline], depth + 0.8),
        shapes.box((0.6, 0.6, 2.2)).placed((0, half / 3, ridge - 1.2)),
        stilts,
    ]
    if porch:
        front, y = depth / 2 + 1.5, np.linspace(-half, half, 13)
        trim += [
            shapes.box((0.1, 0.1, 2.1)).placed(vectors(front, y[::4], 0)),
            shapes.box((0.04, 0.04, 0.8)).placed(vectors(front, y, 0)),
            shapes.box((0.1, width, 0.06)).placed((front, 0, 0.8)),
            shapes.box((0.06, 1.0, 2.05)).placed((depth / 2, 0, 0)),
        ]
        dark += [
            shapes.box((depth + 3.2, width + 0.4, 0.16)).placed((0, 0, -0.16)),
            shapes.box((2.0, width + 0.5, 0.1)).placed((front - 0.65, 0, 2.35), pitch=-0.3),
            shapes.box((0.1, 0.8, 1.95)).placed((depth / 2, 0, 0)),
        ]
    panes = shapes.box((0.1, 0.75, 1.05))
    lit = Rng(storeys).field(f"lit {width}", np.arange(len(openings))).repeat(len(panes.vertices))
    building = joined([walls.tinted(paint), joined(trim).tinted(0.8 * WHITE), joined(dark).tinted(SLATE)])
    return building, panes.transformed(openings).tinted(np.where(lit < 0.12 * storeys, 0.01, lit)[:, None])


def lighthouse(height: float, bands: int, paint: ArrayLike) -> tuple[Mesh, Mesh]:
    """Returns it and its lantern, whose middle is 1 m above `height`."""
    z = np.linspace(-1, height, bands + 1)
    radius = lerp(1.8, 1.05, z / height)
    shaft = [
        shapes.lathe([(radius[it], z[it]), (radius[it + 1], z[it + 1])], 24).tinted(
            paint if it % 2 else WHITE
        )
        for it in range(bands)
    ]
    gallery = shapes.lathe([(1.05, -0.6), (1.7, 0), (1.7, 0.15), (0, 0.15)], 20)
    cap = shapes.lathe([(0, 1.7), (1.15, 1.7), (0.75, 2.25), (0.15, 2.6), (0.04, 2.9), (0, 3.6)], 16)
    turn = TAU * np.arange(12) / 12
    rail = shapes.torus(1.62, 0.035, 20, 3).placed((0, 0, 0.9)) + shapes.cylinder(0.03, 0.9, 3).placed(
        polar(turn, 1.62)
    )
    iron = joined([gallery, cap, rail, shapes.cylinder(0.05, 1.7, 3).placed(polar(turn[::2], 0.87))])
    slits = shapes.box((0.3, 0.3, 0.6)).placed(vectors(radius[1:-1] - 0.12, 0, z[1:-1] + 0.3)).tinted(0.3)
    return joined([*shaft, iron.tinted(TAR).placed((0, 0, height))]), slits + shapes.cylinder(
        0.8, 1.3, 12
    ).placed((0, 0, height + 0.4)).tinted(3)
