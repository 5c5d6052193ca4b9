"""A dark strand under cliffs, with sea stacks, an arch, and a lighthouse on the point."""

from collections.abc import Callable

import numpy as np

from songstage.engine.easing import GOLDEN_ANGLE, TAU, lerp, smoothstep
from songstage.engine.locations.parts.craft.cars import HEADLIGHT
from songstage.engine.locations.parts.cue import Cue
from songstage.engine.locations.parts.land import desert, flyers, rocks
from songstage.engine.locations.parts.land.arrays import Points, draws, polar
from songstage.engine.locations.parts.land.layout import Layout
from songstage.engine.locations.parts.land.low_sun import LowSun
from songstage.engine.locations.parts.outlands import beach
from songstage.engine.locations.parts.outlands.surf import Shore
from songstage.engine.locations.parts.outlands.surroundings import (
    CREAM,
    RED,
    SOOT,
    floodlit,
    off_the_lane,
    timed,
)
from songstage.engine.locations.parts.venues.hardware import lit
from songstage.engine.locations.parts.venues.show import TUNGSTEN, Fitting
from songstage.engine.locations.parts.water import boats, shore_buildings
from songstage.engine.locations.place import Part
from songstage.engine.locations.site import Colour, Site
from songstage.engine.modelling import materials, shapes
from songstage.engine.modelling.lights import spots
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.modelling.noise import smooth_noise
from songstage.engine.modelling.particles import Particles
from songstage.engine.modelling.prop import Prop
from songstage.engine.rng import Rng
from songstage.engine.transforms import placed, vectors

TURF = np.array([0.07, 0.11, 0.03])


def headland(site: Site, land: Layout, shore: Shore) -> list[Fitting]:
    rng, side = land.rng, land.side
    colour = np.array(rng.pick("rock", ((0.1, 0.09, 0.085), (0.5, 0.47, 0.4), (0.3, 0.17, 0.09))))
    stone = desert.sandstone().but(size=7.0, bump=2.5)
    high, point = rng.uniform("cliff", 7, 10), land.at(rng.uniform("point", -54, -44), -14.5) * (1, 1, 0)
    line = shapes.curve([point, *land.at([-30, -12, 8, 28, 40], [-25, -25, -25, -17, 2])], 14) * (1, 1, 0)
    size = draws(rng, "cliffs", 14, 7.5, 9.5)
    wall = placed(
        line, heading=2.4 * np.arange(14), stretch=vectors(size, size, high * np.linspace(1, 1.9, 14))
    )
    at = land.at([-27, -46, -34, -75, -12, -110, 2, -90], [14, 30, 20, 21, 27, -8, 40, 60])
    at += draws(rng, "stacks", at.shape, -2.5, 2.5) * (1, 1, 0)
    tall = np.hypot(*at.T[:2]) * draws(rng, "stack heights", 8, 0.1, 0.36)
    stacks = placed(at, heading=np.arange(8), stretch=vectors(0.2 * tall + 0.8, 0.2 * tall + 0.8, tall))
    if rng.chance("arch", 0.6):
        span = shapes.curve(
            [(0, -4.5, -1), (0, -4, 4), (0, -1.5, 7.4), (0, 2.5, 7), (0, 4.5, 3), (0, 5, -1)], 26
        )
        arch = rocks.crag(rng, span / 1.5, 1.5 - 0.6 * np.sin(np.linspace(0, np.pi, 26)), 16)
        stacks, sentinel = (
            stacks[1:],
            Prop(arch, stone, placed(at[0], heading=-0.4 * side, scale=1.5), colour),
        )
    else:
        sentinel = Prop(_columns(rng), stone, placed(land.at(-13, 9), scale=0.8), colour)
    fallen = land.scattered("fallen", 130, 4, 26)
    fallen = off_the_lane(land, fallen[np.abs(shore.seaward(*fallen.T[:2]) + 5) > 3], 1.2, 1.2)
    shingle = land.scattered("shingle", 420, 1, 12)
    shingle = shingle[shore.seaward(*shingle.T[:2]) < -2]
    wet = materials.stone(0.5 * colour).but(roughness=0.4)
    boat = placed(land.at(-7.5, -6, 0.25), heading=side * rng.uniform("boat", 0.6, 2.2), bank=0.25)
    return [
        *(Prop(_stack(rng.fork(f"cliff {it}"), 0.88, colour), stone, wall[it::2]) for it in range(2)),
        *(
            Prop(
                _stack(rng.fork(f"stack {it}"), rng.uniform("taper", 0.25, 0.7), colour), stone, stacks[it::2]
            )
            for it in range(2)
        ),
        sentinel,
        Prop(_columns(rng), stone, placed(land.at([-13, 5], [-13, -13]), heading=(0, 2)), colour),
        Prop(
            rocks.boulder(1, 14),
            wet,
            land.planted("fallen", fallen, 0.25 + 1.1 * draws(rng, "fallen", len(fallen)) ** 3, 0.4),
        ),
        Prop(rocks.boulder(0, 6), wet, land.poses("shingle", shingle, 0.02, 0.09), reflected=False),
        Prop(boats.rowing_boat(flyers.dyes(site)[0]), materials.wood((1, 1, 1)), boat),
        *beach.bonfire(site, land.at(-2.4, -4.4)),
        *_lighthouse(site, point + vectors(0, 2 * side, high), side),
        *map(_spray(site), at[:3]),
        timed(flyers.birds(site, (-24, 4 * side, 8), 16)),
    ]


