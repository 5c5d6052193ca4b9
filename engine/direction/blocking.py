"""Where the lead is through a shot, as a camera and the rest of a scene need to know it."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from songstage.engine.direction.camera import Subject
from songstage.engine.transforms import Matrices

Point = NDArray[np.float64]


@dataclass(frozen=True, kw_only=True)
class Blocking:
    """Each function takes a time in the song, and answers in the world's metres."""

    heading: float  # of the lead: 0 faces x
    travels: bool
    feet: Callable[[float], Point]  # on the ground under it
    body: Callable[[float], Subject]  # holds all of it, and is steady enough for a camera to follow
    face: Callable[[float], Point]  # likewise steady
    grip: Callable[[float], Point]  # the middle of what it holds
    chest: Callable[[float], Matrices]  # (4, 4), unscaled: x is ahead of the chest, and z up the spine
