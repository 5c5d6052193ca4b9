"""The layouts of the kinds of meadow."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.easing import TAU, lerp, smoothstep
from songstage.engine.locations.parts.land import (
    crops,
    farm,
    flyers,
    foliage,
    garlands,
    landmarks,
    open_air,
    trees,
    undergrowth,
)
from songstage.engine.locations.parts.land.arrays import draws, polar
from songstage.engine.locations.parts.land.bark import furrowed_bark
from songstage.engine.locations.parts.land.crops import GREEN, STRAW
from songstage.engine.locations.parts.land.garlands import Lanterns
from songstage.engine.locations.parts.land.layout import Layout, Moving
from songstage.engine.locations.parts.land.seasons import SEASONS
from songstage.engine.locations.parts.land.undergrowth import leafy
from songstage.engine.locations.parts.land.weathering import weathered
from songstage.engine.locations.place import Part
from songstage.engine.locations.site import Site
from songstage.engine.modelling import materials
from songstage.engine.modelling.material import Material
from songstage.engine.modelling.prop import Prop
from songstage.engine.transforms import apply, placed, vectors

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
ROW = 1.9  # metres between rows of lavender


@dataclass(frozen=True, eq=False)
class Field:
    props: list[Prop]
    moving: list[Moving]
    near: ArrayLike  # the colour of the ground under the crop
    far: ArrayLike  # and of the crop from afar


def wildflowers(site: Site, land: Layout) -> Field:
    rng, side = land.rng, land.side
    tree = trees.tree(rng.fork("lone tree"), landmarks.GREAT_OAK, 2.0)
    pose = placed(
        land.on(-7, -side * rng.uniform("aside", 4.2, 5.2)), heading=rng.uniform("turn", 0, TAU), scale=0.95
    )
    seasons = ["spring", "summer", "autumn"]
    season = SEASONS[rng.pick("season", [*filter(site.wants, seasons)] or seasons)]
    spray, colours, (cups, stars, spikes) = season.spray(), season.leaves, rng.pick("flowers", WILDFLOWERS)
    clumps = pose @ tree.clumps
    ties = apply(pose, tree.boughs[:, 8::4].reshape(-1, 3))
    ties = ties[np.argsort(np.linalg.norm(ties, axis=1), kind="stable")]
    hooks = ties[1:] - vectors(0, 0, draws(rng, "hooks", len(ties) - 1, 0.4, 1.3))
    seat, wood = farm.swing(ties[0, 2] - 0.9), materials.wood(farm.TIMBER)
    props = [
        Prop(weathered(tree.wood, (0.09, 0.065, 0.05), GREEN[0], 0.3), furrowed_bark(), pose),
        Prop(trees.clump(rng, 10, 0.8), leafy(spray), clumps, land.mottled(clumps[:, :3, 3], colours)),
        Prop(
            farm.fence(land, np.array([(9, 6), (1, 5), (-7, 4), (-16, 5), (-30, -3)]) * (1, side), 20), wood
        ),
        garlands.cords(np.stack([ties[1:], hooks], axis=1)),
        crops.crop(land, "grass", foliage.grass(), GREEN, 0.55, 800),
        crops.crop(land, "lupins", foliage.spires(spikes), ((0.8, 0.8, 1), (1.4, 1, 0.9)), 0.85, 60, 4),
        crops.turf(land, GREEN),
    ]
    kites = vectors(
        [-12, -20, -30], side * np.array([8.5, 6, 20]), draws(rng, "kites", 3, (5.5, 7, 9), (7, 10, 13))
    )
    moving: list[Moving] = [
        Lanterns(site, garlands.paper_lantern(), hooks, 0.3, reach=2.0),
        lambda t: [
            Prop(
                seat, wood, placed(ties[0], heading=0.9, pitch=0.2 * np.sin(np.pi / 2 * site.rhythm.count(t)))
            )
        ],
        crops.blooms(site, land, "poppies", 70, 0.85, colour=cups, petals=5, cup=0.6, head=0.065),
        crops.blooms(
            site, land, "daisies", 50, 0.62, colour=stars, petals=8, cup=0.05, head=0.07, dark_heart=False
        ),
        flyers.kites(site, land.on([-7, -16, -20], side * np.array([4, 5, 3])), kites),
    ]
    return Field(props, moving, 0.7 * GREEN[0], GREEN.mean(axis=0))


def wheat(site: Site, land: Layout) -> Field:
    rng, side = land.rng, land.side
    mill = placed(
        land.on(-rng.uniform("mill", 19, 23), -side * rng.uniform("aside", 7, 9), 0.4),
        heading=side * rng.uniform("facing", 0, 0.7),
        scale=rng.uniform("size", 0.9, 1.2),
    )
    lattice, canvas = farm.sails(rng.pick("sails", (4, 4, 5, 6)))
    sunflowers = rng.chance("sunflowers", 0.35)
    straw = (
        0.8 * GREEN
        if sunflowers
        else open_air.seen_at_night(site, rng.pick("grain", (STRAW, STRAW, (STRAW + GREEN) / 2)))
    )
    wood, cloth = materials.wood(farm.TIMBER), materials.cloth(flyers.CREAM).but(translucency=0.5)

    def sails(t: float) -> list[Part]:
        pose = mill @ placed((2.9, 0, 8.5), bank=0.12 * t + 0.1 * site.rhythm.step(t))
        return [Prop(lattice, wood, pose, casts_shadow=False), Prop(canvas, cloth, pose, casts_shadow=False)]

    feet = land.on([1.5, -3.5, -4.5, 0.5, -11], side * np.array([-6, -4.2, 4.4, 6.2, 7.5]))
    tops = feet + draws(rng, "poles", feet.shape, (-0.3, -0.3, 3.9), (0.3, 0.3, 4.5))
    lines = garlands.slack(tops[[1, 0, 2, 2, 0]], tops[[2, 1, 3, 4, 2]], 0.7, 25)
    bales = land.scattered("bales", 11, 6.5, 16)
    bales = bales[np.isinf(land.headroom(bales, 1.6))]
    props = [
        *farm.windmill(mill),
        Prop(
            farm.poles(rng, feet, tops, 0.06)
            + farm.fence(land, np.array([(-6, 16), (-9, 8), (-13, 1), (-22, -2)]) * (1, side), 12),
            wood,
        ),
        Prop(
            farm.bale(),
            Material((0.6, 0.3, 0.08), 1, texture=foliage.thatch(), size=0.9),
            land.planted("bales", bales),
        ),
        garlands.cords(lines),
        flyers.bunting(site, lines[:4]),
        crops.crop(land, "wheat", foliage.ears(), straw, 0.95, 650 if sunflowers else 950, 3.2),
        crops.turf(land, lerp(0.5 * straw, GREEN, 0.4)),
    ]
    bulbs = np.roll(lines[:, 2:-1:2].transpose(1, 0, 2).reshape(-1, 3), -25, axis=0)
    moving: list[Moving] = [
        sails,
        Lanterns(site, garlands.paper_lantern(), bulbs, 0.14, reach=2.6),
        crops.blooms(site, land, "sunflowers", 90, 1.7, colour=GOLDENROD, petals=12, cup=0.1, head=0.11)
        if sunflowers
        else crops.blooms(site, land, "poppies", 50, 1.0, colour=POPPY, petals=5, cup=0.6, head=0.055),
        flyers.birds(site, (-20, 5 * side, 7)),
    ]
    return Field(props, moving, 0.35 * straw[0], straw.mean(axis=0))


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
    cypress = trees.cypress(rng)
    avenue = land.on(
        np.linspace(-9, -56, 11), -side * np.linspace(11, 6, 11) + draws(rng, "avenue", 11, -0.7, 0.7)
    )
    avenue = np.concatenate([avenue, land.on([-13, -15, -19], side * np.array([13, 15.5, 14]))])
    feet = land.on(np.array([[-3.6], [-7.6], [-12], [-16.5]]), [ROW, -ROW]).reshape(-1, 3)
    posts, hooks = garlands.crooks(feet)
    props = [
        Prop(
            undergrowth.bush(rng, 11),
            leafy(foliage.spires(bloom), 0.55),
            bushes,
            land.mottled(at, ((0.5, 0.6, 0.7), (1.2, 1.0, 0.85))),
            coarse=undergrowth.bush(rng, 5),
            coarse_below=0.22,
        ),
        Prop(
            cypress,
            leafy(foliage.needle_spray(), 0.2),
            land.planted("cypresses", avenue, draws(rng, "cypresses", 14, 0.5, 0.72), 0.03),
            0.6 * GREEN[0],
        ),
        posts,
        crops.turf(land, 0.8 * GREEN),
    ]
    # Steps of the golden ratio keep them apart.
    bearing = np.pi + 2.0 * ((rng.uniform("balloons") + 0.618 * np.arange(9)) % 1 - 0.5)
    distance = 24 * 1.25 ** np.arange(9)
    moving: list[Moving] = [
        Lanterns(site, garlands.paper_lantern(1.3), hooks, 0.28, reach=2.0),
        flyers.balloons(
            site, polar(bearing, distance, 5.5 + distance * draws(rng, "altitudes", 9, 0.03, 0.22)), 4.2
        ),
        crops.blooms(
            site,
            land,
            "daisies",
            22,
            0.5,
            colour=(0.9, 0.7, 0.1),
            petals=8,
            cup=0.1,
            head=0.08,
            dark_heart=False,
        ),
    ]
    return Field(props, moving, (0.06, 0.06, 0.025), 0.3 * np.array(bloom))
