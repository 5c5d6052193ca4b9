"""What an archetype's file provides: body plans, each a model and the rig that moves it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from manifold3d import Manifold

from songstage.engine.actors.spec import Drive, Joint, Z
from songstage.engine.actors.workshop import Workshop
from songstage.engine.curves import TAU
from songstage.engine.spec import Triple
from songstage.engine.transforms import Matrices, rotation, translation


@dataclass(frozen=True)
class Mounted:
    """One rigid piece, and where each copy of it sits on the body."""

    shape: Manifold
    mounts: Matrices = field(default_factory=lambda: np.eye(4))


Model = dict[str, Mounted]


@dataclass(frozen=True)
class BodyPlan:
    build: Callable[[Workshop], Model]
    rig: tuple[Joint, ...]
    suits: dict[str, float]  # the personality that it fits best
    has_front: bool = False  # keeps facing forward instead of turning


def circle(count: int, radius: float = 0.0, height: float = 0.0, offset: float = 0.0) -> Matrices:
    """Mounts round the z axis, each with its x axis outward. `offset` is in steps."""
    return rotation(Z, TAU * (np.arange(count) + offset) / count) @ translation((radius, 0, height))


def _joint(kind: Literal["turn", "slide", "orbit"]) -> Callable[..., Joint]:
    def joint(piece: str, axis: Triple, drive: Drive, amount: float, stagger: float = 0.0) -> Joint:
        return Joint(piece=piece, kind=kind, axis=axis, drive=drive, range=amount, stagger=stagger)

    return joint


turn, slide, orbit = _joint("turn"), _joint("slide"), _joint("orbit")
