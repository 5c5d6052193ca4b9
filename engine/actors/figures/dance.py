"""Dance styles and their moves, read from dances/, and the phrases that a section's moves are put in."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np
from pydantic import ConfigDict, Field

from songstage.engine.actors.figures.motion import Motion
from songstage.engine.actors.figures.poses import AT_EASE, Poses, mirrored, pose_of
from songstage.engine.easing import lerp
from songstage.engine.look.identity import Identity
from songstage.engine.look.personality import affinity
from songstage.engine.look.theme import Tags
from songstage.engine.rng import Rng
from songstage.engine.spec import Spec

BARS_A_MOVE = 2  # at least; a shorter move is repeated
MOVES_A_PHRASE = 4


class Key(Spec):
    """A pose that is reached on a beat. Its other keys are the parts that differ from the key before."""

    model_config = ConfigDict(extra="allow")
    at: float
    snap: float | None = None  # in place of the style's


class Move(Spec):
    beats: int
    energy: float  # the tension that it suits
    alternate: bool = False  # whether every other repeat is mirrored
    keys: list[Key]

    def poses(self) -> Poses:
        poses = [AT_EASE]
        for key in self.keys:
            poses.append(pose_of(key.model_extra or {}, poses[-1]))
        return np.array(poses[1:])


class Style(Spec):
    about: str
    tags: Tags
    suits: dict[str, float]
    metre: int = 4
    snap: float
    bounce: float  # metres that the knees give on a kick
    quickest: float = 0.3  # seconds a beat; to faster music it dances at half time
    moves: dict[str, Move] = Field(min_length=1)


@cache
def styles() -> dict[str, Style]:
    paths = sorted(files("songstage.engine.actors.figures.dances").iterdir(), key=lambda path: path.name)
    return {
        path.name.removesuffix(".toml"): Style.model_validate(tomllib.loads(path.read_text("utf-8")))
        for path in paths
        if path.name.endswith(".toml")
    }


def style_for(identity: Identity, metre: int) -> Style:
    """The song's style, among those in its metre if there are any."""
    fitting = {name: it for name, it in styles().items() if (it.metre == 3) == (metre % 3 == 0)} or styles()
    listed = identity.theme.shortlist({name: it.tags for name, it in fitting.items()})
    weights = {name: affinity(identity.personality, fitting[name].suits) ** 3 for name in listed}
    return fitting[Rng(identity.seed).weighted("dance", weights)]


def phrase(style: Style, rng: Rng, tension: float, size: float) -> Motion:
    """Moves that suit `tension`, drawn by `rng`. `size` scales their distance from standing at ease."""
    weights = {name: 2.0 ** (-30 * (move.energy - tension) ** 2) for name, move in style.moves.items()}
    return sequence(style, rng.ranked("moves", weights)[:MOVES_A_PHRASE], size)


def sequence(style: Style, names: list[str], size: float = 1.0) -> Motion:
    keys: list[tuple[float, Any, float]] = []
    start = 0
    for move in (style.moves[name] for name in names):
        poses = move.poses()
        poses[:, 1:] = lerp(AT_EASE, poses, size)[:, 1:]  # a turn is whole at any size
        for repeat in range(max(BARS_A_MOVE * style.metre // move.beats, 1 + move.alternate)):
            shown = mirrored(poses) if move.alternate and repeat % 2 else poses
            for key, pose in zip(move.keys, shown, strict=True):
                keys.append((start + key.at, pose, style.snap if key.snap is None else key.snap))
            start += move.beats
    beats, poses, snaps = map(np.array, zip(*keys, strict=True))
    return Motion(beats, poses, snaps, start)
