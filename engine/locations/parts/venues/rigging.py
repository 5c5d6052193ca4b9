"""What hangs over a stage: trusses, line arrays and chains."""

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.easing import TAU
from songstage.engine.locations.parts.lines import evenly, rods
from songstage.engine.locations.parts.venues.hardware import ALLOY, PAINT, shadowless
from songstage.engine.modelling import shapes
from songstage.engine.modelling.mesh import joined
from songstage.engine.modelling.prop import Prop
from songstage.engine.transforms import aimed, placed, vectors


def trusses(*paths: ArrayLike, side: float = 0.42) -> Prop:
    """A triangular lattice along each path (points, 3)."""
    meshes = []
    for path in paths:
        chords = (
            shapes.tube(evenly(path, side), 0.58 * side, 3).points.reshape(-1, 4, 3)[:, :3].astype(np.float64)
        )
        lacing = rods(
            chords[1::2], np.roll(np.stack([chords[:-1:2], chords[2::2]]), 1, axis=2), 0.04 * side, 3
        )
        meshes += [shapes.tube(chords[::2].swapaxes(0, 1), 0.075 * side, 4), lacing]
    return shadowless(joined(meshes), ALLOY, placed())


def hoists(at: ArrayLike) -> Prop:
    """The motors and the lines that a truss hangs from."""
    motor = shapes.box((0.25, 0.35, 0.3), 0.05).placed((0, 0, 0.5)) + rods((0, 0, 0), (0, 0, 9), 0.02, 3)
    return shadowless(motor, ALLOY, placed(at), 0.3)


def line_arrays(tops: ArrayLike, boxes: int = 10) -> Prop:
    """Columns of loudspeakers that curve down toward the front rows."""
    tilt = 0.7 * np.linspace(0, 1, boxes) ** 2
    at = -0.34 * vectors(np.sin(tilt).cumsum(), 0, np.cos(tilt).cumsum())
    box = shapes.box((0.6, 1.1, 0.31), 0.02).tinted(0.03) + shapes.box((0.01, 0.42, 0.23)).placed(
        vectors(0.3, [-0.29, 0.29], 0.04)
    ).tinted(0.12)
    column = box.placed(at, pitch=-tilt) + rods(vectors(0, [-0.4, 0.4], 0), (0, 0, 6), 0.015, 3).tinted(0.1)
    return shadowless(column, PAINT, placed(tops))


def chains(paths: ArrayLike) -> Prop:
    """A link between each two points of `paths` (..., points, 3)."""
    paths = np.asarray(paths)
    starts, ends = paths[..., :-1, :], paths[..., 1:, :]
    link = shapes.tube(shapes.arc(0.5, 0, TAU, 6) * (1.3, 0.6, 1) + vectors(0.5, 0, 0), 0.1, 3)
    turn = np.pi / 2 * np.arange(starts.shape[-2]) + 0.6
    links = aimed(starts, ends, bank=turn, scale=np.linalg.norm(ends - starts, axis=-1))
    return shadowless(link.transformed(links), ALLOY, placed(), 0.3)
