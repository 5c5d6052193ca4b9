"""What has sunk: a sailing ship with its anchor, and the stones of a temple."""

from functools import cache

import numpy as np

from songstage.engine.easing import TAU, lerp
from songstage.engine.locations.parts.land.arrays import draws, polar
from songstage.engine.locations.parts.land.weathering import overgrown
from songstage.engine.locations.parts.water.boats import BOTH_SIDES, Hull, sailcloth
from songstage.engine.modelling import shapes
from songstage.engine.modelling.material import Material, Texture
from songstage.engine.modelling.materials import U, V, noise
from songstage.engine.modelling.mesh import Mesh, joined
from songstage.engine.rng import Rng
from songstage.engine.transforms import vectors

SHIP = Hull(22, 6.4, 4.4, 0.4, 0.6)
GUN_PORTS = (SHIP.at(np.linspace(0.05, 0.75, 6), 0.87, 0.1)[:, None] * BOTH_SIDES).reshape(-1, 3)


def shipwreck(rng: Rng) -> tuple[Mesh, Mesh]:
    """The timbers and the sails. The planks are gone toward the stern, which leaves the ribs bare."""
    strakes, ribs = 15, 24
    edges = np.linspace(0.25, 1, strakes + 1)
    broken = (np.linspace(-0.7, -0.05, strakes) + draws(rng, "break", strakes, -0.2, 0.15))[:, None, None]
    up = np.column_stack([edges[:-1], edges[1:] - 0.004])[..., None]
    planks = shapes.surface(SHIP.at(lerp(broken, 1, np.linspace(0, 1, 14)), up, np.array([[0.07], [0]])))
    planks = planks.mapped(planks.vertices["uv"][:, ::-1]).tinted(
        draws(rng, "tone", strakes, 0.5, 1.3).repeat(28)[:, None]
    )
    stations = np.linspace(-0.9, 0.9, ribs)[:, None]
    tops = np.where(stations < -0.1, draws(rng, "rib", ribs, 0.8, 1.15)[:, None], 1.1)
    frames = shapes.tube(SHIP.at(stations, tops * np.linspace(0.1, 1, 9), -0.15), np.linspace(0.2, 0.1, 9), 4)
    rails = shapes.tube(SHIP.at(np.linspace(0, 1, 14), np.array([[0.76], [0.98], [1.1]]), 0.03), 0.11, 4)
    sides = joined([planks, planks.flipped(), frames, rails]).placed(stretch=BOTH_SIDES)
    edge = SHIP.at(np.linspace(0.05, 0.99, 10), 0.95)
    stem = shapes.tube(SHIP.at(1, np.linspace(0.1, 1.15, 10)), 0.24, 6)

    lean, tall = rng.uniform("lean", -2.5, -0.5), rng.uniform("mast", 12, 14)
    feet, heads = np.array([(5, 0, 2), (-2, 0, 0)]), np.array([(5.4, 0, tall), (-2 + lean, 0.6, tall + 1)])
    yards = lerp(feet[:, None], heads[:, None], np.array([[0.62], [0.9]]))[:, :, None]
    yards = yards + np.array([[[1]], [[0.7]]]) * np.array([(-3.2, 0, -0.45), (3.2, 0, 0.45)])
    bowsprit = np.array([(9, 0, 5.2), (16.5, 0, 8.4)])
    spars = shapes.tube([*np.stack([feet, heads], axis=1), bowsprit], np.array([0.26, 0.1]), 8)
    nests = shapes.lathe([(0.2, 0), (0.7, 0.3), (0.75, 0.7)], 10).placed(lerp(feet, heads, 0.7))
    chains = SHIP.at(np.array([[0.42], [-0.12]]) + np.linspace(-0.1, 0.1, 4), 1)[:, :, None] * BOTH_SIDES
    tops = np.broadcast_to(lerp(feet, heads, 0.7)[:, None, None], chains.shape)
    starts = np.concatenate([chains.reshape(-1, 3), [bowsprit[1], bowsprit.mean(axis=0), heads[0]]])
    ends = np.concatenate([tops.reshape(-1, 3), [heads[0], lerp(feet[0], heads[0], 0.7), heads[1]]])
    ropes = shapes.curve(np.stack([starts, (starts + ends) / 2 - (0, 0, 0.5), ends], axis=1), 7)
    rigging = [spars, nests, nests.flipped(), shapes.tube(yards, 0.1, 6), shapes.tube(ropes, 0.03, 3)]
    timbers = joined([sides, shapes.surface([edge, edge * (1, -1, 1)]), stem, *rigging])
    cloths = [sailcloth([yard - (0.3, 0, 3.6), yard], 0.8) for yard in yards.reshape(-1, 2, 3)]
    return overgrown(timbers), joined(cloths)


