"""What a camera move is: when it suits a shot, and the paths that it would take."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from songstage.engine.direction.brief import Brief
from songstage.engine.direction.camera_path import CameraPath
from songstage.engine.direction.shot import Size


@dataclass(frozen=True, kw_only=True)
class Move:
    """All but `paths` guides the planner. A pinned move works in any shot."""

    about: str
    paths: Callable[[Brief], Sequence[CameraPath]]  # the best first; a place takes the one that fits
    sizes: tuple[Size, ...] = ("wide", "medium", "close")
    needs: Literal["travel", "other"] | None = None  # a lead that travels, or something that it attends to
    shows_lead: bool = True
    tension: tuple[float, float] = (0.0, 1.0)  # the least and the most that it suits
    least_seconds: float = 1.0
