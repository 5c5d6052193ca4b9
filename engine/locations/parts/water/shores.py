"""The layouts of the kinds of lake shore, round a landing stage at the origin."""

from dataclasses import dataclass

import numpy as np

from songstage.engine.easing import TAU, lerp
from songstage.engine.locations.parts.land import foliage, shrine
from songstage.engine.locations.parts.land.arrays import Points, draws, polar
from songstage.engine.locations.parts.land.layout import Layout
from songstage.engine.locations.parts.land.open_air import FLAME
from songstage.engine.locations.parts.land.rocks import boulders
from songstage.engine.locations.parts.water import banks, boats, landing, shore_trees
from songstage.engine.locations.parts.water import shore_buildings as buildings
from songstage.engine.locations.parts.water.banks import Banks
from songstage.engine.locations.parts.water.landing import PAINTS, TIMBER, WEATHERED
from songstage.engine.locations.place import Part
from songstage.engine.locations.site import Site
from songstage.engine.modelling import materials, shapes
from songstage.engine.modelling.lights import lamps
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.modelling.prop import Prop
from songstage.engine.transforms import aimed, apply, placed, vectors

BOARDS = materials.planks((1, 1, 1), 0.25).but(roughness=0.8)
ROCK = materials.stone((0.12, 0.115, 0.11)).but(bump=1.6)


@dataclass(frozen=True, kw_only=True)
class Shore:
    """What a kind of shore builds. The location animates all but `parts`."""

    parts: list[Part]
    windows: Mesh
    boats: list[Prop]
    posts: Points  # the tops of the poles that carry the string of lights, in order
    beacon: Points | None = None


NORTHERN: Banks = (-19, 18.5, 13, 11, 1.6), (-13, -15, 5, 6, 1.0), (-55, 52, 30, 36, 7), (-75, -58, 30, 44, 8)


def northern(site: Site, lake: Layout) -> Shore:
    rng = lake.rng
    cabin = placed(
        lake.at(rng.uniform("back", -18, -14.5), 11.5) * (1, 1, 0) + vectors(0, 0, 1.0),
        heading=-lake.side * rng.uniform("cabin", 0.2, 0.6),
    )
    walls, windows = buildings.house(
        rng.uniform("width", 4.2, 5.6),
        rng.pick("storeys", (1, 1, 2)),
        rng.uniform("pitch", 0.6, 1.5),
        rng.pick("cabin", (*PAINTS, WEATHERED)),
        True,
    )
    woods = banks.on_land(lake, "woods", NORTHERN, (34, rng.pick("islet", (2, 6, 14)), 110, 130))
    woods = woods[np.linalg.norm(woods - cabin[:3, 3], axis=1) > 5.5]
    maples = shore_trees.broad_trees(
        rng,
        shore_trees.CHERRY,
        lake.poses("maples", lake.at([-11.5, -10], [-12, 18]), 1.1, 1.4),
        foliage.leaf_spray(),
        (0.6, 0.17, 0.02),
    )
    stones = lake.clumps(
        "stones", lake.at([-11, -13, -9, -7, 4.5, 3], [-10.5, -9, -13, 14, -5, 6.5]), 5, 2, 1.0
    )
    return Shore(
        parts=[
            *landing.stage(lake, (-12, 10.5)),
            Prop(walls, BOARDS, cabin),
            lamps(apply(cabin, (4.2, 0, 1.7)), FLAME, 2.0),
            *shore_trees.spruces(lake, woods, *rng.pick("spruces", ((5, 10), (7, 14), (9, 17)))),
            *(maples if site.wants("autumn") or rng.chance("maples", 0.4) else []),
            *boulders(lake.poses("stones", stones, 0.25, 1.0), ROCK),
            *banks.reeds(lake, stones[::2], 3),
            banks.mountains(site, lake, rng.uniform("peaks", 150, 210), snow=0.45),
            *banks.lilies(site, lake, lake.at([4.5, 3], [-2.5, 3.5])),
        ],
        windows=windows.transformed(cabin),
        boats=landing.rowing_boats(site, lake, [2.6, -5, -24], [-3.2, -5.5, 4]),
        posts=lake.at([-2, -2.2, -6.5, -10.5], [-2.3, 2.4, 6.8, 10.2]) * (1, 1, 0) + vectors(0, 0, 3.9),
    )


