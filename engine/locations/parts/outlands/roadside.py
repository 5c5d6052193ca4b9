"""What is built by a highway: a filling station, a diner, a motel, street lamps and road signs.

Each building faces x, and is lit by the tints of its vertices and by at most one lamp.
"""

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.easing import lerp
from songstage.engine.locations.parts import outlines
from songstage.engine.locations.parts.interiors.forms import QUARTER, ball, block
from songstage.engine.locations.parts.land.arrays import Points, draws
from songstage.engine.locations.parts.lines import SIDES, rods
from songstage.engine.locations.parts.outlands import signs
from songstage.engine.locations.parts.outlands.lettering import lettering
from songstage.engine.locations.parts.outlands.road import Road
from songstage.engine.locations.parts.outlands.surroundings import CREAM, RED, SOOT, floodlit
from songstage.engine.locations.parts.venues.hardware import CHROME, PAINT, lit
from songstage.engine.locations.parts.venues.show import TUNGSTEN, Fitting
from songstage.engine.locations.site import Site
from songstage.engine.modelling import shapes
from songstage.engine.modelling.lights import lamps, spots
from songstage.engine.modelling.mesh import Mesh, joined
from songstage.engine.modelling.prop import Prop
from songstage.engine.transforms import Matrices, apply, placed, vectors


def filling_station(site: Site, pose: Matrices) -> list[Fitting]:
    """Pumps under a canopy that is flat or swept up, with a shop behind."""
    rng, (first, second) = site.rng.fork("station"), signs.neon_colours(site)
    half, sweep = rng.uniform("canopy", 3.6, 4.8), rng.pick("sweep", (0.0, 0.12, 0.2))
    roof = placed((0, 0, 4.0), pitch=sweep)
    rim = outlines.rounded(
        [(-3, 0), (-3, -half), (3, -half), (3, half), (-3, half), (-3, 0)], rng.pick("rim", (0.2, 1.4))
    )
    canopy = shapes.slab([rim[:-1, ::-1] * (1, -1)], 0.6).placed((0, 0, 0.3), pitch=QUARTER)
    stands = vectors(0.3, np.linspace(-0.4, 0.4, rng.pick("pumps", (2, 3))) * half, 0.16)
    pump = [
        block((0.5, 0.72, 1.75), bevel=0.12).tinted(RED),
        block((0.53, 0.5, 0.45), (0, 0, 1.1)).tinted(3 * CREAM),
        block((0.55, 0.34, 0.11), (0, 0, 1.3)).tinted(SOOT),
        block((0.52, 0.74, 0.1), (0, 0, 0.75)).tinted(CREAM),
        shapes.tube(
            shapes.curve([(0, 0.36, 1.4), (0, 0.58, 1), (0, 0.55, 0.3), (0.1, 0.4, 0.9)], 10), 0.025, 4
        ).tinted(SOOT),
    ]
    body = [
        canopy.transformed(roof).tinted(0.5 * CREAM),
        rods(
            vectors(0.3, 0.7 * half * SIDES, 0),
            vectors(0.3 + 0.9 * SIDES[:, None], 0.7 * half * SIDES, 4.2),
            0.09,
            8,
        ).tinted(CREAM),
        block((1.2, 1.6 * half, 0.16), (0.3, 0, 0), 0.05).tinted(0.3),
        joined(pump).placed(stands),
        block((4, 8.6, 3.3), (-5.4, 0, 0)).tinted(0.45 * CREAM),
        block((4.1, 8.7, 0.5), vectors(-5.4, 0, [0, 2.9])).tinted(0.6 * RED),
        block((0.7, 0.9, 1.9), (-3, 3.7, 0), 0.06).tinted(2 * RED),
        shapes.torus(0.3, 0.12, 12, 5).placed(vectors(-2.7, -3.9, 0.12 + 0.23 * np.arange(4))).tinted(SOOT),
    ]
    panels = block((1.3, 0.35, 0.03), vectors([[-1.5], [1.5]], np.linspace(-0.65, 0.65, 4) * half, -0.03))
    globes = ball(0.24, 10).placed(stands + np.array([0, 0, 1.97]), stretch=(0.5, 1, 1))
    stripes = shapes.tube(
        vectors(1.012 * rim[:, 0], 1.012 * rim[:, 1], np.array([[0.12], [0.48]])), 0.035, 4
    ).transformed(roof)
    word = lettering(rng.pick("word", ("GAS", "FUEL", "GASOLINE"))).placed((2.7, 0, 1.15), scale=0.85)
    return [
        floodlit(joined(body), pose),
        lit(panels.transformed(roof) + globes.tinted(0.5), pose, (1, 0.9, 0.7), 5),
        *windows(pose @ placed(vectors(-3.38, 1.75 * np.arange(-2, 2) + 0.6, 0.75), stretch=(1, 1.6, 1.9))),
        signs.neon(stripes, pose, second, "bass"),
        signs.neon(word, pose @ roof, first, "lead"),
        spots(apply(pose, (1, 0, 3.9)), apply(pose, (1, 0, 0)), (2.0, 1.9, 1.5), 1.15, scatter=1.5),
    ]


