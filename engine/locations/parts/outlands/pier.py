"""A pleasure pier, with rides at its end and a town at its foot."""

import numpy as np

from songstage.engine.locations.parts.interiors.forms import QUARTER, ball, block
from songstage.engine.locations.parts.land import flyers
from songstage.engine.locations.parts.land.arrays import Points, draws
from songstage.engine.locations.parts.land.layout import Layout
from songstage.engine.locations.parts.lines import SIDES, evenly
from songstage.engine.locations.parts.outlands import rides, signs
from songstage.engine.locations.parts.outlands.surroundings import CREAM, SOOT, timed
from songstage.engine.locations.parts.venues.hardware import PAINT, lit
from songstage.engine.locations.parts.venues.show import TUNGSTEN, Fitting
from songstage.engine.locations.parts.water import shore_buildings
from songstage.engine.locations.site import Site
from songstage.engine.modelling import materials, shapes
from songstage.engine.modelling.lights import lamps
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.modelling.prop import Prop
from songstage.engine.transforms import placed, vectors

DECK = 1.6  # metres above the sea


def pleasure_pier(site: Site, land: Layout) -> list[Fitting]:
    """Stalls line one side, and the other is open to the sea."""
    rng, side, colours = land.rng, land.side, signs.neon_colours(site)
    edge = np.array(
        [(48, 6.2), (-22, 6.2), (-22, 19), (-48, 19), (-48, -21), (-12, -21), (-12, -10), (48, -10)]
    ) * (1, side)
    deck = shapes.slab([edge[:, ::-1] * (1, -1)], 0.3).placed((0, 0, DECK - 0.15), pitch=QUARTER)
    rail = evenly(vectors(edge[:, 0], edge[:, 1], DECK), 1.0)
    piles = shapes.cylinder(0.17, DECK + 0.2, 6).placed(rail[::3] - (0, 0, DECK + 0.4))
    fence = shapes.tube(
        rail + vectors(0, 0, np.array([[0.35], [0.7], [1.1]])), np.array([[0.018], [0.018], [0.04]]), 4
    )
    fence += shapes.lathe([(0.045, 0), (0.035, 1.1), (0.06, 1.2), (0, 1.27)], 4).placed(rail[::2])
    feet = land.at(np.arange(-19, 44, 8.0) + rng.uniform("lamps", 0, 2), np.array([[5.9], [-4.8]]))
    words = rng.ranked(
        "stalls", dict.fromkeys(("CANDY", "ICES", "SODA", "LUCKY", "PLAY", "FRIES", "TAROT"), 1)
    )
    stalls = placed(
        land.at([-8.5, -3.6, 1.6, 8, 14], [-7.2, -8, -8.2, -8.2, -8.2]),
        heading=side * np.array([0.8, 1.3, 1.57, 1.57, 1.57]),
    )
    far = placed(land.at(-39, -13))
    tops = feet + np.array([0, 0, 4.5])
    return [
        Prop(deck, materials.planks((0.19, 0.1, 0.05), 0.26).but(roughness=0.7, projected=True)),
        Prop(fence.tinted(0.7 * CREAM) + piles.tinted(SOOT), PAINT),
        *_lamp_posts(feet.reshape(-1, 3)),
        *signs.festoon(tops[0, 1:6], tops[1, 1:6] if rng.chance("straight", 0.5) else tops[1, 2:7], 0.7, 19),
        *rides.ferris_wheel(site, placed(land.at(-36, rng.uniform("wheel", 7.5, 11)), heading=-0.2 * side)),
        *rides.carousel(site, placed(land.at(-18, -9.5))),
        *(rides.helter_skelter(far) if rng.chance("slide", 0.5) else rides.roller_coaster(rng, far)),
        *(
            it
            for index, pose in enumerate(stalls)
            for it in rides.stall(words[index], pose, colours[index % 2])
        ),
        Prop(
            _bench(),
            materials.wood((0.25, 0.12, 0.05)),
            placed(land.at([-6, -1.5, 12], 5.4), heading=-side * QUARTER),
        ),
        *_town(land),
        lamps(land.at([-4.5, -14], [-5, -4], 2.4), 0.7 * TUNGSTEN, 2.2, scatter=0.3),
        timed(flyers.birds(site, (-20, 14 * side, 9), 9)),
    ]


def _lamp_posts(feet: Points) -> list[Fitting]:
    """Of cast iron, with two globes that swell with the kick."""
    post = shapes.lathe([(0.17, 0), (0.15, 0.7), (0.07, 0.9), (0.045, 4.4), (0.08, 4.5), (0, 4.8)], 8)
    arms = shapes.curve(vectors(0, SIDES[:, None] * [0, 0.3, 0.52, 0.55], [3.4, 3.25, 3.4, 3.65]), 6)
    globes, poses = ball(0.19, 10).placed(arms[:, -1] + (0, 0, 0.15)), placed(feet)
    return [
        Prop(post + shapes.tube(arms, 0.025, 4), PAINT, poses, (0.02, 0.05, 0.05)),
        lambda cue: [lit(globes, poses, TUNGSTEN, 3.5 + 1.2 * cue.kick)],
    ]


def _bench() -> Mesh:
    seat = block((0.11, 2, 0.04), vectors([-0.14, 0, 0.14], 0, 0.48))
    back = block((0.04, 2, 0.11), vectors([-0.24, -0.27], 0, [0.65, 0.85]))
    return (
        seat
        + back
        + block((0.44, 0.07, 0.48), vectors(0, 0.85 * SIDES, 0))
        + block((0.05, 0.07, 0.95), vectors(-0.3, 0.85 * SIDES, 0))
    )


def _town(land: Layout) -> list[Fitting]:
    """Painted houses along the front."""
    y = 7.5 * np.arange(-11, 12)
    poses = placed(
        vectors(56 - 0.003 * y**2, y, DECK),
        heading=np.pi,
        stretch=vectors(1, 1, draws(land.rng, "houses", len(y), 0.8, 1.3)),
    )
    house, windows = shore_buildings.house(6, 3, 0.6, (1, 1, 1))
    paints = land.tints("houses", len(y), [(0.5, 0.25, 0.22), (0.2, 0.35, 0.4), (0.55, 0.45, 0.25)])
    front = block((30, 7.6, DECK), vectors(62 - 0.003 * y**2, y, -0.02))
    return [
        Prop(house, PAINT, poses, 0.35 * paints, casts_shadow=False),
        lit(windows, poses, TUNGSTEN, 3),
        Prop(front, materials.stone((0.2, 0.17, 0.14))),
    ]
