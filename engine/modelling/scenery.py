"""What stays the same through a shot in a location, and so is shadowed and reflected only once."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from songstage.engine.modelling.lights import Lights
from songstage.engine.modelling.material import Texture
from songstage.engine.modelling.prop import Prop


@dataclass(frozen=True, eq=False)
class Gobo:
    """A texture that tints the key light, as waves or a stained window do."""

    texture: Texture
    size: float  # metres across a tile
    flow: tuple[float, float] = (0.0, 0.0)  # tiles a second. A flowing gobo crosses itself, as caustics do


@dataclass(frozen=True, eq=False, kw_only=True)
class Illumination:
    """All light but the lamps. Each colour is what a white surface that faces that light returns."""

    key: ArrayLike  # parallel, and the only light that casts shadows
    above: ArrayLike  # ambient
    below: ArrayLike
    fill: ArrayLike = (0.0, 0.0, 0.0)  # soft, from over the camera's shoulder
    wrap: float = 0.0  # the share of the key that reaches round a body, unshadowed
    haze: float = 0.0  # the share of a lamp's light that a metre of air scatters; 0.02 shows beams
    shafts: float = 0.0  # the same for the key
    gobo: Gobo | None = None
    indoor_fog: ArrayLike | None = (
        None  # the colour of the distance in an enclosed place; outdoors, the sky's
    )


@dataclass(frozen=True, eq=False)
class Scenery:
    """It replaces the world's ground plane."""

    props: tuple[Prop, ...]
    lights: Lights
    illumination: Illumination
    probe: NDArray[np.float64]  # the point from which the surroundings that metal reflects are seen
    mirror: float | None = (
        None  # the blur, 0 to 1, of what level surfaces at z = 0 mirror; None for no mirror
    )
    wind: float = 1.0  # scales the speed of swaying
