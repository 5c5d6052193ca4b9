"""Moves as they are written in TOML: keys that name stances and arms from positions.toml."""

import tomllib
from collections.abc import Sequence
from functools import cache, cached_property
from importlib.resources import files
from typing import Any, Literal

import numpy as np
from pydantic import ConfigDict

from songstage.engine.actors.figures.motion import Motion
from songstage.engine.actors.figures.poses import AT_EASE, CHANNELS, FEET, TOE, Poses, mirrored, pose_of
from songstage.engine.actors.figures.skeleton import SIDES
from songstage.engine.easing import lerp
from songstage.engine.spec import Spec

GAZE = (0.45, -0.45)  # the share of an arm's two angles that the head follows


@cache
def table(name: str) -> dict[str, Any]:
    """The contents of a TOML file beside this one."""
    return tomllib.loads(files("songstage.engine.actors.figures").joinpath(f"{name}.toml").read_text("utf-8"))


class Key(Spec):
    """A pose that is reached on a beat. What it leaves out stays as it was at the key before.

    Its other keys are parts (see poses.py), which are set last.
    """

    model_config = ConfigDict(extra="allow")
    at: float
    stance: str | None = None  # the side that carries the weight and a stance, as in "left lunge"
    arms: tuple[str, str] | None = None  # left and right
    look: Literal["left", "right"] | None = None  # toward that hand
    snap: float | None = None  # in place of the style's
    hop: float = 0.0

    def pose(self, before: Poses) -> Poses:
        pose, positions = before, table("positions")
        if self.stance:
            side, name = self.stance.split()
            stance = positions["stances"][name]
            pose = mirrored(pose_of(stance, mirrored(pose))) if SIDES.index(side) else pose_of(stance, pose)
        for side, name in zip(SIDES, self.arms or (), strict=False):
            arm, hand = positions["arms"][name]
            pose = pose_of({f"{side}_arm": arm, f"{side}_hand": hand}, pose)
        if self.look:
            turn, nod = pose[CHANNELS[f"{self.look}_arm"]][:2] * GAZE
            pose = pose_of({"head": [turn if self.look == "left" else -turn, nod]}, pose)
        return pose_of(self.model_extra or {}, pose)


class Move(Spec):
    beats: int
    energy: float = 0.5  # the tension that it suits
    alternate: bool = False  # whether every other repeat is mirrored
    keys: list[Key]

    @cached_property
    def poses(self) -> Poses:
        poses = [AT_EASE]
        for key in self.keys:
            poses.append(key.pose(poses[-1]))
        return np.array(poses[1:])


def chained(moves: Sequence[Move], snap: float, least_beats: int = 0, size: float = 1.0) -> Motion:
    """One move after another, each repeated to fill `least_beats`. A move that returns is mirrored.

    `size` is 1 for the moves as written.
    """
    keys: list[tuple[float, Poses, float, float]] = []
    start = 0
    for index, move in enumerate(moves):
        poses, returns = _sized(move.poses, size), sum(it is move for it in moves[:index])
        for repeat in range(max(least_beats // move.beats, 1 + move.alternate)):
            shown = mirrored(poses) if (returns + move.alternate * repeat) % 2 else poses
            for key, pose in zip(move.keys, shown, strict=True):
                keys.append((start + key.at, pose, snap if key.snap is None else key.snap, size * key.hop))
            start += move.beats
    beats, poses, snaps, hops = map(np.array, zip(*keys, strict=True))
    return Motion(beats, poses, snaps, hops, start)


def _sized(poses: Poses, size: float) -> Poses:
    """Less bend, shorter steps and softer elbows. The arms keep their aim, which is what names a pose."""
    sized, steps = poses.copy(), lerp(0.5, 1, size)
    for part in "pelvis", "chest", "head":
        sized[:, CHANNELS[part]] *= size
    sized[:, CHANNELS["hips"]] *= steps
    sized[:, FEET[:, :3]] = lerp(np.array([-TOE, 0, 0]), poses[:, FEET[:, :3]], steps)  # toward the mark
    reaches = [CHANNELS[f"{side}_arm"].start + 2 for side in SIDES]
    sized[:, reaches] = poses[:, reaches].clip(max=lerp(0.8, 1, size))
    return sized