BAYOU: Banks = (
    (-52, 30, 10, 26, 0.6),
    (-54, -32, 10, 26, 0.6),
    (-25, 48, 22, 10, 0.6),
    (-25, -48, 22, 10, 0.6),
)


def bayou(site: Site, lake: Layout) -> Shore:
    rng = lake.rng
    shacks = placed(
        lake.at([-11, -24], [8.5, -11], 1.5), heading=lake.side * np.array([-0.45, 0.4]), bank=0.02
    )
    walls, windows = buildings.house(
        rng.uniform("width", 4, 5), 1, rng.uniform("pitch", 0.45, 0.8), (0.16, 0.17, 0.13), True
    )
    trunks = lake.scattered("cypresses", 19, 12, 36, 0, 1.4)
    apart = np.linalg.norm(trunks[:, None] - shacks[:, :3, 3], axis=-1).min(axis=1) > 5.5
    near = lake.at([-3.5, -2, -8, 3], [-5.2, 6.4, -8, -8]) + polar(draws(rng, "near", 4, 0, TAU), 0.6)
    trunks = np.concatenate([near, trunks[apart & (np.abs(trunks[:, 1]) > 2.5 - 0.1 * trunks[:, 0])]])
    knees = lake.poses("knees", lake.clumps("knees", trunks[:5], 7, 2.4, 1.2), 0.3, 0.9, 0.2)
    knee = shapes.lathe([(0.25, -0.1), (0.12, 0.3), (0.07, 0.8), (0, 0.88)], 7)
    return Shore(
        parts=[
            *landing.stage(lake, (-8, 7)),
            Prop(walls, BOARDS, shacks),
            lamps(apply(shacks[0], (4, 0, 1.7)), FLAME, 1.8),
            *shore_trees.broad_trees(
                rng,
                shore_trees.CYPRESS,
                lake.poses("cypresses", trunks, 0.8, 1.25, 0.06),
                foliage.needle_spray(),
                (0.07, 0.11, 0.03),
                4.2,
            ),
            *shore_trees.spruces(lake, banks.on_land(lake, "pines", BAYOU, (16, 16, 10, 10)), 9, 16),
            Prop(knee, materials.wood((0.06, 0.045, 0.035)), knees),
            *banks.reeds(lake, np.concatenate([trunks[[0, 2, 3]], lake.at([4.5, -5], [-4.5, 10])]), 5),
            *banks.lilies(site, lake, lake.scattered("lilies", 12, 4, 10)),
        ],
        windows=windows.transformed(shacks),
        boats=landing.rowing_boats(site, lake, [2.2, -12], [3.9, -3.5]),
        posts=lake.at([-3.5, -2.2, -7.5], [-4.6, 2.4, 6.5], 3.9),
    )


FESTIVAL: Banks = (
    (-24, 24, 12, 14, 2),
    (-24, -21, 10, 11, 1.6),
    (-6, -10.5, 6.5, 3.5, 0.6),
    (-7, 11.5, 6, 3.5, 0.6),
    (-46, 21, 10, 12, 4),
)


