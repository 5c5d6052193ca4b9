"""What stands by a country road: a barn, a wind pump and crops."""

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.easing import TAU, smoothstep
from songstage.engine.locations.parts.interiors.forms import QUARTER, block
from songstage.engine.locations.parts.land import farm, foliage, undergrowth
from songstage.engine.locations.parts.land.arrays import Points, polar
from songstage.engine.locations.parts.land.crops import STRAW
from songstage.engine.locations.parts.land.layout import Layout
from songstage.engine.locations.parts.land.open_air import FLAME
from songstage.engine.locations.parts.land.undergrowth import leafy
from songstage.engine.locations.parts.lines import SIDES, rods, upright_arc
from songstage.engine.locations.parts.outlands import roadside, signs
from songstage.engine.locations.parts.outlands.surroundings import CREAM, floodlit
from songstage.engine.locations.parts.venues.hardware import ALLOY, PAINT, lit, shadowless
from songstage.engine.locations.parts.venues.show import TUNGSTEN, Fitting
from songstage.engine.modelling import materials, shapes
from songstage.engine.modelling.lights import lamps
from songstage.engine.modelling.material import Material
from songstage.engine.modelling.mesh import joined
from songstage.engine.modelling.prop import Prop
from songstage.engine.rng import Rng
from songstage.engine.transforms import Matrices, apply, placed, vectors

BARN_RED = np.array([0.36, 0.04, 0.025])


def barn(rng: Rng, pose: Matrices) -> list[Fitting]:
    """With a gambrel roof, a lit loft, an open door and one or two silos."""
    half, eaves = rng.uniform("barn", 3.8, 4.8), rng.uniform("eaves", 3.6, 4.6)
    gable = np.array([(1, 0), (0.62, 0.62), (0, 0.95), (-0.62, 0.62), (-1, 0)]) * half + (0, eaves)
    verge = (gable - (0, eaves)) * 1.07 + (0, eaves - 0.12)
    roof = [np.concatenate([verge, verge[::-1] * (1.02, 1) + (0, 0.22)])]
    doors = np.array([(-1.5, 0.1), (-3, 3), (-3, 0.1), (-1.5, 3), (-3, 3)])
    doors = vectors(5.1, SIDES[:, None] * doors[:, 0], doors[:, 1])
    trim = [
        shapes.slab(roof, 0.12).placed((5.5, 0, -0.03)),
        block((0.25, 0.25, eaves), vectors(5 * SIDES[:, None], half * SIDES, 0)),
        block((0.14, 6.3, 0.2), (5.05, 0, 3)),
        block((0.14, 0.16, 3), vectors(5.05, [-3, -1.5, 1.5, 3], 0)),
        rods(doors[:, [0, 2]], doors[:, [1, 3]], 0.08),
    ]
    silos = vectors([-1, -4.4], -half - np.array([2, 2.4]), 0)[: rng.pick("silos", (1, 2))]
    silo = shapes.lathe([(1.7, 0), (1.7, 9), (1.5, 9.8), (0.9, 10.5), (0, 10.8)], 18)
    silo += shapes.torus(1.71, 0.04, 18, 3).placed(vectors(0, 0, np.arange(1, 10, 1.33))).tinted(0.3)
    inside = shapes.card(2.9, 3).placed((5.03, 0, 0))
    return [
        Prop(
            shapes.slab([[(half, -0.5), *gable, (-half, -0.5)]], 10),
            materials.planks(BARN_RED, 0.3).but(roughness=0.8, glow=0.2),
            pose,
        ),
        Prop(shapes.slab(roof, 11), materials.planks((0.09, 0.085, 0.09), 0.5), pose),
        floodlit(joined(trim).tinted(CREAM), pose),
        Prop(silo.placed(silos), ALLOY, pose),
        lit(inside.tinted(0.25 + 0.25 * inside.points[:, 2:]), pose, FLAME, 1.8),
        Prop(
            farm.bale(),
            Material(STRAW[0], 1),
            pose @ placed([(5.9, 0.9, 0), (7, -3.4, 0)], heading=(0.3, 1.2), scale=0.8),
        ),
        *roadside.windows(pose @ placed([(5.03, 0, eaves + 0.7)], scale=1.4)),
        *signs.festoon(
            apply(pose, vectors(5.6, *verge[:-1].T)), apply(pose, vectors(5.6, *verge[1:].T)), 0.25, 7
        ),
        lamps(apply(pose, (7, 0, 3)), 0.9 * TUNGSTEN, 2.4, scatter=0.6),
    ]


def wind_pump(foot: Points) -> list[Fitting]:
    """A lattice tower, whose wheel turns with the beat."""
    z = np.linspace(0, 8, 5)[:, None]
    corners = polar(QUARTER * np.arange(4), 1.3 - 0.145 * z, z)
    beside = np.roll(corners, 1, axis=1)
    tower = rods(corners[0], corners[-1], 0.05) + rods(corners[1:], beside[1:], 0.025, 3)
    tower += rods(corners[:-1], beside[1:], 0.02, 3) + rods(beside[:-1], corners[1:], 0.02, 3)
    vane = shapes.slab([[(0, 8.27), (1.4, 8.25), (2.5, 7.8), (2.5, 8.8), (1.4, 8.35), (0, 8.33)]], 0.04)
    blade = shapes.slab([[(-0.06, 0.5), (0.06, 0.5), (0.19, 1.6), (-0.19, 1.6)]], 0.02).placed(heading=0.4)
    wheel = blade.placed(bank=TAU * np.arange(16) / 16) + shapes.tube(
        upright_arc([0.5, 1.2], 0, TAU, 17), 0.025, 3
    )
    hub = foot + np.array([0.45, 0, 8.3])
    return [
        Prop(tower + vane.placed(heading=0.9), PAINT, placed(foot), 0.1),
        lambda cue: [shadowless(wheel, PAINT, placed(hub, bank=0.3 * cue.step), 0.25)],
    ]


def crop(land: Layout, at: Points, colours: ArrayLike, height: float) -> Prop:
    """Patches of grain, which grow wider with distance."""
    wide = 1 + 2.2 * smoothstep(10, 60, np.hypot(*at.T[:2]))
    clear = np.abs(at[:, 1]) > 4.8 + wide
    at, wide = at[clear], wide[clear]
    tall = np.minimum(height, land.headroom(at, 1).clip(0.1))
    poses = land.planted("crop", at) @ placed(stretch=vectors(wide, wide, tall))
    return Prop(
        undergrowth.tufts(land.rng, 7, 1.0, 0.15),
        leafy(foliage.ears(), 0.55),
        poses,
        land.mottled(at, colours),
    )
