"""The steps that reduce a shot's flashing, from the mildest to one that cannot flash."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from songstage.engine.colour import luma
from songstage.engine.direction.shot import Shot
from songstage.engine.easing import lerp

CALM_LIVELINESS = 0.2


class Calming(NamedTuple):
    """One step: changes to a shot's motion before it is drawn, and to its pixels afterwards."""

    calm_motion: bool
    brightness: float  # scales the encoded levels, 0 to 1
    colour: bool = True

    def __str__(self) -> str:
        parts = {
            "calm motion": self.calm_motion,
            f"{self.brightness:.0%} brightness": self.brightness < 1,
            "no colour": not self.colour,
        }
        return ", ".join(part for part, used in parts.items() if used)

    def shot(self, shot: Shot) -> Shot:
        """Return the shot slowed about as `motion: calm` would, with the same scene, framing and light."""
        if not self.calm_motion or shot.liveliness <= CALM_LIVELINESS:
            return shot
        slowing = haste_at(CALM_LIVELINESS) / haste_at(shot.liveliness)
        moves = {name: slowing * getattr(shot.framing, name) for name in ("orbit", "push", "crane")}
        framing = dict(shot.framing) | moves | {"gaze": "drift", "sway": 0}
        calm = {"liveliness": CALM_LIVELINESS, "haste": slowing * shot.haste, "framing": framing}
        return Shot.model_validate(dict(shot) | calm)

    def yuv(self, planes: NDArray[np.uint8]) -> NDArray[np.uint8]:
        """Apply the step to limited-range yuv420p `planes`, shaped (height * 3 / 2, width)."""
        if self.brightness == 1:
            return planes
        height = len(planes) * 2 // 3
        y, chroma = _scaled(self.brightness, 16), _scaled(self.brightness * self.colour, 128)
        return np.concatenate([y.take(planes[:height]), chroma.take(planes[height:])])

    def rgb(self, picture: NDArray[np.uint8]) -> NDArray[np.uint8]:
        """Apply the step to an sRGB `picture`, shaped (height, width, 3)."""
        if not self.colour:
            picture = luma(picture)[..., None].repeat(3, axis=-1)
        return picture if self.brightness == 1 else _scaled(self.brightness, 0).take(picture)


# A step's number is its index, and step 0 changes nothing. The last step leaves no red, and less than a tenth
# of white's luminance, so no change of picture counts as a flash under WCAG 2.
STEPS = (
    Calming(calm_motion=False, brightness=1),
    Calming(calm_motion=False, brightness=0.9),
    Calming(calm_motion=False, brightness=0.8),
    Calming(calm_motion=True, brightness=1),
    Calming(calm_motion=True, brightness=0.8),
    Calming(calm_motion=True, brightness=0.62),
    Calming(calm_motion=True, brightness=0.46),
    Calming(calm_motion=True, brightness=0.34),
    Calming(calm_motion=True, brightness=0.34, colour=False),
)
LAST_STEP = len(STEPS) - 1


def haste_at(liveliness: float) -> float:
    """Return the factor on every speed for a liveliness from 0 to 1."""
    return float(lerp(0.4, 1.0, liveliness))


def _scaled(factor: float, about: int) -> NDArray[np.uint8]:
    """Return a lookup table that scales the 256 levels about the level `about`."""
    return np.rint(about + factor * (np.arange(256) - about)).astype(np.uint8)
