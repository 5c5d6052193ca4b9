"""What is built by the water. Colours are in the vertices, and a building's windows are a mesh apart."""

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.easing import TAU, lerp
from songstage.engine.locations.parts.water.boats import BOTH_SIDES, TAR, WHITE
from songstage.engine.locations.parts.water.clearing import draws, polar
from songstage.engine.modelling import shapes
from songstage.engine.modelling.mesh import Mesh, joined
from songstage.engine.rng import Rng
from songstage.engine.transforms import placed, vectors

DECK = 0.45  # metres above the water
SLATE = np.array([0.07, 0.07, 0.08])


def staging(rng: Rng, widths: ArrayLike, every: int = 9) -> Mesh:
    """Planks of these `widths`, laid from the origin along x, on piles at `every` so many planks."""
    widths = np.asarray(widths)
    count = len(widths)
    x = 0.2 * np.arange(count)
    plank = shapes.box((1, 0.185, 0.05))
    plank = plank.mapped(plank.points[:, 1::-1] * (1, 3))
    at = vectors(x, draws(rng, "shift", count, -0.04, 0.04), DECK - 0.05 - draws(rng, "sag", count, 0, 0.008))
    planks = plank.placed(
        at, heading=np.pi / 2 + draws(rng, "skew", count, -0.004, 0.004), stretch=vectors(widths, 1, 1)
    )
    each = len(plank.vertices)
    planks = planks.mapped(planks.vertices["uv"] + x.repeat(each)[:, None] * 7.3)
    planks = planks.tinted(draws(rng, "tone", count, 0.6, 1.25).repeat(each)[:, None])
    chosen = np.linspace(0, count - 1, count // every + 1).astype(int)
    edges = vectors(x[chosen], (widths[chosen] / 2 - 0.08) * np.array([[-1], [1]]), 0)
    pile = shapes.lathe([(0.095, -0.1), (0.09, 0.15), (0.085, 0.66), (0.07, 0.69), (0, 0.69)], 9)
    pile = pile.tinted(0.25 + 0.8 * pile.points[:, 2:].clip(0))
    lean = draws(rng, "lean", 2 * len(chosen), -0.06, 0.06).reshape(2, -1)
    piles = pile.placed(edges, pitch=lean, bank=lean[::-1], stretch=vectors(1, 1, 1.05 + 3 * lean))
    return joined([planks, piles, shapes.tube(edges + vectors(0, 0, DECK - 0.14), 0.085, 4).tinted(0.5)])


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


def gate(width: float, height: float, paint: ArrayLike) -> Mesh:
    """A torii that faces x."""
    half, y = width / 2, np.linspace(-1, 1, 15)
    posts = shapes.tube([(0, half, -0.2), (0, 0.9 * half, height)], np.array([0.3, 0.24]), 16)
    shoes = shapes.lathe([(0.38, -0.1), (0.36, 0.8), (0.28, 0.86)], 16).placed((0, 0.99 * half, 0))

    def beam(reach: float, z: float, thick: float, deep: float) -> Mesh:
        under = np.column_stack([reach * y, z + 0.42 * np.abs(y) ** 2.6])
        return shapes.slab([np.concatenate([under, under[::-1] * (1.035, 1) + (0, thick)])], deep)

    tie = shapes.box((0.22, 2.6 * half, 0.36), 0.02).placed((0, 0, 0.76 * height))
    tablet = shapes.box((0.3, 0.5, 0.2 * height), 0.03).placed((0, 0, 0.8 * height))
    painted = joined([posts.placed(stretch=BOTH_SIDES), tie, beam(1.42 * half, height - 0.2, 0.36, 0.42)])
    black = joined([shoes.placed(stretch=BOTH_SIDES), tablet, beam(1.55 * half, height + 0.14, 0.24, 0.75)])
    return painted.tinted(paint) + black.tinted(TAR)


def bridge_line(span: float, rise: float, count: int) -> np.ndarray:
    """Points along the floor of `bridge`."""
    y = np.linspace(-1, 1, count)
    return vectors(0, span / 2 * y, 0.3 + rise * (1 - y**2))


def bridge(span: float, rise: float, paint: ArrayLike) -> Mesh:
    """An arch along y, with a railing on each side."""
    line, sides = bridge_line(span, rise, 25), vectors(np.array([[-1.1], [1.1]]), 0, 0)
    floor = shapes.slab([np.concatenate([line[:, 1:] - (0, 0.35), line[::-1, 1:]])], 2.4)
    rails = shapes.tube(line + sides + vectors(0, 0, np.array([0.5, 0.95])[:, None, None]), 0.055, 4)
    posts = shapes.lathe([(0.07, 0), (0.07, 1.1), (0.11, 1.2), (0, 1.35)], 5).placed(line[::2] + sides)
    feet = line[[3, 7, 17, 21]] + sides
    piers = shapes.tube(np.stack([feet * (1, 1, 0), feet], axis=-2), 0.16, 6)
    return joined([floor, rails, posts, piers]).tinted(paint)


def pagoda(tiers: int, paint: ArrayLike) -> tuple[Mesh, Mesh]:
    """Returns it and its lit screens."""
    turn, out = np.linspace(0, TAU, 25), np.array([0.5, 1, 1, 0.8, 0.55, 0.1])[:, None]
    square = 1 / np.maximum(np.abs(np.cos(turn)), np.abs(np.sin(turn)))
    z = np.array([0, -0.05, 0.08, 0.25, 0.6, 1.5])[:, None] + 1.3 * out**3 * (square - 1)
    roof = shapes.surface(polar(turn, 3.7 * out * square, 2 + z)).tinted(SLATE)
    grid = np.linspace(-1.8, 1.8, 4)
    frame = shapes.box((0.3, 0.3, 2.1)).placed(vectors(grid, grid[:, None], 0)) + shapes.box((4.4, 4.4, 0.9))
    scale = 0.88 ** np.arange(tiers + 1)
    floors = placed(vectors(0, 0, 2.7 * (scale.cumsum() - scale)), scale=scale)
    spire = shapes.lathe([(0.3, -0.3), (0.08, 0.6), (0.25, 0.9), (0.06, 1.3), (0.18, 1.7), (0, 4)], 6)
    tower = (roof + frame.tinted(paint)).transformed(floors[:-1]) + spire.tinted(SLATE).transformed(
        floors[-1]
    )
    return tower, shapes.box((3.5, 3.5, 1.9)).transformed(floors[:-1]).tinted(0.4)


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
