"""A description of one frame, with no GL in it. Positions are float64 metres in the world; z is up."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from songstage.engine.actors.body import Piece
from songstage.engine.actors.spec import Paint
from songstage.engine.direction.camera import Camera
from songstage.engine.look.lighting import Lighting
from songstage.engine.scenes.groups.impostors import Impostors
from songstage.engine.spec import Triple
from songstage.engine.transforms import Matrices

Pattern = Literal["none", "rings", "ranks", "road", "streets"]


@dataclass(frozen=True)
class Batch:
    """Instances of one piece. Each array has one row an instance."""

    piece: Piece
    paints: tuple[Paint | Triple, ...]  # of the three materials: a colour of the world's, or an albedo
    matrices: Matrices
    level: NDArray[Any]  # of detail
    lamp: NDArray[np.float64]  # position and reach of the glow that lights its own body
    glow: NDArray[np.float64]
    casts_shadow: bool = True
    sinks: bool = True  # out of sight, in a frame that has a limit to it
    is_land: bool = False  # drawn in strata of its first two paints, with contour lines
    is_building: bool = False  # drawn with windows in its walls
    dye: NDArray[np.float64] | None = None  # each instance's own albedo, in place of the first paint

    @property
    def skin(self) -> str:
        """What a shader draws on its faces, if anything."""
        return "LAND" if self.is_land else "FACADE" if self.is_building else ""


@dataclass(frozen=True)
class Lamp:
    """The one glow strong enough to light its neighbours and the ground."""

    position: NDArray[np.float64]
    reach: float
    power: float


@dataclass(frozen=True)
class Markings:
    """Lines on the ground about the world's origin, and a wave of light that runs along them."""

    pattern: Pattern
    spacing: float
    wave: float  # crests that have left the origin so far
    power: float
    shade: tuple[float, float, float] = (0, 0, 0.01)  # x, y and radius of the dark under a hovering body
    stretch: int = 1  # of the ground's own texture, along x


@dataclass(frozen=True)
class Shadowed:
    """The upright cylinder in which the key light casts shadows. They fade toward its edge."""

    centre: NDArray[np.float64]
    radius: float
    half_height: float


@dataclass(frozen=True)
class Frame:
    camera: Camera
    key_azimuth: float
    batches: list[Batch]
    lamp: Lamp
    markings: Markings
    lighting: Lighting | None = None  # in place of the shot's
    sight: float = 1e6  # metres; things sink as they near it, as over a horizon, so that none pops into view
    shadowed: Shadowed | None = None  # by default, the ground round the subject
    impostors: Impostors | None = None
