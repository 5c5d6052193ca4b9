"""The lights that outline the lead."""

from numpy.typing import ArrayLike

from songstage.engine.locations.parts.lines import SIDES
from songstage.engine.modelling.lights import Lights, spots
from songstage.engine.transforms import vectors


def rim_lights(colours: ArrayLike) -> Lights:
    """A spot off each shoulder, with `colours` (2, 3). They aim up, and so leave no glare on the floor."""
    return spots(vectors(-1.5, 2.3 * SIDES, 0.5), (0, 0, 1.55), colours, 0.48, scatter=0)