@cache
def rags() -> Material:
    tears = noise("tears", 4, 1.7, stretch=4)
    cover = 0.5 + 0.4 * tears + 2.0 * (V - 0.42)
    texture = Texture.of((1 + 0.15 * noise("mottle")) * (1 - 0.3 * (9 * U % 1 < 0.08)), cover=cover)
    return Material((0.3, 0.3, 0.22), roughness=1, translucency=0.5, texture=texture)


@cache
def anchor() -> Mesh:
    """2.5 m high, with a length of chain."""
    turn = np.linspace(-1.25, 1.25, 13)
    girth = np.array([0, 0.15, 0.07, 0.075, 0.085, 0.095, 0.11])
    arms = shapes.tube(
        vectors(0, 0.95 * np.sin(turn), 0.95 - 0.95 * np.cos(turn)), [*girth, *girth[-2::-1]], 7
    )
    bars = shapes.tube(np.array([[(0, 0, 0), (0, 0, 2.25)], [(0, -0.7, 1.95), (0, 0.7, 1.95)]]), 0.075, 8)
    ring = shapes.torus(0.18, 0.035, 16, 5).placed((0, 0, 2.4), pitch=np.pi / 2)
    path = shapes.curve([(0, 0, 2.3), (-0.4, 0.2, 1.1), (-1.1, 0.5, 0.3), (-2.4, 0.7, 0.1)], 20)
    x, _, z = np.gradient(path, axis=0).T
    link = shapes.torus(0.075, 0.022, 8, 4).placed(stretch=(1.7, 0.9, 1))
    return joined(
        [arms, bars, ring, link.placed(path, pitch=np.arctan2(z, x), bank=np.arange(20) * np.pi / 2)]
    )


@cache
def column(height: float, whole: bool, segments: int = 48) -> Mesh:
    """Fluted, of radius 0.5, with a capital or else a broken top."""
    z, turn = np.linspace(0.5, height, 8)[:, None], np.linspace(0, TAU, segments + 1)
    radius = (0.52 - 0.012 * z) * (1 + 0.06 * np.cos(16 * turn) * (segments >= 48))
    jagged = (not whole) * (z == height) * (0.22 * np.sin(turn + 1) + 0.07 * np.sin(5 * turn))
    shaft = polar(turn, radius, z + jagged)
    parts = [
        shapes.surface([*shaft, shaft[-1], shaft[-1] * (0.01, 0.01, 0) + (0, 0, height)]),
        shapes.box((1.45, 1.45, 0.85), 0.04).placed((0, 0, -0.6)),
        shapes.lathe([(0.62, 0.25), (0.69, 0.33), (0.62, 0.43), (0.52, 0.55)], 18),
    ]
    if whole:
        parts.append(
            shapes.lathe([(0.45, -0.15), (0.52, 0), (0.68, 0.2), (0.7, 0.3)], 18).placed((0, 0, height))
        )
        parts.append(shapes.box((1.45, 1.45, 0.25), 0.03).placed((0, 0, height + 0.3)))
    return overgrown(joined(parts))


