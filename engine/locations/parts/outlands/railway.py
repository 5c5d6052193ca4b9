"""A level crossing, and the freight train that closes it."""

from typing import Any

import numpy as np

from songstage.engine.easing import lerp, smoothstep
from songstage.engine.locations.parts.cue import Cue
from songstage.engine.locations.parts.interiors.forms import QUARTER, ball, block
from songstage.engine.locations.parts.land.arrays import draws
from songstage.engine.locations.parts.lines import SIDES
from songstage.engine.locations.parts.outlands.surroundings import CREAM, RED, SOOT, floodlit
from songstage.engine.locations.parts.venues.hardware import PAINT, lit, shadowless, turned_forward
from songstage.engine.locations.parts.venues.show import Fitting
from songstage.engine.locations.place import Part
from songstage.engine.modelling import shapes
from songstage.engine.modelling.mesh import joined
from songstage.engine.modelling.prop import Prop
from songstage.engine.rng import Rng
from songstage.engine.transforms import apply, placed, vectors

WAGONS, WAGON = 11, 12.0  # their number, and the metres from one to the next
CIRCUIT, SPEED = 380.0, 5.5  # metres after which the train comes round again, and metres a second


def level_crossing(rng: Rng, x: float, side: int) -> list[Fitting]:
    """Track along y, and a signal on each verge, whose two red lamps take turns with the bars."""
    track = block((0.1, 400, 0.06), vectors(x + 0.75 * SIDES, 0, 0)).tinted(0.3)
    track += block((3.2, 400, 0.035), (x, 0, -0.02)).tinted(0.05)
    cross = block((0.04, 1.9, 0.28), (0, 0, -0.14)).placed(
        vectors(0.12 + 0.02 * SIDES, 0, 4.2), bank=0.7 * SIDES
    )
    eyes = vectors(0.2, 0.52 * SIDES, 2.8)
    index = np.arange(9)
    boom = block((0.08, 0.16, 0.62), vectors(0, 0, 0.62 * index))
    boom = boom.tinted(np.array([CREAM, RED])[index % 2].repeat(len(boom.points) // 9, axis=0))
    signal = [
        shapes.cylinder(0.08, 4.9, 8).tinted(0.35),
        cross.tinted(1.6 * CREAM),
        (
            block((0.1, 1, 0.1), (0.08, 0, 2.75))
            + shapes.cylinder(0.34, 0.06, 14).placed(eyes, pitch=QUARTER)
        ).tinted(SOOT),
        block((0.4, 0.4, 1.2), bevel=0.04).tinted(0.2),
    ]
    poses = placed(vectors(x + 4, 4.5 * SIDES, 0), stretch=vectors(1, SIDES, 1))
    lenses = placed(apply(poses[:, None], eyes), stretch=(0.08, 0.19, 0.19))

    def moving(cue: Cue) -> list[Part]:
        turn = 0.5 + 0.5 * np.cos(np.pi * cue.bar) * np.tile(SIDES, 2)
        closed = smoothstep(40, 20, np.abs(_positions(cue.clock)).min())
        booms = placed(vectors(x + 3.7, 4.5 * SIDES, 0.9), bank=SIDES * lerp(0.2, QUARTER, closed), scale=0.8)
        return [
            lit(ball(1, 10), lenses, (1, 0.04, 0.02), 1.5 + 8 * turn * closed),
            shadowless(boom, PAINT.but(glow=0.35), booms),
        ]

    return [
        Prop(track, PAINT),
        floodlit(joined(signal).transformed(poses), placed(), 0.35),
        moving,
        _train(rng, x, side),
    ]


def _train(rng: Rng, x: float, side: int) -> Fitting:
    """Boxcars and tankers behind an engine. They shrink away far off."""
    bogies = shapes.cylinder(0.45, 1.7, 10).placed(vectors([-4.2, -3, 3, 4.2], 0.85, 0.5), bank=QUARTER)
    chassis = (bogies + block((WAGON, 0.3, 0.2), (0, 0, 0.9)) + block((11, 2.5, 0.25), (0, 0, 0.95))).tinted(
        0.1
    )
    boxcar = block((10.8, 2.7, 2.9), (0, 0, 1.2)) + block((2.4, 2.85, 2.6), (0, 0, 1.3)).tinted(0.6)
    boxcar += block((0.1, 2.85, 2.9), vectors(np.linspace(-5.3, 5.3, 12), 0, 1.2)).tinted(0.7)
    tanker = turned_forward(
        [(0, -5.4), (0.9, -5.2), (1.3, -4.7), (1.3, 4.7), (0.9, 5.2), (0, 5.4)], 14
    ).placed((0, 0, 2.5))
    tanker += shapes.cylinder(0.5, 1, 8).placed((0, 0, 3.2))
    engine = block((10.6, 2, 2.2), (0, 0, 1.2), 0.25) + block((2.4, 2.7, 3.1), (2.6, 0, 1.2), 0.2)
    kinds = np.append(2, draws(rng, "wagons", WAGONS - 1) < 0.3)
    paints = np.array([0.6 * RED, (0.3, 0.14, 0.04), (0.04, 0.1, 0.12), 0.3 * CREAM])[
        draws(rng, "paints", WAGONS, 0, 4).astype(int)
    ]
    meshes = [chassis + it for it in (boxcar, tanker, engine)]

    def moving(cue: Cue) -> list[Part]:
        y = _positions(cue.clock)
        poses = placed(
            vectors(x, side * y, 0),
            heading=side * QUARTER,
            scale=smoothstep(0.5, 0.45, np.abs(y) / CIRCUIT) + 1e-3,
        )
        return [
            shadowless(mesh, PAINT.but(glow=0.1), poses[kinds == it], paints[kinds == it])
            for it, mesh in enumerate(meshes)
            if it in kinds
        ]

    return moving


def _positions(clock: float) -> Any:
    """Each wagon's metres past the crossing."""
    return (SPEED * clock - WAGON * np.arange(WAGONS)) % CIRCUIT - CIRCUIT / 2
