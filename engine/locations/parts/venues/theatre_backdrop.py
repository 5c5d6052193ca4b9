"""The lit scenery at the back of a theatre's stage."""

import numpy as np

from songstage.engine.easing import TAU, lerp, smoothstep
from songstage.engine.locations.parts.cue import Cue
from songstage.engine.locations.parts.lines import SIDES, rods, upright_arc
from songstage.engine.locations.parts.venues import (
    drapes,
    stage_lights,
)
from songstage.engine.locations.parts.venues.hardware import BRASS, EMITTER, lit, shadowless
from songstage.engine.locations.parts.venues.show import (
    TUNGSTEN,
    WHITE,
    Fitting,
    Gels,
)
from songstage.engine.locations.place import Part
from songstage.engine.locations.site import Site
from songstage.engine.modelling import materials, shapes
from songstage.engine.modelling.material import Material
from songstage.engine.modelling.prop import Prop
from songstage.engine.transforms import placed, vectors


def backdrop(site: Site, gels: Gels, velvet: Material) -> list[Fitting]:
    """Arches, towers or a fan of leaves round a moon. Each lights with its band of the spectrum."""
    count = site.rng.pick("leaves", (11, 13, 17))
    style = site.rng.pick("backdrop", ("shell", "fan", "towers"))
    if style == "towers":
        across = np.linspace(-1, 1, count)
        order, edge = abs(across), vectors(0, 0.45 * SIDES, np.array([[0], [0.85], [1]]))
        edge[-1, :, 1] *= 0.02
        leaf = shapes.surface(edge).tinted(np.repeat([1.5, 0.15, 0.05], 2)[:, None])
        heights = 5.2 - 3.2 * order - 0.8 * (np.arange(count) % 2)
        poses = placed(vectors(-5.3, 4.2 * across, 0), stretch=vectors(1, 8.4 / count, heights))
        trim, beads = shapes.tube(edge.swapaxes(0, 1), 0.012, 4), upright_arc(1.5, -1.1, np.pi + 1.1, 33)
    elif style == "shell":
        order = np.linspace(0, 1, 5)
        cove = upright_arc([1.0, 1.07, 1.2, 1.26], -0.6, np.pi + 0.6, 49)[:, ::-1]
        leaf = shapes.surface(cove).tinted(np.repeat([1.0, 0.4, 0.1, 0.03], 49)[:, None])
        poses = placed(vectors(-5.3 + 0.3 * order, 0, 1.4), scale=1.55 * 1.26 ** np.arange(5))
        trim, beads = (
            shapes.tube(upright_arc(1.0, -0.6, np.pi + 0.6, 49), 0.012, 4),
            upright_arc(2.47, -0.55, np.pi + 0.55, 41),
        )
    else:
        turn = np.linspace(-1, 1, count)
        order, along = abs(turn), np.sin(np.linspace(0, np.pi / 2, 20))
        width = 1.5 / count * (0.35 + along) * np.sqrt(1.002 - along**10)
        blade = vectors(0, width[:, None] * np.linspace(-1, 1, 5), 0.3 + 0.9 * along[:, None])
        leaf = shapes.surface(blade).tinted(
            (lerp(1.0, 0.1, along)[:, None] * [0.45, 0.8, 1, 0.8, 0.45]).reshape(-1, 1)
        )
        poses = placed(vectors(-5.3 - 0.15 * order, 0, 1.4), bank=1.75 * turn, scale=3.3 - 0.5 * order**2)
        trim, beads = (
            shapes.tube(blade[:, [0, -1]].swapaxes(0, 1), 0.006, 4),
            upright_arc(1.5, -1.1, np.pi + 1.1, 33),
        )
    moon = shapes.surface(upright_arc(np.linspace(0.001, 1.45, 6), 0, TAU, 49)[:, ::-1])
    moon = moon.tinted(
        lerp(
            lerp(gels.beam, WHITE, 0.3),
            0.75 * gels.beam,
            smoothstep(0, 1.5, np.linalg.norm(moon.points, axis=1))[:, None],
        )
    )

    moon, mottled = (
        moon.mapped(moon.points[:, 1:]),
        EMITTER.but(texture=materials.plaster().texture, size=3.0, bump=0),
    )

    def moving(cue: Cue) -> list[Part]:
        return [
            lit(
                leaf,
                poses,
                lerp(gels.beam, gels.wash, smoothstep(-0.3, 0.6, order)[:, None]),
                0.4 + 0.3 * cue.loudness(0.8 * order),
            ),
            lit(moon, placed((-5.15, 0, 1.4)), 1.0, 0.85 + 0.1 * cue.chord, mottled),
        ]

    return [
        Prop(drapes.hanging(17, 8.5), velvet, placed((-5.8, -8.5, 0)), casts_shadow=False),
        Prop(trim, BRASS, poses, casts_shadow=False),
        stage_lights.bulbs(beads + vectors(-5.0, 0, 1.4)),
        moving,
    ]


def hanging_stars(site: Site) -> list[Fitting]:
    """Gilt stars on wires, which turn slowly and glint with the lead's notes."""
    index, corner = np.arange(18), np.arange(10)
    outline = (
        np.where(corner % 2, 0.42, 1.0)[:, None]
        * upright_arc(1.0, np.pi / 2, 2.3 * np.pi, len(corner))[:, 1:]
    )
    star, own = shapes.slab([outline], 0.1), site.rng.field("star", index)
    y = np.linspace(-4.2, 4.2, len(index))
    at = vectors(-4.6 + 1.2 * own, y, 4.0 - 0.3 * abs(y) + 1.8 * site.rng.field("star height", index))

    def moving(cue: Cue) -> list[Part]:
        poses = placed(at, heading=0.7 * np.sin(0.3 * cue.clock + TAU * own), scale=0.09 + 0.12 * own)
        return [lit(star, poses, TUNGSTEN, 0.6 + (0.8 + cue.lead) * own)]

    return [shadowless(rods(at, at + vectors(0, 0, 4), 0.004, 3), BRASS, placed()), moving]