@cache
def lintel() -> Mesh:
    """A moulded beam with dentils, 1 long along y."""
    beam = shapes.box((1.1, 0.99, 0.7), 0.02) + shapes.box((1.55, 1, 0.22), 0.02).placed((0, 0, 0.88))
    return overgrown(
        beam + shapes.box((1.32, 0.07, 0.18)).placed(vectors(0, np.linspace(-0.43, 0.43, 7), 0.7))
    )


def stone_ring(rng: Rng, radius: float) -> Mesh:
    """An upright ring of dressed blocks that faces x. Some have slipped, and each other one stands proud."""
    count = 26
    turn = TAU * np.arange(count) / count
    block = shapes.box((1.0, TAU * (radius + 0.35) / count, 0.85), 0.06)
    out = radius + draws(rng, "slip", count, -0.04, 0.04)
    stretch = vectors(1 + 0.15 * (np.arange(count) % 2), 1, 1 + 0.4 * (np.arange(count) % 2))
    return overgrown(
        block.placed(vectors(0, -out * np.sin(turn), out * np.cos(turn)), bank=turn, stretch=stretch)
    )


@cache
def amphora() -> Mesh:
    outline = shapes.curve(
        [(0.02, 0), (0.16, 0.25), (0.26, 0.6), (0.1, 0.82), (0.08, 0.98), (0.12, 1.05)], 12
    )
    handle = shapes.tube(shapes.curve([(0, 0.08, 0.97), (0, 0.22, 0.95), (0, 0.21, 0.7)], 6), 0.02, 4)
    return shapes.lathe([*outline, (0, 0.95)], 14) + handle.placed(stretch=BOTH_SIDES)


def runes(rng: Rng, radius: float) -> Mesh:
    """The inlay of `stone_ring`: a line round its opening, and a sign of three strokes on each block."""
    turn = TAU * np.arange(26) / 26
    right, up = (np.floor(3 * rng.field(axis, *np.indices((26, 4)))) - 1 for axis in ("right", "up"))
    angle, out = turn[:, None] + 0.14 * right / radius, radius + 0.42 + 0.2 * up + 0.01 * np.arange(4)
    corners = vectors(0.59, -out * np.sin(angle), out * np.cos(angle))
    strokes = shapes.tube(np.stack([corners[:, :-1], corners[:, 1:]], axis=-2), 0.022, 3).tinted(0.5)
    return strokes + shapes.torus(radius - 0.04, 0.04, 64, 4).placed((0.5, 0, 0), pitch=np.pi / 2)


def portico(half: float, height: float) -> tuple[Mesh, Mesh]:
    """A temple's front that faces x, with one end of its pediment fallen. Returns it and its inlay."""
    door = np.array([(1.25, 0.01), (1.05, 0.8 * height), (-1.05, 0.8 * height), (-1.25, 0.01)])
    eaves = height + 1.65
    wall = shapes.slab([[(-half, 0), (half, 0), (half, height + 0.6), (-half, height + 0.6)], door], 0.7)
    gable = np.array([(0.55 * half, 0), (0.45 * half, 0.6), (0.5 * half, 0.95), (0, 1.9), (-half - 0.8, 0)])
    cornice = shapes.sweep(
        vectors(0, gable[2:, 0], gable[2:, 1]),
        np.array([(-8, -1), (8, -1), (8, 1), (-8, 1), (-8, -1)]) * (0.1, 0.13),
    )
    stones = [
        wall.placed((-2, 0, 0)),
        (shapes.slab([gable], 1.0) + cornice).placed((0, 0, eaves)),
        lintel().placed(vectors(0, np.array([-0.6, 0.6]) * half, height + 0.55), stretch=(1, 1.2 * half, 1)),
        column(height, True).placed(vectors(0, half * np.array([-1, -0.52, 0.52, 1]), 0)),
    ]
    jambs = shapes.tube(vectors(-1.6, *np.stack([door[:-1], door[1:]], axis=1).transpose(2, 0, 1)), 0.05, 4)
    emblem = shapes.torus(0.45, 0.05, 24, 4).placed((0.55, 0, eaves + 0.8), pitch=np.pi / 2, scale=(1, 0.4))
    return joined(stones), jambs + emblem