def _stack(rng: Rng, taper: float, colour: Colour) -> Mesh:
    """1 high and about 1 in radius, in ledges, with turf on top and a dark foot."""
    z = np.append(np.linspace(-0.05, 0.97, 17), [1, 1.01])[:, None]
    radius = np.append(lerp(1, taper, z[:17] ** 2) + 0.2 * (1 - z[:17]) ** 6, [0.85 * taper, 0.01])[:, None]
    around = polar(np.linspace(0, TAU, 41), 1, z) + 9
    clefts = np.abs(smooth_noise(rng, around, (0.4, 0.4, 1.2), 2))
    ledges = np.round(2 * smooth_noise(rng.fork("ledges"), around, (0.9, 0.9, 0.09))) / 2
    mesh = shapes.surface(polar(np.linspace(0, TAU, 41), radius * (0.85 + 0.35 * clefts + 0.07 * ledges), z))
    shade = lerp(0.35, 1, smoothstep(0.03, 0.16, z)) * (0.6 + clefts)
    return mesh.tinted(lerp(colour * shade.reshape(-1, 1), TURF, smoothstep(0.93, 0.99, mesh.points[:, 2:])))


def _columns(rng: Rng) -> Mesh:
    """A stepped heap of basalt."""
    index = np.arange(60)
    at = polar(GOLDEN_ANGLE * index, 0.42 * np.sqrt(index), -0.2)
    tall = 5.5 * (1 - index / 66) ** 1.6 * draws(rng, "columns", 60, 0.7, 1.1) + 0.4
    prism = shapes.lathe([(0.48, 0), (0.48, 1), (0, 1)], 6)
    return prism.placed(at, heading=index, stretch=vectors(1, 1, tall))


def _lighthouse(site: Site, foot: Points, side: int) -> list[Fitting]:
    """And its keeper's house. The two beams turn steadily, and swell with the chords."""
    rng = site.rng.fork("lighthouse")
    height = rng.uniform("height", 8, 11)
    tower, lantern = shore_buildings.lighthouse(
        height, rng.pick("bands", (3, 5, 7)), rng.pick("paint", (RED, RED, SOOT))
    )
    house, windows = shore_buildings.house(4, 1, 0.8, CREAM)
    home, lamp = (
        placed(foot + vectors(1, -4.5 * side, 0), heading=0.5 * side),
        foot + vectors(0, 0, height + 1),
    )

    def beams(cue: Cue) -> list[Part]:
        toward = lamp + polar(0.4 * cue.t + np.array([0, np.pi]), 22, 1.0)
        return [spots(lamp, toward, (5 + 2 * cue.chord) * HEADLIGHT, 0.1, on_surfaces=False)]

    return [
        floodlit(tower.placed(foot) + house.transformed(home), placed(), 0.3),
        lit(lantern.placed(foot) + windows.transformed(home), placed(), TUNGSTEN, 4),
        beams,
    ]


def _spray(site: Site) -> Callable[[Points], Particles]:
    """Thrown up round a rock's foot."""
    white = 0.25 + LowSun(site).light(0.7, 0.06)
    return lambda at: Particles(
        400, at - (3, 5, 0.5), at + np.array([5, 5, 1.8]), white, 0.05, (0, 0, 0.12), 0.9, opacity=0.5
    )
