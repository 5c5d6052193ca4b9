"""What a location builds, and offers to a scene."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from numpy.typing import ArrayLike

from songstage.engine.direction.shot import Size
from songstage.engine.look.lighting import Lighting
from songstage.engine.modelling.lights import Lights
from songstage.engine.modelling.particles import Particles
from songstage.engine.modelling.prop import Prop
from songstage.engine.modelling.scenery import Illumination

Part = Prop | Lights | Particles
LEAD_HEIGHT = 2.1  # metres


@dataclass(frozen=True, eq=False)
class Vantage:
    """A clear line for the camera to move along. It always looks at the lead."""

    size: Size
    start: ArrayLike
    end: ArrayLike
    lens: float = 0.4  # the tangent of half the field of view, across the frame's short side
    anchor: tuple[float, float] = (0.0, 0.0)  # the lead's place in the frame, from -1 to 1, right and up
    aperture: float = 0.0  # 0 to 1: how much the distance is blurred


@dataclass(frozen=True, eq=False, kw_only=True)
class Place:
    """A built location, in metres. The lead faces x."""

    parts: Sequence[Part]  # those that stay the same throughout the shot
    moving: Callable[[float], Sequence[Part]] = lambda t: ()  # the others, at a time in the song
    sky: Lighting  # also has the fog, the bloom and the key light's elevation
    illumination: Illumination
    key_azimuth: float  # from the lead toward the key light
    vantages: Sequence[Vantage]  # at least one of each size
    mark: ArrayLike = (0.0, 0.0, 0.0)  # where the lead stands; not below z = 0
    marks: ArrayLike = ()  # (n, 3): where others can stand
    shadow_radius: float = 20.0  # round the lead: beyond it, the key light casts no shadows
    mirror: float | None = None  # as in `Scenery`
    wind: float = 1.0
    underwater: bool = False  # a lead that can, swims