def diner(site: Site, pose: Matrices) -> list[Fitting]:
    """A streamlined car of fluted steel, with its name on the roof."""
    rng, (first, second) = site.rng.fork("diner"), signs.neon_colours(site)
    bays = rng.pick("bays", (5, 7))
    half = 0.7 * bays + 1.3
    plan = outlines.rounded(
        [(-2.2, 0), (-2.2, -half), (2.2, -half), (2.2, half), (-2.2, half), (-2.2, 0)], 1.3
    )

    def course(profile: ArrayLike) -> Mesh:
        """Round the plan, from a `profile` of (metres outward, z)."""
        out, z = np.asarray(profile, np.float64).T[..., None]
        return shapes.surface(vectors(plan[:, 0] * (1 + out / 2.2), plan[:, 1] * (1 + out / half), z))

    flutes = course(np.column_stack([0.04 * (np.arange(11) % 2), np.linspace(0.25, 1.25, 11)]))
    roof = course([(0, 2.7), (0.3, 2.75), (0.3, 3.15), (0.1, 3.55), (-0.6, 3.85), (-2.2, 3.95)])
    word = rng.pick("word", ("DINER", "DINER", "CAFE", "EATS"))
    body = [
        course([(0, 1.25), (0, 2.7)]).tinted(0.12 * second + 0.02),
        course([(0.06, 0), (0.06, 0.3), (0, 0.3)]).tinted(SOOT),
        course([(0.05, 1.1), (0.05, 1.35), (0, 1.35)]).tinted(RED),
        block((1.2, 1.7, 3.1), (2.5, 0, 0), 0.15).tinted(0.6 * RED),
        block((0.7, 1.9, 0.16), (3.4, 0, 0)).tinted(0.25),
        block((0.15, 1.15 * len(word) + 0.5, 1.6), (0.9, 0, 3.9), 0.06).tinted(SOOT),
        shapes.cylinder(0.25, 1.2, 8).placed((-1, 0.7 * half, 3.6)).tinted(0.1),
    ]
    front = placed(vectors(2.22, 1.4 * (np.arange(bays) - bays // 2), 1.42), stretch=(1, 1.25, 1.2))
    ends = placed(vectors(0, (half + 0.02) * SIDES, 1.42), heading=QUARTER * SIDES, stretch=(1, 1.8, 1.2))
    door = placed([(3.12, 0, 0.5)], stretch=(1, 1, 2))
    stripes = shapes.tube(
        vectors(1.15 * plan[:, 0], (1 + 0.33 / half) * plan[:, 1], np.array([[2.82], [3.08]])), 0.035, 4
    )
    return [
        Prop(flutes + roof, CHROME.but(roughness=0.35), pose),
        floodlit(joined(body), pose),
        *windows(pose @ np.concatenate([front, ends, door])),
        signs.neon(stripes, pose, second, "bass"),
        signs.neon(lettering(word).placed((1.05, 0, 4.75), scale=1.15), pose, first, "lead"),
        lamps(apply(pose, (4.6, 0, 2.4)), 0.7 * TUNGSTEN, 2.6, scatter=0.5),
    ]


def motel(site: Site, pose: Matrices, name: str) -> list[Fitting]:
    """A wing of rooms on one floor or two, with a lamp by each door."""
    rng, (first, second) = site.rng.fork(name), signs.neon_colours(site)
    rooms, floors = rng.pick("rooms", (5, 6)), rng.pick("floors", (1, 2, 2))
    wall = np.array(rng.pick("wall", ((0.75, 0.36, 0.33), (0.3, 0.55, 0.5), (0.75, 0.6, 0.4))))
    length, top = 3.2 * rooms, 3.0 * floors
    y, z = 3.2 * (np.arange(rooms) - (rooms - 1) / 2), 3.0 * np.arange(floors)[:, None]
    posts, balusters = (np.linspace(-0.5, 0.5, it * rooms + 1) * length for it in (1, 8))
    front = shapes.surface(vectors(0.01, balusters, np.linspace(0, top, 6 * floors + 1)[:, None]))
    from_lamp = np.hypot((front.points[:, 1] + length / 2) % 3.2 - 1.6, front.points[:, 2] % 3 - 2.2)
    body = [
        block((5, length, top), (-2.5, 0, 0)).tinted(0.35 * wall),
        block((7.2, length + 0.6, 0.3), (-1.7, 0, top)).tinted(0.3 * CREAM),
        block((1.7, length, 0.16), vectors(0.85, 0, z - 0.02)).tinted(0.3 * CREAM),
        block((0.1, 0.1, top), vectors(1.6, posts, 0)).tinted(0.5 * CREAM),
        block((0.08, 1.0, 2.2), vectors(0.02, y - 0.8, z + 0.1)).tinted(0.35 * second + 0.02),
        block((0.3, 0.8, 0.4), vectors(0.1, y + 0.85, z + 0.35)).tinted(0.2),
    ]
    if floors > 1:
        body.append(block((0.03, 0.04, 1), vectors(1.6, balusters, 3.1)).tinted(0.1))
        body.append(block((0.07, length, 0.07), (1.6, 0, 4.1)).tinted(0.1))
    folds = rng.pick("folds", (0, 0.9))  # a zigzag roof
    eaves = np.linspace(-0.5, 0.5, 2 * rooms + 1) * (length + 0.6)
    ridge = np.column_stack([eaves, top + 0.32 + folds * (np.arange(len(eaves)) % 2)])
    roof = shapes.slab([[*ridge, (eaves[-1], top + 0.2), (eaves[0], top + 0.2)]], 7).placed((-1.7, 0, 0))
    panes = placed(vectors(0.03, y + 0.85, z + 1).reshape(-1, 3), stretch=(1, 1.2, 1.25))
    return [
        floodlit(joined([*body, roof.tinted(0.15 * wall)]), pose),
        floodlit(front.tinted(wall * lerp(0.12, TUNGSTEN, np.exp(-0.6 * from_lamp**2)[:, None])), pose, 1.3),
        lit(ball(0.1, 6).placed(vectors(0.12, y, z + 2.25)), pose, TUNGSTEN, 8),
        *windows(pose @ panes, np.where(draws(rng, "awake", len(panes)) < 0.65, 1, 0.04)),
        signs.neon(
            rods(vectors(1.93, *ridge[:-1].T), vectors(1.93, *ridge[1:].T), 0.04), pose, first, "bass"
        ),
        signs.neon(rods((1.93, eaves[0], top), (1.93, eaves[-1], top), 0.035), pose, second),
    ]


def windows(poses: Matrices, glow: ArrayLike = 1.0) -> list[Prop]:
    """A metre square, and lit from within behind half-drawn blinds."""
    pane = shapes.card(1, 1)
    bars = block((0.05, 0.04, 1), vectors(0, [-0.5, 0, 0.5], 0)) + block(
        (0.05, 1, 0.04), vectors(0, 0, [-0.02, 0.98])
    )
    blinds = block((0.01, 1, 0.035), vectors(0.01, 0, np.linspace(0.64, 0.92, 5)))
    return [
        lit(
            pane.tinted(lerp(np.array([0.5, 0.3, 0.2]), 1, pane.points[:, 2:])),
            poses,
            TUNGSTEN,
            2.4 * np.asarray(glow),
        ),
        Prop(bars + blinds, PAINT, poses, 0.08),
    ]


def street_lamps(feet: Points) -> list[Fitting]:
    """They reach over the road, and light only the air."""
    arm = shapes.curve([(0, 0, 0), (0, 0, 3), (0, 0, 5.8), (0, 0.7, 7), (0, 2.2, 7.3)], 14)
    poses = placed(feet, heading=np.pi * (feet[:, 1] > 0))
    head, heads = ball(1, 8).placed(arm[-1], stretch=(0.2, 0.5, 0.11)), apply(poses, arm[-1])
    near = heads[np.abs(heads[:, 0]) < 45]
    return [
        Prop(shapes.tube(arm, np.linspace(0.1, 0.045, 14), 6) + head, PAINT, poses, 0.08),
        lit(head.placed((0, 0, -0.06)), poses, TUNGSTEN, 9),
        spots(near, near * (1, 1, 0), 1.2 * TUNGSTEN, 0.5, on_surfaces=False),
    ]


def road_signs(road: Road, side: int) -> list[Prop]:
    """A warning of bends, and posts with reflectors down both verges."""
    diamond = block((0.03, 0.85, 0.85), (0, 0, -0.425)).placed((0.06, 0, 2.5), bank=np.pi / 4)
    bends = shapes.curve([(0.08, 0, 2.15), (0.08, 0.1, 2.35), (0.08, -0.1, 2.55), (0.08, 0, 2.72)], 10)
    black = shapes.tube(bends, 0.035, 4) + shapes.slab([[(-0.13, 2.7), (0.13, 2.7), (0, 2.93)]], 0.2)
    sign = diamond.tinted((0.9, 0.5, 0.02)) + black.tinted(SOOT) + block((0.06, 0.07, 2.6)).tinted(0.1)
    posts = placed(road.beside(np.r_[-160:-16:9.0, 17:80:9.0], 4.2 * SIDES[:, None]))
    return [
        floodlit(sign, placed(road.beside([-17, 9], 4.6 * side * SIDES), heading=(0, np.pi)), 0.5),
        Prop(block((0.06, 0.12, 1)), PAINT, posts, CREAM),
        lit(block((0.08, 0.1, 0.14), (0, 0, 0.78)), posts, (1, 0.2, 0.03), 3),
    ]
