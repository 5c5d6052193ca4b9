"""What spreads from the back, to break the outline: wings, rays, a halo or thrusters."""

import numpy as np

from songstage.engine.actors.figures.costume import bound, paired
from songstage.engine.actors.figures.garments.body import Pieces
from songstage.engine.actors.figures.garments.limb import Limb
from songstage.engine.actors.figures.garments.textiles import Textiles
from songstage.engine.actors.figures.garments.trims import blade, facing, spike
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


def _two_sided(mesh: Mesh, material: Material) -> Mesh:
    return mesh if material.two_sided else mesh + mesh.flipped()
