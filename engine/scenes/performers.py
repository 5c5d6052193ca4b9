"""What poses each skinned archetype."""

from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from songstage.engine.actors.spec import CREATURE, FIGURE, ActorSpec
from songstage.engine.direction.rhythm import Rhythm
from songstage.engine.look.identity import Identity
from songstage.engine.modelling.prop import Prop
from songstage.engine.scenes.animal import Animal
from songstage.engine.scenes.dancer import Dancer


class Performer(Protocol):
    def __init__(self, spec: ActorSpec, identity: Identity, rhythm: Rhythm) -> None: ...

    def props(self, t: float, glow: float, pace: float = 0.0, action: str = "") -> tuple[Prop, ...]:
        """The actor at `t`, one unit along its longest side. With a `pace`, in steps a count, it walks.

        `action` is one of ACTIONS. Without one, it dances. It travels on the spot: see `travelled`.
        """

    def travelled(self, t: float, action: str) -> float:
        """How far along x to move it, in those units, for its feet not to slide: 0 half way through the shot.

        If its props are of an earlier time, so must this be.
        """

    def face(self, t: float, action: str = "") -> NDArray[np.float64]:
        """Where its face is, in those units, and steadied for a camera to follow."""


PERFORMERS: dict[str, type[Performer]] = {FIGURE: Dancer, CREATURE: Animal}
