"""Draws citizens as articulated meshes, near the camera and when the impostor atlas is baked."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from songstage.engine.actors.characters.figure import Figure
from songstage.engine.actors.spec import Z
from songstage.engine.scenes.frame import Batch
from songstage.engine.scenes.groups.impostors import Posed
from songstage.engine.transforms import apply, rotation, scaling, translation


def bodies_of(figures: Sequence[Figure], posed: Posed, close: Any = False) -> list[Batch]:
    """Return batches for `posed`. `close`, one flag or (n,) flags, marks those that get finer meshes."""
    batches, close = [], np.broadcast_to(close, len(posed))
    for index, figure in enumerate(figures):
        if own := posed[posed.figure == index]:
            placements = translation(own.feet) @ rotation(Z, own.heading) @ scaling(own.height)
            lamps = np.column_stack([apply(placements, figure.lamp), 0.2 * own.height])
            batches += [
                Batch(
                    piece,
                    ("body", "trim", "glow"),
                    placements[who] @ matrices,
                    np.ones(len(who), int),
                    lamps[who],
                    own.glow[who],
                    dye=own.dye[who],
                )
                for piece, who, matrices in figure.parts(own.clip, own.phase, close[posed.figure == index])
            ]
    return batches
