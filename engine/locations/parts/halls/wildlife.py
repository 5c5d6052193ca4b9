"""What has moved into a ruin: ivy, rushes and crows."""

import numpy as np

from songstage.engine.easing import TAU, lerp
from songstage.engine.locations.parts.halls.gothic import Church
from songstage.engine.locations.parts.lines import SIDES
from songstage.engine.modelling import materials, shapes
from songstage.engine.modelling.material import Material
from songstage.engine.modelling.mesh import Mesh, joined
from songstage.engine.modelling.prop import Prop
from songstage.engine.rng import Rng
from songstage.engine.transforms import placed, vectors


def plants(rng: Rng, church: Church, leaves: Material) -> list[Prop]:
    """Ivy that climbs the piers and hangs from the arches, and tufts of rushes."""
    index = np.arange(380)
    a, b, c = (rng.field(name, index) for name in ("leaf a", "leaf b", "leaf c"))
    leaf = shapes.surface(
        0.115 * np.array([[(0, 0, -1), (0.25, 0.62, 0.1)], [(0.25, -0.62, 0.1), (0, 0, 0.55)]])
    )
    turn, rise = 2.2 * b + 4.5 * a, church.pier_height * 1.2 * a**1.3
    climbing = leaf.placed(
        vectors(np.cos(turn), np.sin(turn), 0) * (0.6 + 0.25 * c[:, None]) + vectors(0, 0, 0.3 + rise),
        heading=turn + c - 0.5,
        pitch=0.9 * c,
        bank=2 * b - 1,
    )
    strand = np.floor(9 * b) / 9
    drop = a * (1 + 3.5 * (strand * 4.3 % 1))
    hanging = leaf.placed(
        vectors(0.5 + 0.15 * c, 3 * strand - 1.5 + 0.25 * (b * 9 % 1), -drop),
        heading=3 * c - 1.5,
        pitch=0.7 * b,
        bank=2 * c - 1,
    )
    hanging = hanging.swaying(-0.03 * hanging.points[:, 2].clip(max=0))
    piers = church.along_sides(church.piers[1:6]) @ placed(
        heading=3 * rng.field("ivy", np.arange(5)[:, None], SIDES) - 4
    )
    ledges = church.along_sides(church.piers[1:5]) @ placed(
        (0.1, 0, church.pier_height + 2.4), stretch=(1, 0.5, 1)
    )
    along = np.linspace(0, 1, 4)[:, None]
    blade = shapes.surface(vectors(0.4 * along**2, 0.014 * (1.05 - along) * SIDES, along - 0.15 * along**3))
    tuft = blade.swaying(0.06 * blade.points[:, 2]).placed(
        heading=TAU * a[:16], scale=lerp(0.4, 1, b[:16]), pitch=-0.3 * c[:16]
    )
    tufts = placed(
        vectors(lerp(-12, 10, a[:70]), np.resize(SIDES, 70) * (2.7 + 2 * b[:70]), 0),
        heading=9 * c[:70],
        scale=0.5 + 0.7 * c[:70],
    )
    tones = lerp(0.45, 1.4, c * 9 % 1).repeat(len(leaf.points))[:, None]
    return [
        Prop(climbing.tinted(tones), leaves, piers, reflected=False),
        Prop(hanging.tinted(tones), leaves, ledges, reflected=False),
        Prop(tuft, materials.foliage((0.1, 0.16, 0.04)), tufts),
    ]


def crow() -> Mesh:
    """Its wings are raised, so that stretching it along z beats them."""
    wing = shapes.surface(
        [
            [(0.1, 0, 0), (0.16, 0.22, 0.16), (-0.06, 0.5, 0.2)],
            [(-0.12, 0, 0), (-0.06, 0.22, 0.16), (-0.1, 0.48, 0.2)],
        ]
    )
    body = shapes.tube(vectors([-0.3, -0.1, 0.12, 0.26], 0, 0), np.array([0.04, 0.045, 0.05, 0]), 4)
    return joined([wing.placed(stretch=vectors(1, SIDES, 1)), body])
