"""`Figure`, the interface by which a crowd poses its citizens, and its implementation for walkers."""

from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from songstage.engine.actors.body import Body, Piece
from songstage.engine.actors.pose import Performance, pose, stride_length
from songstage.engine.actors.spec import ActorSpec, Joint, X, Y, Z
from songstage.engine.easing import TAU
from songstage.engine.transforms import Matrices


class Clip(IntEnum):
    """Each is a loop, with a phase from 0 to 1. A figure that lacks one may play IDLE in its place."""

    WALK = 0  # two steps, with a foot landing at 0 and at a half
    IDLE = 1  # looking round
    DANCE = 2  # two steps, on the spot
    BOW = 3  # upright at 0, and lowest at a half
    SIT = 4
    LEAN = 5  # back, against a wall


class FigurePart(NamedTuple):
    """Copies of one mesh, for some of the citizens that were posed together."""

    piece: Piece
    who: NDArray[Any]  # (copy,) the index of the citizen that each copy belongs to
    matrices: Matrices  # (copy, 4, 4) from the piece's frame to that citizen's


class Figure(Protocol):
    """Stands on z = 0, faces along x, and fills at most a unit cube. Equal figures must pose alike."""

    @property
    def stride(self) -> float:
        """The length of one step of WALK, in the figure's units."""

    @property
    def lamp(self) -> NDArray[np.float64]:
        """The centre (3,) of its glowing faces."""

    def parts(self, clips: NDArray[Any], phases: NDArray[Any], close: Any = False) -> list[FigurePart]:
        """Poses a citizen for each of `clips` and `phases` (n,). `close` ones may get finer meshes."""

    def __hash__(self) -> int: ...


# Joints added to a walker's rig for the clips. Its legs follow them, with the feet planted.
_SINK, _SHIFT = (Joint(piece="torso", kind="slide", axis=axis, drive="opening", range=1) for axis in (Z, X))
_BEND, _ROCK = (Joint(piece="torso", kind="turn", axis=axis, drive="opening", range=1) for axis in (Y, X))
_LOOK = Joint(piece="head", kind="turn", axis=Z, drive="opening", range=1)


@dataclass(frozen=True)
class WalkerFigure:
    """One of the song's generated walkers."""

    spec: ActorSpec
    body: Body = field(compare=False)

    @property
    def stride(self) -> float:
        return stride_length(self.spec) / self.spec.scale

    @property
    def lamp(self) -> NDArray[np.float64]:
        return self.body.lamp

    def parts(self, clips: NDArray[Any], phases: NDArray[Any], close: Any = False) -> list[FigurePart]:
        walk, idle, dance, bow, sit, lean = (clips[:, None] == clip for clip in Clip)
        turn = TAU * phases[:, None]
        gestures = {
            _SINK: -0.3 * sit - 0.025 * lean - dance * 0.04 * (1 + np.cos(2 * turn)),
            _SHIFT: -0.08 * sit - 0.11 * lean,
            _BEND: bow * 0.2 * (1 - np.cos(turn)) - 0.16 * sit - 0.2 * lean,
            _ROCK: dance * 0.22 * np.cos(turn),
            _LOOK: (0.6 * idle + 0.3 * dance) * np.sin(turn),
        }

        def drive(joint: Joint, _: NDArray[Any]) -> Any:
            if joint.drive == "walk":
                return (walk | dance) * np.cos(joint.ratio * turn + TAU * joint.phase)
            return gestures.get(joint, np.zeros((1, 1)))

        steps = 2 * phases[:, None] * (walk | dance)
        posed = pose(self._gesturing, self.body, Performance(drive, np.zeros(1), "rest", steps, walk))
        everyone = np.arange(len(clips))
        return [
            FigurePart(it.piece, everyone.repeat(len(it.piece.mounts)), it.matrices.reshape(-1, 4, 4))
            for it in posed.values()
        ]

    @cached_property
    def _gesturing(self) -> ActorSpec:
        return self.spec.model_copy(update={"rig": (_SINK, _SHIFT, _BEND, _ROCK, _LOOK, *self.spec.rig)})
