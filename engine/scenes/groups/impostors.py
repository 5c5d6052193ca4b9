"""Data for impostors: flat cards, cut from an atlas of poses and headings, that replace distant meshes.

After Tecchia and Chrysanthou, "Real-Time Rendering of Densely Populated Urban Environments" (2000).
"""

from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from songstage.engine.actors.characters.figure import Clip, Figure

HEADINGS = 16  # in the atlas
POSES = {Clip.WALK: 16, Clip.IDLE: 6, Clip.DANCE: 8, Clip.BOW: 4, Clip.SIT: 1, Clip.LEAN: 1}
POSES_OF = np.array([POSES[clip] for clip in Clip])
FIRST_POSE_OF = POSES_OF.cumsum() - POSES_OF


@dataclass(frozen=True)
class Rows:
    """A dataclass of equally long arrays, which are indexed together."""

    def __len__(self) -> int:
        return len(getattr(self, fields(self)[0].name))

    def __getitem__(self, chosen: Any) -> Any:
        return type(self)(*(getattr(self, each.name)[chosen] for each in fields(self)))


@dataclass(frozen=True)
class Posed(Rows):
    """Citizens at one moment."""

    figure: NDArray[Any]  # an index into the figures
    feet: NDArray[np.float64]
    heading: NDArray[np.float64]
    height: NDArray[np.float64]
    clip: NDArray[Any]
    phase: NDArray[np.float64]  # through the clip, 0 to 1
    dye: NDArray[np.float64]  # (n, 3) albedo of the first material
    glow: NDArray[np.float64]


@dataclass(frozen=True)
class Impostors:
    """The citizens to draw as cards in one frame, and the figures from which their atlas is baked."""

    figures: tuple[Figure, ...]
    elevation: float  # radians from which the atlas looks down on them
    posed: Posed
    solidity: NDArray[np.float64]  # (n,) opacity, 0 to 1
