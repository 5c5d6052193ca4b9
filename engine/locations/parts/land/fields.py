"""What grows in each kind of meadow."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.easing import lerp, smoothstep
from songstage.engine.locations.parts.land import (
    crops,
    farm,
    foliage,
    open_air,
    undergrowth,
)
from songstage.engine.locations.parts.land.arrays import draws
from songstage.engine.locations.parts.land.crops import GREEN, STRAW
from songstage.engine.locations.parts.land.layout import Layout, Moving
from songstage.engine.locations.parts.land.undergrowth import leafy
from songstage.engine.locations.site import Site
from songstage.engine.modelling.material import Material
from songstage.engine.modelling.prop import Prop
from songstage.engine.transforms import placed, vectors

LAVENDER, GOLDENROD = (0.24, 0.12, 0.58), (0.55, 0.33, 0.02)
POPPY = (0.42, 0.008, 0.003)
WHITE, CORNFLOWER, ROSE = (0.6, 0.6, 0.55), (0.06, 0.16, 0.7), (0.65, 0.1, 0.25)
# The colours of cupped flowers, of flat ones and of spikes.
WILDFLOWERS = (
    (POPPY, WHITE, LAVENDER),
    (GOLDENROD, CORNFLOWER, WHITE),
    (ROSE, WHITE, ROSE),
    (WHITE, GOLDENROD, CORNFLOWER),
)
DAISY: dict[str, Any] = {"petals": 8, "cup": 0.05, "head": 0.07, "dark_heart": False}
ROW = 1.9  # metres between rows of lavender


@dataclass(frozen=True, eq=False)
class Field:
    props: list[Prop]
    moving: list[Moving]
    near: ArrayLike  # the colour of the ground under the crop
    far: ArrayLike  # and of the crop from afar


def wildflowers(site: Site, land: Layout) -> Field:
    cups, stars, spikes = land.rng.pick("flowers", WILDFLOWERS)
    props = [
        crops.crop(land, "grass", foliage.grass(), GREEN, 0.55, 800),
        crops.crop(land, "lupins", foliage.spires(spikes), ((0.8, 0.8, 1), (1.4, 1, 0.9)), 0.85, 60, 4),
        crops.turf(land, GREEN),
    ]
    moving = [
        crops.blooms(site, land, "poppies", 70, 0.85, colour=cups, petals=5, cup=0.6, head=0.065),
        crops.blooms(site, land, "daisies", 50, 0.62, colour=stars, **DAISY),
    ]
    return Field(props, moving, 0.7 * GREEN[0], GREEN.mean(axis=0))


def wheat(site: Site, land: Layout) -> Field:
    """Ripe with poppies, or still green among sunflowers."""
    if land.rng.chance("sunflowers", 0.35) and not site.wants("wheat"):
        straw, count = 0.8 * GREEN, 560
        flowers = crops.blooms(
            site, land, "sunflowers", 80, 1.7, colour=GOLDENROD, petals=12, cup=0.1, head=0.11
        )
    else:
        straw, count = open_air.seen_at_night(site, STRAW), 700
        flowers = crops.blooms(site, land, "poppies", 50, 1.0, colour=POPPY, petals=5, cup=0.6, head=0.055)
    bales = land.planted("bales", land.clear(land.scattered("bales", 11, 6.5, 16), 1.6, np.inf))
    props = [
        Prop(farm.bale(), Material((0.6, 0.3, 0.08), 1, texture=foliage.thatch(), size=0.9), bales),
        crops.crop(land, "wheat", foliage.ears(), straw, 0.95, count, 3.2),
        crops.turf(land, lerp(0.5 * straw, GREEN, 0.4)),
    ]
    return Field(props, [flowers], 0.35 * straw[0], straw.mean(axis=0))


def lavender(site: Site, land: Layout) -> Field:
    rng, side = land.rng, land.side
    x = np.concatenate(
        [12 * 1.07 ** np.arange(20), np.arange(11.1, -12, -0.92), -12 * 1.055 ** np.arange(30)]
    )[:, None]
    y = ROW * (np.arange(-13, 13) + 0.5) + side * rng.uniform("bend", -9, 9) * smoothstep(-5, -70, x)
    at = land.on(x, y).reshape(-1, 3)
    at = at[(np.hypot(*at.T[:2]) > 2.5) & (np.abs(at[:, 1]) < 16 + 0.5 * np.abs(at[:, 0]))]
    size = np.minimum(draws(rng, "bushes", len(at), 0.75, 0.95), land.headroom(at, 0.6).clip(0) + 0.15)
    bushes = placed(at, stretch=vectors(np.maximum(np.abs(at[:, 0]) / 12, 1), 1, 1)) @ land.planted(
        "bushes", 0 * at, size
    )
    # Lavender would vanish under a purple sky.
    purple = 290 < site.identity.palette.shade % 360 < 345
    bloom = rng.pick("bloom", (GOLDENROD, WHITE) if purple else (LAVENDER, LAVENDER, ROSE))
    if site.wants("lavender-field"):
        bloom = LAVENDER
    rows = Prop(
        undergrowth.bush(rng, 11),
        leafy(foliage.spires(bloom), 0.55),
        bushes,
        land.mottled(at, ((0.5, 0.6, 0.7), (1.2, 1.0, 0.85))),
        coarse=undergrowth.bush(rng, 5),
        coarse_below=0.22,
    )
    daisies = crops.blooms(site, land, "daisies", 22, 0.5, colour=(0.9, 0.7, 0.1), **DAISY)
    return Field([rows, crops.turf(land, 0.8 * GREEN)], [daisies], (0.06, 0.06, 0.025), 0.3 * np.array(bloom))
