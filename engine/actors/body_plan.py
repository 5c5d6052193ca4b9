"""What an archetype's file defines: body plans, each a function that models pieces and a rig of joints."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from manifold3d import Manifold

from songstage.engine.actors.shapes import Shapes
from songstage.engine.actors.spec import Drive, Joint, JointKind, Z
from songstage.engine.easing import TAU
from songstage.engine.look.theme import Tags
from songstage.engine.spec import Triple
from songstage.engine.transforms import Matrices, rotation, translation


@dataclass(frozen=True)
class Mounted:
    """One rigid piece, with a transform (..., 4, 4) from its frame to the body's for each copy."""

    shape: Manifold
    mounts: Matrices = field(default_factory=lambda: np.eye(4))
    morphed: Matrices = field(default_factory=lambda: np.empty((0, 4, 4)))


Pieces = dict[str, Mounted]


@dataclass(frozen=True)
class BodyPlan:
    build: Callable[[Shapes], Pieces]
    rig: tuple[Joint, ...]
    suits: dict[str, float]  # the personality traits, from 0 to 1, that it fits best
    has_front: bool = False  # keeps facing forward instead of turning
    tags: Tags = ()  # what it is, by which `about` asks for it or rules it out


def circle(count: int, radius: float = 0.0, height: float = 0.0, offset: float = 0.0) -> Matrices:
    """Mounts (count, 4, 4) round the z axis, each with x outward. `offset` is in gaps between mounts."""
    return rotation(Z, TAU * (np.arange(count) + offset) / count) @ translation((radius, 0, height))


def laid_out(**shapes: Manifold) -> Pieces:
    """Unconnected pieces of radius about 1, spaced round a circle, for scenes that place each separately."""
    places = circle(len(shapes), radius=0.45 * len(shapes))
    return {name: Mounted(shape, place) for (name, shape), place in zip(shapes.items(), places, strict=True)}


def _joint(kind: JointKind) -> Callable[..., Joint]:
    def joint(
        piece: str, axis: Triple, drive: Drive, amount: float, stagger: float = 0.0, **more: Any
    ) -> Joint:
        return Joint(piece=piece, kind=kind, axis=axis, drive=drive, range=amount, stagger=stagger, **more)

    return joint


turn, slide, orbit = _joint("turn"), _joint("slide"), _joint("orbit")
stride, morph = _joint("stride"), _joint("morph")


def carried(piece: str, parent: str) -> Joint:
    """A joint that only attaches `piece` to `parent`."""
    return slide(piece, Z, "sway", 0.0, parent=parent)
