"""A view of the lead that a location offers."""

from dataclasses import dataclass

from numpy.typing import ArrayLike

from songstage.engine.direction.shot import Size


@dataclass(frozen=True, eq=False)
class Vantage:
    """A clear line for the camera to move along. It always looks at the lead."""

    size: Size
    start: ArrayLike
    end: ArrayLike
    lens: float = 0.4  # the tangent of half the field of view, across the frame's short side
    anchor: tuple[float, float] = (0.0, 0.0)  # the lead's place in the frame, from -1 to 1, right and up
    aperture: float = 0.0  # 0 to 1: how much the distance is blurred
