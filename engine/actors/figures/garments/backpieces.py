"""What is carried on the back, to break the outline: wings, a halo, a pack, a weapon or an instrument."""

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.actors.figures.costume import bound, paired
from songstage.engine.actors.figures.garments.body import Pieces
from songstage.engine.actors.figures.garments.limb import Limb
from songstage.engine.actors.figures.garments.textiles import Textiles
from songstage.engine.actors.figures.garments.trims import blade, button, facing, spike
from songstage.engine.easing import lerp
from songstage.engine.modelling import shapes
from songstage.engine.modelling.material import Material
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.transforms import vectors


def wings(trunk: Limb, feathers: Material, coverts: Material, span: float, raised: float) -> Pieces:
    """Two rows of feathers along a curved bone. `raised` runs from 0 for folded to 1 for spread."""
    along = np.linspace(0, 1, 13)
    bone = [(0, 0.04, 0), (-0.1, 0.3, 0.17), (-0.16, 0.48, 0.44), (-0.2, 0.62, lerp(0.5, 0.68, raised))]
    roots = trunk.at(0.75, 180) + span * shapes.curve(bone, len(along))
    bearing = lerp(-1.45, lerp(-0.6, 0.75, raised), along**1.4)
    for material, length, forward in (feathers, 0.62, 0), (coverts, 0.3, 0.014), (coverts, 0.3, -0.014):
        feather = blade(span * length, span * 0.11, 0.05).placed(bank=np.pi / 2)
        scale = lerp(0.65, 1.1, along)
        row = feather.placed(roots + vectors(forward, 0, 0), heading=1.75, pitch=bearing, scale=scale)
        yield paired(_two_sided(row, material), trunk.build, "chest"), material
    yield paired(shapes.tube(roots, lerp(0.024, 0.008, along), 5), trunk.build, "chest"), coverts


def rays(
    trunk: Limb, material: Material, length: float, width: float, count: int, arc: float = 1.35
) -> Pieces:
    """A fan of blades from between the shoulders, `arc` radians to either side of upright."""
    bearing = np.linspace(-arc, arc, count)
    scale = lerp(1, 0.8, np.arange(count) % 2) * (1 - 0.1 * bearing**2)
    ray = blade(length, width, 0.12).placed(pitch=np.pi / 2, heading=np.pi).placed(stretch=(-1, 1, 1))
    fan = ray.placed(trunk.at(0.8, 180, 0.05), bank=bearing, pitch=0.15, scale=scale)
    yield bound(_two_sided(fan, material), trunk.build, "chest"), material


def halo(trunk: Limb, textiles: Textiles, radius: float, spokes: int) -> Pieces:
    """A ring behind the head, on a stem."""
    root = trunk.at(0.8, 180)
    centre = trunk.build.joints["head"] + vectors(-0.24, 0, 0.04)
    ring = facing(shapes.torus(radius, 0.009, 36, 4))
    spoke = spike(0.3 * radius, 0.012).placed((0, 0, radius), pitch=np.pi / 2)
    ring += spoke.placed(bank=np.linspace(-2.2, 2.2, spokes))
    stem = shapes.tube([root, centre - (0, 0, radius)], 0.012, 5)
    yield bound(ring.placed(centre) + stem, trunk.build, "chest"), textiles.metal
    inner = facing(shapes.torus(0.9 * radius, 0.005, 36, 4)).placed(centre)
    yield bound(inner, trunk.build, "chest"), textiles.glow


def thrusters(trunk: Limb, textiles: Textiles, height: float, fins: float) -> Pieces:
    """Two tanks with glowing nozzles. `fins` is the length of the blades that spread from them."""
    at = trunk.at(0.62, 180, 0.06) + vectors(0, 0.085, 0)
    tank = shapes.curve([(0.04, -0.5), (0.066, -0.35), (0.066, 0.25), (0.045, 0.45), (0, 0.54)], 9)
    nozzle = shapes.lathe([(0.058, -0.07), (0.035, 0), (0.05, 0.02)], 12).placed((0, 0, -height / 2))
    flame = shapes.lathe([(0, -0.16), (0.05, -0.07), (0, -0.06)], 8).placed((0, 0, -height / 2))
    fin = blade(fins, 0.1, 0).placed(bank=np.pi / 2)
    fin = fin.placed((0, 0.03, 0.08), heading=1.85, pitch=[0.75, 0.3, -0.15], scale=[1, 0.8, 0.6])
    for mesh, material in (
        (shapes.lathe(tank * (1, height), 12), textiles.second),
        (nozzle, textiles.metal),
        (flame, textiles.glow),
        (fin, textiles.accent),
    ):
        yield paired(mesh.placed(at, bank=0.12), trunk.build, "chest"), material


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


def speaker(trunk: Limb, textiles: Textiles, size: ArrayLike, side: int) -> Pieces:
    """A radio, worn as a pack. `size` is its width and height."""
    width, height = np.asarray(size)
    case = shapes.box((0.12, width, height), 0.015).placed((-0.03, 0, -height / 2))
    cones = vectors(-0.092, 0.27 * width * np.array([-1, 1]), -0.02)
    rings = facing(shapes.torus(0.17 * width, 0.006, 16, 4)).placed(cones)
    steel = button(0.14 * width, 12).placed(cones, heading=np.pi, stretch=(0.4, 1, 1))
    steel += shapes.tube([(0, 0.4 * width, height / 2), (0, 0.6 * width, height / 2 + 0.5)], 0.004, 4)
    yield from _slung(
        trunk, 0.35 * side, (case, textiles.leather), (rings, textiles.glow), (steel, textiles.metal)
    )


def _slung(trunk: Limb, bank: float, *pieces: tuple[Mesh, Material]) -> Pieces:
    at = trunk.at(0.68, 180, 0.065)
    for mesh, material in pieces:
        yield bound(mesh.placed(at, bank=bank), trunk.build, "chest"), material


def _two_sided(mesh: Mesh, material: Material) -> Mesh:
    return mesh if material.two_sided else mesh + mesh.flipped()
