"""A drum kit that faces x, whose cymbals swing and whose heads light up as they are struck."""

from functools import cache

import numpy as np

from songstage.engine.audio.signals import CRASH, HAT, SNARE, TOM
from songstage.engine.easing import TAU
from songstage.engine.locations.parts.cue import Cue
from songstage.engine.locations.parts.lines import rods
from songstage.engine.locations.parts.venues.hardware import (
    BRASS,
    CHROME,
    LACQUER,
    PAINT,
    disc,
    lit,
    shadowless,
    tripod,
)
from songstage.engine.locations.parts.venues.show import Fitting
from songstage.engine.locations.place import Part
from songstage.engine.locations.site import Colour
from songstage.engine.modelling import shapes
from songstage.engine.modelling.mesh import Mesh, joined
from songstage.engine.modelling.prop import Prop
from songstage.engine.transforms import Matrices, placed, vectors

# x, y, z of the centre, radius, depth, and the tilt toward the drummer.
DRUMS = np.array([
    (-0.12, -0.18, 0.82, 0.14, 0.2, 0.4), (-0.12, 0.17, 0.82, 0.125, 0.18, 0.4),
    (-0.5, 0.38, 0.62, 0.18, 0.14, 0.1), (-0.42, -0.58, 0.45, 0.2, 0.38, 0.05),
])  # fmt: skip
# x, y, z, radius, and the part that strikes it.
CYMBALS = np.array([
    (-0.45, 0.78, 0.93, 0.18, HAT), (-0.05, 0.58, 1.42, 0.24, CRASH), (0.0, -0.55, 1.5, 0.25, SNARE),
    (-0.3, -0.9, 1.15, 0.28, HAT), (-0.4, 1.05, 1.55, 0.22, TOM),
])  # fmt: skip
KICK_RADIUS = 0.3
STOOL = (-0.95, 0.0, 0.58)  # the middle of its seat
# Where a drummer strikes each part.
HEADS = {
    SNARE: np.array([-0.46, 0.33, 0.7]),
    HAT: np.array([-0.4, -0.74, 1.14]),
    TOM: np.array([-0.18, -0.18, 0.92]),
    CRASH: np.array([-0.17, -0.48, 1.47]),
}


def drum_kit(pose: Matrices, shell: Colour, glow: Colour, kicks: int = 1) -> list[Fitting]:
    shells, heads, chrome = _drums(kicks)
    cymbal = shapes.lathe(
        [(0, 0.09), (0.9, -0.02), (1, -0.02), (0.6, 0.05), (0.22, 0.09), (0.15, 0.17), (0, 0.19)], 20
    )
    fronts, front = pose @ placed(_kick_centres(kicks)), _front_head()
    parts, index = CYMBALS[:, 4].astype(int), np.arange(len(CYMBALS))

    def moving(cue: Cue) -> list[Part]:
        struck = np.array([cue.rhythm.struck(part, cue.t) for part in parts])
        swing = struck * np.where(parts == HAT, 0.1, 0.35)
        pitch, bank = (
            0.28 * (index > 0) + swing * np.cos(19 * cue.t + index),
            swing * np.sin(15 * cue.t + index),
        )
        return [
            shadowless(
                cymbal,
                BRASS,
                pose
                @ placed(
                    CYMBALS[:, :3],
                    pitch=pitch,
                    bank=bank - 0.25 * CYMBALS[:, 1] * (index > 0),
                    scale=CYMBALS[:, 3],
                ),
            ),
            lit(front, fronts, glow, 0.35 + 1.6 * cue.kick),
        ]

    return [
        Prop(shells, LACQUER, pose, shell),
        Prop(heads, PAINT, pose, 0.6, reflected=False),
        Prop(chrome, CHROME, pose, reflected=False),
        Prop(
            cymbal,
            BRASS,
            pose @ placed(CYMBALS[0, :3] - (0, 0, 0.03), bank=np.pi, scale=0.18),
            reflected=False,
        ),
        moving,
    ]


def _kick_centres(kicks: int) -> np.ndarray:
    return vectors(0, 0.66 * (np.arange(kicks) - (kicks - 1) / 2), KICK_RADIUS + 0.02)


def _front_head() -> Mesh:
    ring = shapes.torus(0.19, 0.008, 24, 4).placed((0.232, 0, 0), pitch=np.pi / 2)
    return disc(KICK_RADIUS, 0.23, 24) + (ring + disc(0.055, 0.235).placed((0, 0.09, -0.08))).tinted(0.03)


@cache
def _drums(kicks: int) -> tuple[Mesh, Mesh, Mesh]:
    """The shells, the heads and the metalwork."""
    radius, depth, tilt = DRUMS[:, 3:].T
    small = placed(DRUMS[:, :3], pitch=tilt, stretch=vectors(radius, radius, depth))
    large = placed(_kick_centres(kicks), pitch=np.pi / 2, stretch=(KICK_RADIUS, KICK_RADIUS, 0.45))
    poses = np.concatenate([small, large])
    shell = shapes.lathe([(0, -0.5), (1, -0.5), (1, 0.5)], 20)
    hoop = shapes.lathe([(0.98, -0.04), (1.06, -0.04), (1.06, 0.04), (0.98, 0.04)], 20)
    lugs = shapes.arc(1.07, 0, TAU, 8)[:-1]
    rims = hoop.placed(vectors(0, 0, [-0.5, 0.5])) + rods(
        lugs - (0, 0, 0.5), lugs + vectors(0, 0, 0.5), 0.035, 3
    )
    stands = [
        tripod(z).placed((x, y, 0), heading=y)
        for x, y, z in [*CYMBALS[:, :3], *DRUMS[2:, :3], (*STOOL[:2], 0.5)]
    ]
    stool = shapes.lathe([(0, 0.48), (0.18, 0.48), (0.19, 0.54), (0.15, 0.58), (0, 0.58)], 12).placed(
        (*STOOL[:2], 0)
    )
    heads = shapes.lathe([(1, 0.5), (0, 0.5)], 20).transformed(poses) + stool.tinted(0.05)
    return shell.transformed(poses), heads, joined([rims.transformed(poses), *stands])
