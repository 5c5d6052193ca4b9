"""What a figure does besides dancing and travelling, read from actions.toml."""

from functools import cache
from typing import Any

import numpy as np

from songstage.engine.actors.figures.motion import Motion
from songstage.engine.actors.figures.moves import Key, Move, chained, table
from songstage.engine.actors.figures.poses import CHANNELS, FEET, HEIGHT, NO_CHANGE, Poses, pose_of
from songstage.engine.actors.figures.skeleton import SIDES, Build
from songstage.engine.easing import TAU

MARGIN = 3  # beats for which an action that is done once holds its first pose before, and its last after
BREATH = pose_of({"chest": [0, -1.7], "head": [0, 1.0], "arms": [0.8, 0]}, NO_CHANGE)
BREATH_SECONDS = 3.4
HOLDING = pose_of({"right_arm": [24, -14, 0.88, 14, 0], "right_hand": [-12, -75, 0.45, 0]})
HOLDING_ARM = np.r_[CHANNELS["right_arm"], CHANNELS["right_hand"], CHANNELS["right_touch"]]
LEVELLED = pose_of({"pelvis": [0, 32], "head": [0, -12], "feet": [-0.14, 0, 0.42, 0, 30]}, NO_CHANGE)
# The channels in metres, which are written for the plain build.
LENGTHS = np.r_[
    CHANNELS["hips"], FEET[:, :3].ravel(), *(np.r_[CHANNELS[f"{side}_touch"]][1:] for side in SIDES)
]


@cache
def motion_of(action: str) -> Motion:
    """An action that repeats. In `fly` and `swim` the toes are clear of the floor."""
    return chained([_move(action)], snap=0)


def acted(action: str, progress: Any) -> Poses:
    """The poses as `progress` goes from 0 to 1 through an action, or through one repeat of it."""
    if not table("actions")[action].get("once"):
        return motion_of(action).at(progress * motion_of(action).length)
    motion = _held(action)
    return motion.at(MARGIN + progress * (motion.length - 3 * MARGIN))


def breathing(poses: Poses, seconds: Any) -> Poses:
    return poses + BREATH * np.sin(TAU * seconds / BREATH_SECONDS)[..., None]


def holding(poses: Poses) -> Poses:
    """With the right hand out ahead, however the trunk bends and turns."""
    held, trunk = poses.copy(), poses[..., CHANNELS["pelvis"]] + poses[..., CHANNELS["chest"]]
    held[..., HOLDING_ARM] = HOLDING[HOLDING_ARM]
    held[..., HOLDING_ARM[:2]] += (0.85, 0.7) * trunk[..., :2]
    return held


def swimming_along(steps: Any) -> Poses:
    """The stroke of `swim`, with the body laid out along its way."""
    return motion_of("swim").at(steps) + LEVELLED


def fitted(poses: Poses, build: Build, lift: float = 1.0) -> Poses:
    """For longer or shorter legs, so that knees still meet the floor. `lift` scales a rise into the air."""
    poses = poses.copy()
    lowered = (1 - lift) * poses[..., FEET[:, 2]].min(axis=-1, keepdims=True)
    poses[..., [HEIGHT, *FEET[:, 2]]] -= lowered
    poses[..., LENGTHS] *= build.leg / Build().leg
    return poses


def _move(action: str) -> Move:
    """One that comes `after` another starts in the other's last pose."""
    fields = dict(table("actions")[action])
    fields.pop("once", None)
    before = _move(fields.pop("after")).poses[-1] if "after" in fields else None
    move = Move.model_validate(fields)
    if before is None:
        return move
    first = Key.model_validate({"at": 0} | {part: before[it].tolist() for part, it in CHANNELS.items()})
    return move.model_copy(update={"keys": [first, *move.keys]})


@cache
def _held(action: str) -> Motion:
    move = _move(action)
    first, *_ = keys = [key.model_copy(update={"at": key.at + MARGIN}) for key in move.keys]
    padded = [first.model_copy(update={"at": 0}), *keys, Key(at=move.beats + 2 * MARGIN)]
    return chained([Move(beats=move.beats + 3 * MARGIN, keys=padded)], snap=0)
