"""What these places share: views from all round, a clear lane, and paint."""

from functools import cached_property

import numpy as np

from songstage.engine.locations.parts.cue import Cue
from songstage.engine.locations.parts.land import open_air
from songstage.engine.locations.parts.land.arrays import Points
from songstage.engine.locations.parts.land.layout import Layout, Moving
from songstage.engine.locations.parts.land.low_sun import LowSun
from songstage.engine.locations.parts.land.views import View, all_views
from songstage.engine.locations.parts.venues.show import Fitting
from songstage.engine.locations.place import Part
from songstage.engine.locations.site import Site
from songstage.engine.look.palette import Palette
from songstage.engine.modelling import materials
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.modelling.prop import Prop
from songstage.engine.transforms import Matrices

VIEWS = all_views(
    (
        View("wide", 0.03, 7.5, 0.7, 0.5, (0.05, -0.4)),
        View("wide", -0.1, 12, 1.0, 0.33, (-0.1, -0.5)),
        View("medium", -0.15, 5.5, 0.8, 0.3, (-0.3, -0.2)),
        View("close", 0.3, 2.7, 1.2, 0.33, (0.35, -0.2)),
        View("wide", 0.9, 5.0, 0.6, 0.55, (-0.2, -0.35)),
        View("wide", 0.15, 10, 4.2, 0.42, (0.1, -0.55)),
        View("medium", 1.1, 3.6, 0.9, 0.45, (0.3, -0.15)),
        View("medium", -0.95, 3.8, 1.1, 0.42, (-0.3, -0.1)),
    )
)
LANE = 11.0, 3.2  # metres each way along x, and to each side, that are kept clear
CREAM, SOOT, RED = np.array([(0.75, 0.68, 0.56), (0.02, 0.02, 0.024), (0.5, 0.025, 0.02)])


class Dusk(LowSun):
    """A redder horizon and a darker sky, against which neon stands out."""

    @cached_property
    def palette(self) -> Palette:
        own = super().palette
        if self.moonlit or own is self.site.palette:
            return own
        return own.model_copy(update={"light": own.light - 28})

    @property
    def level(self) -> float:
        return 0.7 * super().level


def off_the_lane(land: Layout, at: Points, radius: float, height: float = np.inf) -> Points:
    """Those of `at` (n, 3) where a thing is out of the lead's way, and hides nobody."""
    return land.clear(at[(np.abs(at[:, :2]) > np.add(LANE, radius)).any(axis=1)], radius, height)


def lead_lights(site: Site, land: Layout) -> Fitting:
    """Softer than elsewhere in the open, since from behind they add to the key."""

    def moving(cue: Cue) -> list[Part]:
        lights = open_air.lead_lights(site, land, cue.t)
        lights["colour"] *= 0.65
        return [lights]

    return moving


def timed(moving: Moving) -> Fitting:
    return lambda cue: moving(cue.t)


def floodlit(mesh: Mesh, poses: Matrices, glow: float = 0.22) -> Prop:
    """Paint that seems lit by lamps of its own, which would cost too much as lights."""
    return Prop(mesh, materials.plaster((1, 1, 1)).but(roughness=0.6, glow=glow), poses)
