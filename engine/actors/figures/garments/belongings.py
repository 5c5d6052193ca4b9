"""What is slung across the back: a weapon, a lantern, an instrument or a board. `side` is 1 or -1."""

import numpy as np

from songstage.engine.actors.figures.costume import bound
from songstage.engine.actors.figures.garments.body import Pieces
from songstage.engine.actors.figures.garments.limb import Limb
from songstage.engine.actors.figures.garments.textiles import Textiles
from songstage.engine.actors.figures.garments.trims import button, facing
from songstage.engine.modelling import shapes
from songstage.engine.modelling.material import Material
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.transforms import vectors


def sword(trunk: Limb, textiles: Textiles, side: int) -> Pieces:
    edge = [(0, -0.85), (0.05, -0.72), (0.045, 0.36), (0, 0.36)]
    steel = shapes.lathe(edge, 4).placed(stretch=(0.2, 1, 1))
    guard = shapes.curve([(0, -0.17, 0.32), (0, -0.08, 0.37), (0, 0.08, 0.37), (0, 0.17, 0.32)], 7)
    steel += shapes.tube(guard, [0, 0.018, 0.014, 0.022, 0.014, 0.018, 0], 5)
    steel += shapes.sphere(0.03, 8).placed((0, 0, 0.64))
    grip = shapes.cylinder(0.016, 0.26, 6).placed((0, 0, 0.37))
    yield from _slung(trunk, 0.55 * side, (steel, textiles.metal), (grip, textiles.accent))


def scythe(trunk: Limb, textiles: Textiles, side: int) -> Pieces:
    along = np.linspace(0, 1, 10)
    back = np.column_stack(
        [-side * (0.72 * along - 0.06), 0.8 + 0.16 * np.sin(2.6 * along) - 0.22 * along**2]
    )
    edge = back - np.column_stack([0 * along, 0.13 * (1 - along**1.5) + 0.002])
    steel = shapes.slab([np.concatenate([back, edge[::-1]])], 0.008)
    shaft = shapes.tube(
        shapes.curve([(0, 0, -0.75), (0, 0.025, 0), (0, -0.02, 0.45), (0, 0, 0.86)], 8), 0.016, 6
    )
    lit = shapes.tube(vectors(0, *edge.T), 0.005, 4)
    pieces = (steel, textiles.metal), (shaft, textiles.leather), (lit, textiles.glow)
    yield from _slung(trunk, -0.45 * side, *pieces)


def staff(trunk: Limb, textiles: Textiles, side: int) -> Pieces:
    """A crook with a lantern."""
    crook = [(0, -0.75), (0.01, -0.2), (0, 0.35), (0, 0.68), (0.07, 0.82), (0.19, 0.78), (0.2, 0.68)]
    y, z = shapes.curve(crook, 19).T
    hook = vectors(0, -0.2 * side, 0.68)
    cap = shapes.lathe([(0, -0.05), (0.06, -0.05), (0.02, -0.015), (0, 0)], 6)
    cap += shapes.lathe([(0, -0.2), (0.05, -0.165), (0, -0.165)], 6)
    light = shapes.lathe([(0.036, -0.165), (0.048, -0.05)], 6)
    cap, light = (it.placed(hook, bank=-0.42 * side) for it in (cap, light))
    wood = shapes.tube(vectors(0, -side * y, z), 0.014, 6)
    yield from _slung(
        trunk, 0.42 * side, (wood, textiles.leather), (cap, textiles.metal), (light, textiles.glow)
    )


def guitar(trunk: Limb, textiles: Textiles, side: int) -> Pieces:
    half = shapes.curve(
        [(0, -0.5), (0.16, -0.45), (0.18, -0.3), (0.115, -0.17), (0.135, -0.05), (0, 0.03)], 16
    )
    belly = shapes.slab([np.concatenate([half, half[-2:0:-1] * (-1, 1)])], 0.07)
    neck = shapes.box((0.025, 0.05, 0.56)).placed((-0.03, 0, -0.04))
    neck += shapes.box((0.02, 0.075, 0.15)).placed((-0.025, 0, 0.52))
    neck += button(0.045, 12).placed((-0.036, 0, -0.13), heading=np.pi, stretch=(0.1, 1, 1))
    pegs = shapes.box((0.01, 0.12, 0.012)).placed(vectors(-0.025, 0, [0.55, 0.59, 0.63]))
    strings = shapes.tube(vectors(-0.046, np.linspace(-0.016, 0.016, 4)[:, None], [-0.36, 0.54]), 0.0015, 3)
    pieces = (belly, textiles.accent), (neck, textiles.leather), (pegs + strings, textiles.metal)
    yield from _slung(trunk, 0.6 * side, *pieces)


def horn(trunk: Limb, textiles: Textiles, side: int) -> Pieces:
    """A coiled horn, with its bell over the shoulder."""
    coil = shapes.arc(0.13, -7, 0, 14)[:, :2] - (0.13, 0.05)
    y, z = shapes.curve([*coil, (0, 0.12), (0, 0.3), (0, 0.44), (0, 0.52), (0, 0.55)], 39).T
    along, bell = np.linspace(0, 1, len(y)), (z / z.max()).clip(0)
    path = vectors(0.05 * along - 0.04, side * y, z)
    bore = 0.008 + 0.016 * along + 0.04 * bell**2 + 0.09 * bell**9
    brass = shapes.tube(path, bore, 14)
    valves = shapes.cylinder(0.014, 0.24, 6).placed(
        vectors(-0.02, -side * np.array([0.09, 0.13, 0.17]), -0.17)
    )
    yield from _slung(
        trunk, 0.75 * side, (brass + brass.flipped(), textiles.metal), (valves, textiles.second)
    )


def skateboard(trunk: Limb, textiles: Textiles, side: int) -> Pieces:
    y, z, _ = shapes.arc(0.11, 0, np.pi, 8).T
    nose = np.column_stack([y, z + 0.42])
    deck = shapes.slab([np.concatenate([nose, -nose])], 0.016)
    axles = vectors(-0.06, [-0.1, 0.06], [[-0.32], [0.32]])
    wheels = shapes.cylinder(0.032, 0.04, 10).placed(axles, bank=-np.pi / 2)
    trucks = shapes.box((0.06, 0.13, 0.025)).placed(vectors(-0.035, 0, [-0.33, 0.31]))
    yield from _slung(
        trunk, 0.85 * side, (deck, textiles.accent), (wheels, textiles.glow), (trucks, textiles.metal)
    )


def speaker(trunk: Limb, textiles: Textiles, side: int) -> Pieces:
    """A radio, worn as a pack."""
    width, height = 0.68, 0.3
    case = shapes.box((0.12, width, height), 0.015).placed((-0.03, 0, -height / 2))
    cones = vectors(-0.092, 0.27 * width * np.array([-1, 1]), -0.02)
    rings = facing(shapes.torus(0.17 * width, 0.006, 16, 4)).placed(cones)
    steel = button(0.14 * width, 12).placed(cones, heading=np.pi, stretch=(0.4, 1, 1))
    steel += shapes.tube([(0, 0.4 * width, height / 2), (0, 0.6 * width, height / 2 + 0.5)], 0.004, 4)
    yield from _slung(
        trunk, 0.35 * side, (case, textiles.leather), (rings, textiles.glow), (steel, textiles.metal)
    )


def _slung(trunk: Limb, bank: float, *pieces: tuple[Mesh, Material]) -> Pieces:
    at = trunk.at(0.6, 180, 0.075)
    for mesh, material in pieces:
        yield bound(mesh.placed(at, bank=bank), trunk.build, "chest"), material
