"""Cars at the kerb, and trains that pass."""

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.easing import lerp
from songstage.engine.locations.parts.craft.cars import TAXI_YELLOW, car
from songstage.engine.locations.parts.craft.trains import CARRIAGE, Train, train
from songstage.engine.locations.parts.cue import Cue
from songstage.engine.locations.parts.interiors.group import Group, animated, still
from songstage.engine.locations.parts.urban.finishes import CREAM, WARM, spill
from songstage.engine.locations.place import Part
from songstage.engine.locations.site import Site
from songstage.engine.transforms import Matrices, apply, placed

SPEED = 3.6  # metres a second, at which windows pass under twice a second
CARRIAGES = 3


def parked(site: Site, name: str, at: ArrayLike, heading: float, running: bool = False) -> Group:
    """A car of the song's era. One that is `running` has its lamps on, and they swell with the bass."""
    if not site.identity.theme.allows(["car"]):
        return still()
    rng = site.rng.fork(name)
    style = rng.weighted(
        "style", {"coupe": 3, "sedan": 2, "taxi": 1.5} | ({} if running else {"van": 1, "pickup": 1})
    )
    era = "eighties" if site.wants("synthwave") else site.rng.pick("era", ("fifties", "eighties", "modern"))
    paints = site.accent(0.55, 0.18), site.shade(0.5, 0.14), site.light(0.7, 0.14), CREAM
    colour = TAXI_YELLOW if style == "taxi" else rng.pick("paint", paints)
    it, pose = car(rng, style, era), placed(at, heading=heading)
    *body, lamps = it.props(pose, colour, 0.0)
    if not running:
        return still(*body, lamps)

    def shining(cue: Cue, origin: Matrices) -> list[Part]:
        level = 0.65 + 0.35 * cue.bass
        return [it.lamps_at(origin @ pose, level), it.beams(origin[0] @ pose, lerp(0.9, 0.2, site.daylight))]

    return still(*body) + spill(apply(pose, (4, 0, 0.8)), 0.8 * WARM, 1.8) + animated(shining)


def song_train(site: Site) -> Train:
    return train(site.rng.fork("train"))


def passing_train(site: Site, reach: float) -> Group:
    """It runs along x on rails at z = 0. It is out of sight beyond `reach` metres."""
    it, livery = song_train(site), site.accent(0.55, 0.18)
    lap = reach + CARRIAGES * CARRIAGE / 2  # so that each starts and ends out of sight

    def running(cue: Cue, origin: Matrices) -> list[Part]:
        nose = (SPEED * site.shot.haste * cue.t) % lap - reach + np.array([0, lap])
        return [*it.props(origin @ placed(np.outer(nose, (1, 0, 0))), livery, CARRIAGES, moving=True)]

    return animated(running)
