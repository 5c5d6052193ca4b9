"""What a location builds, and offers to a scene."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from numpy.typing import ArrayLike

from songstage.engine.direction.vantage import Vantage
from songstage.engine.look.lighting import Lighting
from songstage.engine.modelling.lights import Lights
from songstage.engine.modelling.particles import Particles
from songstage.engine.modelling.prop import Prop
from songstage.engine.modelling.scenery import Illumination
from songstage.engine.transforms import Matrices

Part = Prop | Lights | Particles
LEAD_HEIGHT = 2.1  # metres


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
    crowd: ArrayLike = ()  # (n, 3): the feet of the people among its moving parts
    dressed: float = 1.0  # radians either side of x, from which a camera sees a finished set behind the lead
    drums: Matrices | None = None  # (4, 4): the pose of its own `drum_kit`, at which a drummer can sit
    shadow_radius: float = 20.0  # round the lead: beyond it, the key light casts no shadows
    mirror: float | None = None  # as in `Scenery`
    wind: float = 1.0
    underwater: bool = False  # a lead that can, swims
