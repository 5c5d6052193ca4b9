"""Scatters kelp, grass, rocks and corals over a sea bed."""

import numpy as np

from songstage.engine.easing import TAU
from songstage.engine.locations.parts.land.arrays import Points, draws, polar
from songstage.engine.locations.parts.land.layout import Layout
from songstage.engine.locations.parts.land.rocks import boulders
from songstage.engine.locations.parts.land.undergrowth import blades
from songstage.engine.locations.parts.water import sea_plants as plants
from songstage.engine.locations.place import Part
from songstage.engine.locations.site import Site
from songstage.engine.modelling import materials
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.modelling.prop import Prop
from songstage.engine.transforms import Matrices, apply, placed

ROCK = materials.stone((0.13, 0.125, 0.13)).but(size=1.6, bump=1.4, roughness=0.95)
KELP_COLOURS = (0.34, 0.24, 0.025), (0.2, 0.22, 0.03), (0.4, 0.2, 0.02)
CORAL_COLOURS = (0.85, 0.16, 0.2), (0.9, 0.4, 0.06), (0.42, 0.14, 0.6), (0.75, 0.62, 0.2), (0.8, 0.3, 0.42)


def foreground(site: Site, bed: Layout) -> list[Part]:
    """Growth that is low enough for the cameras to see over, since a tall frame shows so much floor."""
    beds = bed.at([2.0, 2.2, 4, 4.4, 4.8], [-2.2, 2.2, -0.3, 1.8, -2])
    grass = bed.poses("turf", bed.clumps("turf", beds, 4, 0.6), 0.15, 0.3)
    return [
        *corals(site, bed, "beside", bed.foreground, 0.9),
        *corals(site, bed, "young", bed.clumps("young", beds, 3, 0.5), 0.2),
        Prop(blades(12, 0.03, 3), materials.foliage((0.08, 0.17, 0.04)), grass),
    ]


def kelp(bed: Layout, at: Points, small: float, large: float) -> list[Part]:
    at = bed.clear(at, 1.3, np.inf)
    count = len(at)
    heading = bed.side * np.pi / 2 + draws(bed.rng, "current", count, -0.7, 0.7)
    poses = placed(at, heading=heading, scale=draws(bed.rng, "kelp", count, small, large))
    tints = bed.tints("kelp", count, KELP_COLOURS)
    return [
        Prop(
            plants.kelp(it, 9),
            plants.kelp_material(),
            poses[it::2],
            tints[it::2],
            coarse=plants.kelp(it, 3),
            coarse_below=0.75,
        )
        for it in range(2)
    ]


def grass(bed: Layout, count: int) -> list[Part]:
    at = bed.clumps("grass", bed.scattered("meadows", count // 4, 3, 9), 5, 0.8, 0.4)
    poses = bed.poses("grass", at, 0.5, 1.2)
    return [Prop(blades(14, 0.024, 4), materials.foliage((0.1, 0.22, 0.04)), poses)]


def pinnacles(bed: Layout) -> list[Part]:
    at = bed.scattered("pinnacles", 20, 17, 30)
    poses = bed.poses("pinnacles", at[(np.abs(at[:, 1]) > 8) | (at[:, 0] > 0)], 2.5, 4.5)
    return [*boulders(poses @ placed(stretch=(1, 1, 2)), ROCK)]


def grown_rocks(site: Site, bed: Layout, rocks: Matrices, count: int) -> list[Part]:
    """Boulders, and `count` corals on them."""
    on = polar(draws(bed.rng, "round", count, 0, TAU), tilt := draws(bed.rng, "tilt", count, 0.1, 0.85))
    on[:, 2] = 0.62 * np.sqrt(1 - tilt**2)
    at = apply(rocks[np.arange(count) % len(rocks)], on)
    return [*boulders(rocks, ROCK), *corals(site, bed, "rocks", bed.clear(at, 0.8), 0.85)]


def tops(bed: Layout, mesh: Mesh, count: int) -> Points:
    """Points on the parts of a mesh that face up."""
    level = mesh.points[(mesh.normals[:, 2] > 0.35) & (mesh.points[:, 2] > 0)]
    return level[draws(bed.rng, "tops", count, 0, len(level)).astype(int)] - (0, 0, 0.08)


def corals(site: Site, bed: Layout, name: str, at: Points, size: float) -> list[Part]:
    polyps = plants.polyp_material().but(glow=0.1)
    species = [
        (plants.fan(), None, plants.fan_material().but(glow=0.15), 1.7),
        (plants.staghorn(), plants.staghorn(3), polyps.but(texture=None), 0.9),
        (plants.plates(), plants.plates(12), polyps, 0.8),
        (plants.sponges(), plants.sponges(5), polyps, 0.9),
        (plants.dome(), plants.dome(10), plants.maze_material(), 0.75),
    ]
    natural = [np.array(CORAL_COLOURS[it]) for it in bed.rng.ranked("corals", dict.fromkeys(range(5), 1))[:3]]
    tints = bed.tints(name, len(at), [*natural, site.accent(0.62, 0.17), site.light(0.7, 0.1)])
    poses, kinds = bed.poses(name, at, 0.55 * size, 1.2 * size, 0.25), len(species)
    return [
        Prop(
            mesh,
            material,
            poses[it::kinds] @ placed(scale=scale),
            tints[it::kinds],
            coarse=coarse,
            coarse_below=0.14,
        )
        for it, (mesh, coarse, material, scale) in enumerate(species)
    ]
