"""What stands in the field round a festival's stage."""

import numpy as np

from songstage.engine.easing import TAU
from songstage.engine.locations.parts.cue import Cue
from songstage.engine.locations.parts.lines import SIDES, rods, upright_arc
from songstage.engine.locations.parts.venues.hardware import ALLOY, PAINT, lit, shadowless
from songstage.engine.locations.parts.venues.show import (
    TUNGSTEN,
    Fitting,
    Gels,
)
from songstage.engine.locations.parts.venues.stage_views import PIT
from songstage.engine.locations.place import Part
from songstage.engine.locations.site import Site
from songstage.engine.modelling import shapes
from songstage.engine.modelling.material import Material
from songstage.engine.transforms import aimed, apply, placed, vectors

SAILCLOTH = Material((1, 1, 1), roughness=0.9, translucency=0.7)


def big_wheel(at: tuple[float, float, float], gels: Gels) -> list[Fitting]:
    radius, rim = 13.0, upright_arc(13.0, 0, TAU, 21)[:-1]
    pose = aimed(at, (0, 0, at[2]))
    hoops = shapes.tube(upright_arc([radius, 0.8 * radius, 0.25 * radius], 0, TAU, 61), 0.13, 4)
    spoke = rods((0, 0, 1), (0, 0, radius), 0.09, 4)
    car = shapes.lathe([(0, -2), (0.7, -1.8), (0.8, -1.1), (0.1, -1.1), (0.1, -0.6), (0.9, -0.6), (0, 0)], 8)
    index = np.arange(len(rim))

    def moving(cue: Cue) -> list[Part]:
        turned = pose @ placed(bank=0.03 * cue.clock)
        return [
            lit(
                spoke,
                turned @ placed(bank=TAU * index / len(index)),
                gels.beam,
                0.4 + 2.5 * cue.chase(0.8 * index),
                reflected=False,
            ),
            lit(hoops, pose, gels.accent, 1.6 + cue.lead, reflected=False),
            shadowless(car, PAINT, placed(apply(turned, rim)), 0.3 * gels.blend(index % 3 / 2)),
        ]

    legs = rods((0.5, 0, 0), vectors(1, 7 * SIDES, PIT - at[2]), 0.3)
    return [shadowless(legs, ALLOY, pose), moving]


def fairground(site: Site, gels: Gels) -> list[Fitting]:
    """Striped tents and trees round the field, and flags over the crowd."""
    rng, index = site.rng, np.arange(26)
    angle, distance = (
        5.2 * ((index + 0.7 * rng.field("tent", index)) / len(index) - 0.5),
        42 + 22 * rng.field("far", index),
    )
    radius, z = np.array([(5, 0), (5, 2.4), (5.3, 2.4), (2.6, 3.8), (0.9, 5.6), (0.03, 8)]).T
    gore = shapes.surface(shapes.arc(1, 0, TAU / 16, 1) * radius[:, None, None] + vectors(0, 0, z[:, None]))
    tent = (gore.tinted(0.6 * TUNGSTEN) + gore.tinted(0.25 * gels.accent).placed(heading=TAU / 16)).placed(
        heading=TAU * np.arange(8) / 8
    )
    tents = placed(
        vectors(distance * np.cos(angle), distance * np.sin(angle), PIT),
        scale=0.7 + 0.5 * rng.field("size", index),
    )
    along, up = np.linspace(0, 1, 7), np.linspace(0, 1, 9)[:, None]
    flag = shapes.surface(
        vectors(
            0.12 * along * np.sin(7 * up + 4 * along),
            0.85 * along * np.sqrt(1.02 - up**3) * (0.5 + up),
            3.2 + 3.3 * up,
        )
    )
    poles = placed(
        vectors(
            9 + 20 * rng.field("flag x", index),
            np.resize(SIDES, len(index)) * (5 + 13 * rng.field("flag y", index)),
            PIT,
        )
    )
    poles = np.concatenate(
        [poles, placed(vectors(-9, np.outer([9.5, 11.5, 13.5, 15.5], SIDES).ravel(), PIT), scale=1.3)]
    )
    crown = shapes.sphere(1, 7).placed(
        vectors(0, [0, -0.8, 0.7, 0.2], [1.2, 0.6, 0.7, 1.9]), scale=(1, 0.8, 0.75, 0.6)
    )
    tree = np.arange(60)
    trees = placed(
        shapes.arc(110, 2.2, TAU - 2.2, len(tree) - 1) + vectors(0, 0, PIT),
        heading=tree,
        scale=1.6 + 2.2 * rng.field("tree", tree) ** 2,
    )
    return [
        shadowless(crown, PAINT.but(roughness=1), trees, (0.015, 0.03, 0.012)),
        shadowless(tent.tinted(1.1 - tent.points[:, 2:] / 9), SAILCLOTH.but(glow=0.5), tents),
        shadowless(
            flag.swaying(0.35 * flag.points[:, 1]),
            SAILCLOTH.but(glow=0.15),
            poles,
            0.6 * gels.blend(np.arange(len(poles)) % 3 / 2),
        ),
        shadowless(rods((0, 0, 0), (0, 0, 6.6), 0.025, 4), ALLOY, poles),
    ]
