"""Actions for bodies that are not human, as a few numbers that each kind of body interprets."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.easing import smoothstep
from songstage.engine.transforms import Matrices, placed, translation


class Posture(NamedTuple):
    low: float = 0.0  # 1 lies on the ground
    pitch: float = 0.0  # from -1, a bow, to 1, rearing
    roll: float = 0.0  # 1 has fallen on its left side, and -1 on its right
    neck: float = 0.0  # from -1, its mouth to the ground, to 1, skyward
    turn: float = 0.0  # of the head: 1 is to its left
    jaw: float = 0.0
    spread: float = 0.0  # of wings or petals, from -1 for shut to 1
    paw: float = 0.0  # 1 holds out a foreleg
    ahead: float = 0.0  # metres
    lift: float = 0.0  # likewise
    apart: float = 0.0  # how far a body of pieces is scattered

    @property
    def fallen(self) -> float:
        return abs(self.roll)

    def tilted(self, pivot: ArrayLike, pitch: float, roll: float) -> Matrices:
        """Turns a whole body about `pivot`, by so many radians at a `pitch` and a `roll` of 1."""
        return placed(pivot, pitch=pitch * self.pitch, bank=-roll * self.roll) @ translation(
            np.negative(pivot)
        )


AT_REST = Posture()


def posture_in(action: str, progress: float) -> Posture:
    """Each number eases from key to key as `progress` goes from 0 to 1."""
    values = {}
    for name, keys in _table().get(action, {}).items():
        at, value = np.array([(int(at) / 100, it) for at, it in keys.items()]).T
        values[name] = float(value[0] + np.diff(value) @ smoothstep(0, 1, (progress - at[:-1]) / np.diff(at)))
    return Posture(**values)


@cache
def _table() -> dict[str, Any]:
    return tomllib.loads(
        files("songstage.engine.actors.postures").joinpath("postures.toml").read_text("utf-8")
    )