def festival(site: Site, lake: Layout) -> Shore:
    rng = lake.rng
    lacquer = lerp(np.array([0.6, 0.05, 0.02]), site.accent(0.55, 0.18), 0.15)
    width, span, rise = (
        rng.uniform("gate", 4.2, 5.4),
        rng.uniform("span", 22, 25),
        rng.uniform("rise", 2.4, 4),
    )
    gates = placed(vectors(-6 - 6 * np.arange(rng.pick("gates", (0, 0, 1, 3))), 0, 0))
    bridge = vectors(-24 if len(gates) else -10, 0, 0)
    tower, screens = shrine.pagoda(rng.pick("tiers", (3, 4, 5)), lacquer)
    hill = placed(lake.at(-42, 19), heading=0.4, scale=1.35)
    on_bridge = shrine.bridge_line(span, rise, 13) + bridge + vectors(1.1, 0, 1.5)
    willows, cherries = (
        lake.at([-3, -21, -30], [-9, 15, -24]),
        lake.at([-5, -21, -17, -32], [9.6, -14, 23, 27]),
    )
    if rng.chance("swap", 0.5):
        willows, cherries = cherries, willows
    blossom = lerp(np.array([0.85, 0.4, 0.5]), site.light(0.8, 0.1), 0.25)
    paint = materials.plaster((1, 1, 1)).but(roughness=0.5)
    woods = banks.on_land(lake, "woods", FESTIVAL, (40, 30, 0, 0, 40))
    return Shore(
        parts=[
            *landing.stage(lake, None),
            Prop(shrine.gate(width, rng.uniform("tall", 4.6, 5.6), lacquer), paint, gates),
            lamps(
                vectors(-4.6 if len(gates) else -7, [-width / 2, width / 2], 0.8),
                1.4 * FLAME**0.7,
                2.2,
                scatter=0.3,
            ),
            Prop(shrine.bridge(span, rise, lacquer), paint, placed(bridge)),
            Prop(tower, paint, hill),
            *shore_trees.broad_trees(
                rng,
                shore_trees.WILLOW,
                lake.poses("willows", willows, 1.0, 1.2),
                foliage.bamboo_spray(),
                (0.1, 0.19, 0.01),
                5.5,
            ),
            *shore_trees.broad_trees(
                rng,
                shore_trees.CHERRY,
                lake.poses("cherries", cherries, 1.0, 1.25),
                foliage.blossom_spray(),
                blossom,
            ),
            *boulders(
                lake.poses("stones", lake.clumps("stones", lake.at([-2, -4], [-8.5, 9]), 7, 2.4), 0.4, 0.9),
                ROCK,
            ),
            *shore_trees.spruces(lake, woods[(np.abs(woods[:, 1]) > 22) | (woods[:, 0] < -48)], 5, 10),
            *banks.reeds(lake, lake.at([-1.5, -3, -4, -6], [-8, 8.5, -7.5, 8]), 4),
            banks.mountains(site, lake, rng.uniform("peaks", 90, 140), snow=0.7),
            *banks.lilies(site, lake, lake.at([4, 3, 0, -1], [-3, 4, -5.5, 6])),
        ],
        windows=screens.transformed(hill) + shapes.sphere(0.17, 8).placed(on_bridge),
        boats=[Prop(boats.canopied_boat(WEATHERED), TIMBER, landing.moored(lake, [-2.5, -14], [5.6, -7.5]))],
        posts=lake.at([-1.5, -2.3, -2.3, -3], [-7.5, -2.5, 2.5, 8]) * (1, 1, 0) + vectors(0, 0, 4.1),
    )


FAR_SHORE: Banks = (42, -24, 11, 22, 3), (52, 30, 14, 24, 5)


def far_shore(lake: Layout) -> list[Part]:
    """What the lead faces, whatever the kind: woods, and a few houses with lit windows."""
    homes = lake.at([33.5, 35, 41], [-15, -24, 20], 0.5)
    poses, (walls, windows) = aimed(homes, homes * (0, 0.5, 1)), buildings.house(4.4, 1, 1.0, (1, 1, 1))
    woods = banks.on_land(lake, "far woods", FAR_SHORE, (50, 50))
    return [
        Prop(walls, BOARDS, poses, lake.tints("homes", len(homes), PAINTS)),
        Prop(windows, materials.glowing(FLAME, 3), poses, casts_shadow=False),
        *shore_trees.spruces(
            lake, woods[np.linalg.norm(woods[:, None] - homes, axis=-1).min(axis=1) > 5], 6, 13
        ),
    ]
