"""Posing many copies of an actor at once, in closed form."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from songstage.engine.actors.body import Body, Piece
from songstage.engine.actors.spec import ActorSpec, Drive
from songstage.engine.transforms import Matrices, rotation, translation

Drives = Callable[[Drive, NDArray[np.float64]], NDArray[np.float64]]  # a drive's value, so many seconds ago


@dataclass(frozen=True)
class PosedPiece:
    piece: Piece
    matrices: Matrices  # (actor, copy, 4, 4)
    lag: NDArray[Any]  # (actor, copy)


def pose(
    spec: ActorSpec, body: Body, placements: Matrices, lag: NDArray[Any], drives: Drives
) -> list[PosedPiece]:
    """`placements` (actor, 4, 4) put each body in the world, and `lag` (actor) is how late it hears the music."""
    posed = []
    for name, piece in body.pieces.items():
        trailing = np.arange(len(piece.mounts)) / len(piece.mounts)
        outer, inner = placements[:, None], piece.mounts
        for joint in spec.rig:
            if joint.piece != name:
                continue
            amount = joint.range * drives(
                joint.drive, lag[:, None] + (joint.stagger and joint.stagger * trailing)
            )
            if joint.kind == "slide":
                inner = inner @ translation(amount[..., None] * joint.axis)
            elif joint.kind == "turn":
                inner = inner @ rotation(joint.axis, amount)
            else:
                outer = (
                    outer @ translation(body.pivot) @ rotation(joint.axis, amount) @ translation(-body.pivot)
                )
        posed.append(PosedPiece(piece, outer @ inner, lag[:, None] + 0.2 * trailing))
    return posed
