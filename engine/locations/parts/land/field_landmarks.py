"""What stands behind the lead in a meadow, whatever grows there."""

import numpy as np

from songstage.engine.easing import TAU
from songstage.engine.locations.parts.land import (
    farm,
    flyers,
    foliage,
    garlands,
    landmarks,
    trees,
)
from songstage.engine.locations.parts.land.arrays import draws, polar
from songstage.engine.locations.parts.land.bark import furrowed_bark
from songstage.engine.locations.parts.land.crops import GREEN
from songstage.engine.locations.parts.land.garlands import Lanterns
from songstage.engine.locations.parts.land.layout import Dressing, Layout
from songstage.engine.locations.parts.land.seasons import SEASONS
from songstage.engine.locations.parts.land.undergrowth import leafy
from songstage.engine.locations.parts.land.weathering import weathered
from songstage.engine.locations.place import Part
from songstage.engine.locations.site import Site
from songstage.engine.modelling import materials
from songstage.engine.modelling.prop import Prop
from songstage.engine.transforms import apply, placed, vectors


def lone_tree(site: Site, land: Layout) -> Dressing:
    """With lanterns and a swing, and kites beyond it."""
    rng, seasons = land.rng, ["spring", "summer", "autumn"]
    tree = trees.tree(rng.fork("lone tree"), landmarks.GREAT_OAK, 2.0)
    pose = placed(
        land.at(-7.5, -rng.uniform("aside", 4.2, 5.2)), heading=rng.uniform("turn", 0, TAU), scale=0.95
    )
    season = SEASONS[rng.pick("season", [*filter(site.wants, seasons)] or seasons)]
    clumps, ties = pose @ tree.clumps, apply(pose, tree.boughs[:, 8::3].reshape(-1, 3))
    ties = ties[np.argsort(np.linalg.norm(ties, axis=1), kind="stable")]
    ties = ties[land.headroom(ties * (1, 1, 0), 1.2) > 3]
    hooks = ties[1:] - vectors(0, 0, draws(rng, "hooks", len(ties) - 1, 0.4, 1.3))
    seat, wood = farm.swing(ties[0, 2] - 0.9), materials.wood(farm.TIMBER)
    kites = vectors(
        [-12, -20, -30], land.side * np.array([8.5, 6, 20]), draws(rng, "kites", 3, (5.5, 7, 9), (7, 10, 13))
    )

    def swing(t: float) -> list[Part]:
        return [
            Prop(
                seat, wood, placed(ties[0], heading=0.9, pitch=0.2 * np.sin(np.pi / 2 * site.rhythm.count(t)))
            )
        ]

    parts: list[Part] = [
        Prop(weathered(tree.wood, (0.09, 0.065, 0.05), GREEN[0], 0.3), furrowed_bark(), pose),
        Prop(
            trees.clump(rng, 10, 0.8),
            leafy(season.spray()),
            clumps,
            land.mottled(clumps[:, :3, 3], season.leaves),
        ),
        Prop(
            farm.fence(land, np.array([(9, 6), (1, 5), (-7, 4), (-16, 5), (-30, -3)]) * (1, land.side), 20),
            wood,
        ),
        garlands.cords(np.stack([ties[1:], hooks], axis=1)),
    ]
    lanterns = Lanterns(site, garlands.paper_lantern(), hooks, 0.3, reach=2.0)
    return parts, [lanterns, swing, flyers.kites(site, land.at([-7, -16, -20], [4, 5, 3]), kites)]


def windmill(site: Site, land: Layout) -> Dressing:
    """With bunting on poles, and birds."""
    rng, foot = land.rng, land.at(-land.rng.uniform("mill", 17, 28), -land.rng.uniform("aside", 5, 10), 0.4)
    mill = placed(
        foot, heading=land.side * rng.uniform("facing", 0, 0.7), scale=rng.uniform("size", 0.9, 1.2)
    )
    lattice, canvas = farm.sails(rng.pick("sails", (4, 4, 5, 6)))
    wood, cloth = materials.wood(farm.TIMBER), materials.cloth(flyers.CREAM).but(translucency=0.5)

    def sails(t: float) -> list[Part]:
        pose = mill @ placed((2.9, 0, 8.5), bank=0.12 * t + 0.1 * site.rhythm.step(t))
        return [Prop(lattice, wood, pose, casts_shadow=False), Prop(canvas, cloth, pose, casts_shadow=False)]

    feet = land.at([1.5, -3.5, -4.5, 0.5, -11], [-6, -4.2, 4.4, 6.2, 7.5])
    tops = feet + draws(rng, "poles", feet.shape, (-0.3, -0.3, 3.9), (0.3, 0.3, 4.5))
    lines = garlands.slack(tops[[1, 0, 2, 2, 0]], tops[[2, 1, 3, 4, 2]], 0.7, 25)
    fence = farm.fence(land, np.array([(-6, 16), (-9, 8), (-13, 1), (-22, -2)]) * (1, land.side), 12)
    bulbs = np.roll(lines[:, 2:-1:2].transpose(1, 0, 2).reshape(-1, 3), -25, axis=0)
    parts: list[Part] = [
        *farm.windmill(mill),
        Prop(farm.poles(rng, feet, tops, 0.06) + fence, wood),
        garlands.cords(lines),
        flyers.bunting(site, lines[:4]),
    ]
    lanterns = Lanterns(site, garlands.paper_lantern(), bulbs, 0.14, reach=2.6)
    return parts, [sails, lanterns, flyers.birds(site, (-20, 5 * land.side, 7))]


def balloons(site: Site, land: Layout) -> Dressing:
    """Over an avenue of cypresses, and a path between lanterns."""
    rng = land.rng
    avenue = land.at(np.linspace(-9, -56, 11), draws(rng, "avenue", 11, -0.7, 0.7) - np.linspace(11, 6, 11))
    avenue = np.concatenate([avenue, land.at([-13, -15, -19], [13, 15.5, 14])])
    cypresses = land.poses("cypresses", avenue, 0.5, 0.72, 0.03)
    posts, hooks = garlands.crooks(
        land.on(np.array([[-3.6], [-7.6], [-12], [-16.5]]), [1.9, -1.9]).reshape(-1, 3)
    )
    # Steps of the golden ratio keep them apart.
    bearing = np.pi + 2.0 * ((rng.uniform("balloons") + 0.618 * np.arange(9)) % 1 - 0.5)
    distance = 24 * 1.25 ** np.arange(9)
    aloft = polar(bearing, distance, 5.5 + distance * draws(rng, "altitudes", 9, 0.03, 0.22))
    parts: list[Part] = [
        Prop(trees.cypress(rng), leafy(foliage.needle_spray(), 0.2), cypresses, 0.6 * GREEN[0]),
        posts,
    ]
    lanterns = Lanterns(site, garlands.paper_lantern(1.3), hooks, 0.28, reach=2.0)
    return parts, [lanterns, flyers.balloons(site, aloft, 4.2)]
