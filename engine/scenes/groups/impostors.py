"""Figures on the ground, as bodies or as impostors: flat cards cut from an atlas of poses and headings."""

from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from songstage.engine.actors.characters.figure import Clip, Figure

HEADINGS = 16
POSES = {Clip.WALK: 16, Clip.IDLE: 6, Clip.DANCE: 8, Clip.BOW: 4, Clip.SIT: 1, Clip.LEAN: 1}
POSES_OF = np.array([POSES[clip] for clip in Clip])
FIRST_POSE_OF = POSES_OF.cumsum() - POSES_OF


@dataclass(frozen=True)
class Rows:
    """Arrays with one row a citizen."""

    def __len__(self) -> int:
        return len(getattr(self, fields(self)[0].name))

    def __getitem__(self, chosen: Any) -> Any:
        return type(self)(*(getattr(self, each.name)[chosen] for each in fields(self)))


@dataclass(frozen=True)
class Posed(Rows):
    """Citizens at one moment."""

    figure: NDArray[Any]  # an index
    feet: NDArray[np.float64]
    heading: NDArray[np.float64]
    height: NDArray[np.float64]
    clip: NDArray[Any]
    phase: NDArray[np.float64]
    dye: NDArray[np.float64]  # the albedo of the first material
    glow: NDArray[np.float64]


@dataclass(frozen=True)
class Impostors:
    figures: tuple[Figure, ...]
    elevation: float  # radians from which the atlas looks down on them
    posed: Posed
    solidity: NDArray[np.float64]  # 0 has faded away
