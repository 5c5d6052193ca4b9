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
from songstage.engine.scenes.timing import PLAINLY, Manner
from songstage.engine.transforms import Matrices


class Performer(Protocol):
    """Its unit of length is the actor's longest side. `action` is one of ACTIONS; without one, it dances.

    Only the actions in TO_MUSIC read the signals.
    """

    def __init__(
        self, spec: ActorSpec, identity: Identity, rhythm: Rhythm, manner: Manner = PLAINLY
    ) -> None: ...

    def props(self, t: float, glow: float, pace: float = 0.0, action: str = "") -> tuple[Prop, ...]:
        """The actor at `t`, on the spot. With a `pace`, in steps a count, and no action, it walks."""

    def travelled(self, t: float, action: str) -> float:
        """How far along x to move it, for its feet not to slide: 0 half way through the shot.

        If its props are of an earlier time, so must this be.
        """

    def face(self, t: float, action: str = "") -> NDArray[np.float64]:
        """Where its face is, steadied for a camera to follow."""

    def grip(self, t: float, action: str = "") -> NDArray[np.float64]:
        """The middle of what it holds, in its hands or its mouth."""

    def chest(self, t: float, action: str = "") -> Matrices:
        """The chest's frame, unscaled."""

    def outline(self, times: NDArray[np.float64], action: str) -> NDArray[np.float64]:
        """Points (time, point, 3) whose hull is about the body's."""


PERFORMERS: dict[str, type[Performer]] = {FIGURE: Dancer, CREATURE: Animal}
