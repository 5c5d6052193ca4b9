"""Sets a colour's brightness apart from its hue."""

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.locations.site import Colour


def at_peak(colour: ArrayLike, peak: float = 1.0) -> Colour:
    """The colour, scaled so that its brightest channel is `peak`."""
    return peak * np.asarray(colour) / max(float(np.max(colour)), 1e-6)
