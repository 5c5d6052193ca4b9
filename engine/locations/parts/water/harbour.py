"""The layout of a fishing harbour."""

import numpy as np

from songstage.engine.locations.parts.land.arrays import draws
from songstage.engine.locations.parts.land.layout import Layout
from songstage.engine.locations.parts.land.open_air import FLAME
from songstage.engine.locations.parts.land.rocks import boulders
from songstage.engine.locations.parts.water import banks, boats, landing, shore_trees
from songstage.engine.locations.parts.water import shore_buildings as buildings
from songstage.engine.locations.parts.water.banks import Banks
from songstage.engine.locations.parts.water.landing import PAINTS, TIMBER
from songstage.engine.locations.parts.water.shores import BOARDS, ROCK, Shore
from songstage.engine.locations.site import Site
from songstage.engine.modelling import materials, shapes
from songstage.engine.modelling.lights import lamps
from songstage.engine.modelling.mesh import Mesh, joined
from songstage.engine.modelling.prop import Prop
from songstage.engine.transforms import placed, vectors

HARBOUR: Banks = (-30, 36, 22, 24, 6), (-36, -18, 7, 8, 2.4), (-90, 70, 30, 50, 16)


def harbour(site: Site, lake: Layout) -> Shore:
    rng, count = lake.rng, 13
    along = np.arange(count) % 7
    row = np.arange(count) // 7
    feet = lake.at(-15 - 4.4 * along - 3 * row, 17 - 1.3 * along + 7 * row)
    feet[:, 2] = feet[:, 2] * row + 1.2
    poses = placed(feet, heading=-lake.side * draws(rng, "turn", count, 0.6, 0.9))
    paints = lake.tints("houses", count, PAINTS)
    houses = [
        buildings.house(
            rng.pick(f"width {it}", (3.6, 4.0, 4.4)),
            rng.pick(f"storeys {it}", (1, 2, 2, 3)),
            1.15,
            paints[it],
        )
        for it in range(count)
    ]
    walls, windows = (joined(map(Mesh.transformed, meshes, poses)) for meshes in zip(*houses, strict=True))
    height, rock = rng.uniform("light", 8, 13), lake.at(-35, rng.uniform("rock", -21, -16))
    tower, lantern = buildings.lighthouse(height, rng.pick("bands", (3, 5, 7)), PAINTS[0])
    mole = lake.clumps("mole", lake.at(np.linspace(-31, -22, 9), np.linspace(-12, -40, 9)), 5, 2.6)
    berths = landing.moored(
        lake, [-4, -7, -14, -12, -42, -75], [-8.5, 9, 8, -17, rng.uniform("berth", -11, -7), 9]
    )
    hulls = [
        Prop(boats.sailing_boat(paint), TIMBER, berths[it::2])
        for it, paint in enumerate(np.array([site.shade(0.4, 0.09), PAINTS[0]]))
    ]
    canvas = boats.canvas()
    woods = banks.on_land(lake, "woods", HARBOUR, (70, 0, 60))
    quay = shapes.box((34, 7, 1.3), 0.08).placed(
        lake.at(-28, 12.8) * (1, 1, 0) - (0, 0, 0.1), heading=0.29 * lake.side
    )
    colours = lake.tints("sails", 3, [(0.75, 0.68, 0.55), (0.7, 0.6, 0.45), (0.5, 0.14, 0.05)])
    return Shore(
        parts=[
            *landing.stage(lake, (5, 12)),
            Prop(walls, BOARDS),
            Prop(quay, materials.masonry((0.14, 0.13, 0.12))),
            lamps(feet[[1, 4]] + (3, -4 * lake.side, 1.5), 0.6 * FLAME**0.8, 4.0, scatter=0.3),
            Prop(tower, materials.plaster((1, 1, 1)), placed(rock)),
            *boulders(lake.poses("mole", mole, 0.9, 2.0), ROCK),
            *shore_trees.spruces(
                lake, woods[np.linalg.norm(woods[:, None] - feet, axis=-1).min(axis=1) > 6], 6, 11
            ),
            banks.mountains(site, lake, rng.uniform("peaks", 40, 70), snow=2),
        ],
        windows=windows + lantern.placed(rock),
        boats=[
            *hulls,
            Prop(boats.sails(), canvas, berths[3:], colours, casts_shadow=False),
            Prop(boats.furled_sail(), canvas, berths[:3], colours),
            *landing.rowing_boats(site, lake, [3.2], [-3.1]),
        ],
        posts=lake.at([-2, -2.2, 1.6, 3.6], [-2.3, 2.4, 5.8, 10.6], 3.9),
        beacon=rock + vectors(0, 0, height + 1),
    )
