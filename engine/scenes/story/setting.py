"""The input and the output of a company, a motif or a set piece."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from songstage.engine.direction.blocking import Blocking
from songstage.engine.direction.camera import Subject
from songstage.engine.locations.free_space import FreeSpace
from songstage.engine.locations.place import Part, Place
from songstage.engine.locations.site import Site
from songstage.engine.scenes.frame import Batch
from songstage.engine.scenes.take import Take


@dataclass(frozen=True, eq=False)
class Setting:
    take: Take
    place: Place
    space: FreeSpace
    lead: Blocking

    @cached_property
    def site(self) -> Site:
        """For the palette's colours."""
        return Site(self.take.identity, self.take.shot, self.take.rhythm)


@dataclass(frozen=True, eq=False)
class Addition:
    parts: Callable[[float], Sequence[Part | Batch]]
    subject: Callable[[float], Subject] | None = None  # holds what a camera should show of it
    # (n, 4): the centres and the radii of spheres that a camera must stay out of, and not look through.
    solids: Callable[[float], NDArray[np.float64]] = lambda t: np.empty((0, 4))
