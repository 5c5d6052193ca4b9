"""Evaluates an actor's rig for many instances at once, as a pure function of the moment."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from songstage.engine.actors.body import Body, Piece
from songstage.engine.actors.creatures.catalog import SPECIES
from songstage.engine.actors.figures.skeleton import FIGURE_HEIGHT
from songstage.engine.actors.figures.walk import STRIDE
from songstage.engine.actors.gait import foot_offset, reach
from songstage.engine.actors.spec import CREATURE, FIGURE, ActorSpec, Joint, State
from songstage.engine.easing import lerp
from songstage.engine.transforms import Matrices, rotation, translation


@dataclass(frozen=True)
class Performance:
    """The inputs of a rig at one moment, for a group of instances."""

    drive: Callable[[Joint, NDArray[Any]], NDArray[np.float64]]  # a joint's drive, given delays in seconds
    lag: NDArray[Any]  # (actor,) seconds by which each instance trails the music
    state: State
    steps: Any  # steps taken so far: one number, or (actor, 1)
    travelling: Any  # False for stepping on the spot: one value, or (actor, 1)


@dataclass(frozen=True)
class PosedPiece:
    piece: Piece
    matrices: Matrices  # (actor or 1, copy, 4, 4): from the piece's frame to the body's
    lag: NDArray[Any]  # (actor, copy) seconds by which each copy's glow trails the music


def pose(spec: ActorSpec, body: Body, performance: Performance) -> dict[str, PosedPiece]:
    """Each piece's transforms: forward kinematics in the rig's order, then inverse kinematics for legs."""
    parents = {joint.piece: joint.parent for joint in spec.rig if joint.parent}
    lag = performance.lag[:, None]

    @cache
    def posed(name: str) -> Matrices:
        piece = body.pieces[name]
        outer, inner = np.eye(4), piece.mounts[None]
        for joint in spec.rig:
            if joint.piece != name or joint.kind == "stride" or not joint.range:
                continue
            if joint.state not in (None, performance.state):
                continue
            delay = lag + joint.stagger * _trailing(piece) if joint.stagger else lag
            amount = joint.range * performance.drive(joint, delay)
            if joint.kind == "morph":
                inner = lerp(inner, piece.morphed, np.clip(amount, 0, 1)[..., None, None])
            elif joint.kind == "slide":
                inner = inner @ translation(amount[..., None] * joint.axis)
            elif joint.kind == "turn":
                inner = inner @ rotation(joint.axis, amount)
            else:
                pivot = body.pivot
                outer = outer @ translation(pivot) @ rotation(joint.axis, amount) @ translation(-pivot)
        if name in parents:
            outer = posed(parents[name]) @ np.linalg.inv(body.pieces[parents[name]].mounts) @ outer
        return outer @ inner

    matrices = {name: posed(name) for name in body.pieces}
    for joint in spec.rig:
        if joint.kind == "stride":
            leg = parents[parents[joint.piece]], parents[joint.piece], joint.piece
            # Neighbouring feet are half a cycle apart, so one of each pair lands on every step.
            cycle = performance.steps / 2 + joint.phase + np.arange(len(body.pieces[joint.piece].mounts)) / 2
            offset = foot_offset(cycle, joint.range, travelling=performance.travelling)
            hips = matrices[leg[0]][..., :3, 3]
            thigh, shin, foot = (body.pieces[name].mounts for name in leg)
            matrices |= zip(leg, reach(thigh, shin, foot, hips, offset), strict=True)
    return {
        name: PosedPiece(piece, matrices[name], lag + 0.08 * _trailing(piece))
        for name, piece in body.pieces.items()
    }


def stride_length(spec: ActorSpec) -> float:
    """Metres that an actor covers in a step; 0 if it neither walks nor swims."""
    if spec.archetype == FIGURE:
        return spec.scale * STRIDE / FIGURE_HEIGHT
    if spec.archetype == CREATURE:
        return spec.scale * SPECIES[spec.plan].stride / max(SPECIES[spec.plan].size)
    return spec.scale * next((joint.range for joint in spec.rig if joint.kind == "stride"), 0.0)


def _trailing(piece: Piece) -> NDArray[np.float64]:
    return np.arange(len(piece.mounts)) / len(piece.mounts)
