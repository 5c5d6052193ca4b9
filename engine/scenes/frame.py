"""A description of one frame for the renderer, with no GL in it. Positions are float64, in world space."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from songstage.engine.actors.body import Piece
from songstage.engine.actors.finishes import Finish
from songstage.engine.actors.spec import Paint
from songstage.engine.direction.camera import Camera
from songstage.engine.look.lighting import Lighting
from songstage.engine.modelling.lights import Lights, all_lights
from songstage.engine.modelling.particles import Particles
from songstage.engine.modelling.prop import Prop
from songstage.engine.modelling.scenery import Scenery
from songstage.engine.scenes.groups.impostors import Impostors
from songstage.engine.spec import Triple
from songstage.engine.transforms import Matrices

Pattern = Literal["none", "rings", "ranks", "road", "streets"]


@dataclass(frozen=True)
class Batch:
    """n instances of one piece, drawn together."""

    piece: Piece
    paints: tuple[Paint | Triple, ...]  # for each of the three materials: a world colour's name, or an albedo
    matrices: Matrices
    level: NDArray[Any]  # (n,) level of detail; 0 is the finest
    lamp: NDArray[np.float64]  # (n, 4) position and reach of the glow that lights the instance itself
    glow: NDArray[np.float64]  # (n,) brightness of the glowing material
    casts_shadow: bool = True
    sinks: bool = True  # whether it sinks as it nears `Frame.sight`
    is_land: bool = False  # drawn in strata of its first two paints, with contour lines
    is_building: bool = False  # drawn with windows in its walls
    finishes: tuple[
        Finish, ...
    ] = ()  # of the first two materials; without them, paint with the world's gloss
    dye: NDArray[np.float64] | None = None  # (n, 3) albedos that replace the first paint
    costume: tuple[Prop, ...] = ()  # drawn in place of the piece, in its frame

    @property
    def props(self) -> list[Prop]:
        """Its costume, at each instance."""
        return [replace(prop, matrices=self.matrices @ prop.matrices) for prop in self.costume]

    @property
    def skin(self) -> str:
        """The name of the shader's pattern for its faces, or an empty string."""
        return "LAND" if self.is_land else "FACADE" if self.is_building else ""


@dataclass(frozen=True)
class Lamp:
    """The point light in the lead's glowing part, which lights nearby bodies and the ground."""

    position: NDArray[np.float64]
    reach: float
    power: float


@dataclass(frozen=True)
class Markings:
    """Lines on the ground about the world's origin, and a wave of light that runs along them."""

    pattern: Pattern
    spacing: float
    wave: float  # the number of crests that have left the origin
    power: float
    shade: tuple[float, float, float] = (0, 0, 0.01)  # x, y and radius of a blob shadow
    stretch: int = 1  # of the ground's texture, along x


NO_MARKINGS = Markings("none", spacing=1, wave=0, power=0)


@dataclass(frozen=True)
class Shadowed:
    """The upright cylinder in which the key light casts shadows. They fade toward its edge."""

    centre: NDArray[np.float64]
    radius: float
    half_height: float


@dataclass(frozen=True)
class Frame:
    """Everything that a model scene draws at one time."""

    camera: Camera
    key_azimuth: float
    batches: list[Batch]
    lamp: Lamp
    markings: Markings
    lighting: Lighting | None = None  # replaces the shot's
    sight: float = 1e6  # the draw distance; things sink as they near it, so that none pops into view
    shadowed: Shadowed | None = None  # by default, the ground round the subject
    impostors: Impostors | None = None
    props: Sequence[Prop] = ()
    lights: Lights = field(default_factory=lambda: all_lights([]))
    particles: Sequence[Particles] = ()
    scenery: Scenery | None = None
    lead_feet: NDArray[np.float64] | None = None  # where the ground gets a contact shadow
    gloom: float = 0.0  # 0 to 1: drains the colour from all but the lead and what glows


FrameAt = Callable[[float], Frame]  # a scene that is laid out for one shot: a pure function of `t`
