"""The layouts of the kinds of sea bed. Each leaves a patch of sand for the lead, before one large shape."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.easing import TAU, lerp, smoothstep
from songstage.engine.locations.parts import sea_plants as plants
from songstage.engine.locations.parts import sunken
from songstage.engine.locations.parts.boats import barrel
from songstage.engine.locations.parts.boulders import boulders, crag
from songstage.engine.locations.parts.clearing import Clearing, Points, draws, polar
from songstage.engine.locations.place import Part
from songstage.engine.locations.site import Site
from songstage.engine.modelling import materials, shapes
from songstage.engine.modelling.lights import lamps, spots
from songstage.engine.modelling.mesh import Mesh, joined
from songstage.engine.modelling.particles import Particles
from songstage.engine.modelling.prop import Prop
from songstage.engine.transforms import Matrices, apply, placed, vectors

LIVING_LIGHT = np.array([0.04, 0.45, 0.8])
ROCK = materials.stone((0.13, 0.125, 0.13)).but(size=1.6, bump=1.4, roughness=0.95)
KELP_COLOURS = (0.34, 0.24, 0.025), (0.2, 0.22, 0.03), (0.4, 0.2, 0.02)
CORAL_COLOURS = (0.85, 0.16, 0.2), (0.9, 0.4, 0.06), (0.42, 0.14, 0.6), (0.75, 0.62, 0.2), (0.8, 0.3, 0.42)


def kelp_forest(site: Site, bed: Clearing) -> list[Part]:
    groves = np.concatenate([bed.scatter("groves", 15, 5, 17, 1.8, 2.4), bed.at([4, -3, 1], [-5.2, 4.5, -5])])
    stalks = np.concatenate([bed.clumps("kelp", groves, 3, 1.0, 1.4), bed.scatter("far", 36, 14, 28, 0, 1.5)])
    lane = np.abs(stalks[:, 1]) > 0.13 * -stalks[:, 0] + 1.2  # open water behind the lead
    rocks = bed.poses("rocks", bed.clumps("rocks", groves, 2, 1.6, 1.3), 0.5, 1.3)
    return [
        *_kelp(bed, stalks[lane], 0.8, 1.25),
        *_grown_rocks(site, bed, rocks, 45),
        *_grass(bed, 70),
        *_pinnacles(bed, 12, 1.7),
    ]


def reef(site: Site, bed: Clearing) -> list[Part]:
    rng = bed.rng
    span, rise, back = (
        rng.uniform("span", 4.4, 6),
        rng.uniform("rise", 5.6, 7.5),
        rng.uniform("back", -9, -7.5),
    )
    path = bed.at(back + np.array([1, 0.3, 0, -0.5, -1]), span * np.array([-1.15, -0.85, 0.1, 0.9, 1.2]))
    path[:, 2] = rise * np.array([-0.2, 0.6, 1, 0.7, -0.2])
    line, along = shapes.curve(path, 56), np.linspace(-1, 1, 56)
    # In some songs the crown has fallen, which leaves two horns.
    gap = rng.pick("gap", (0, 0, 0.25, 0.45))
    girth = (0.75 + 1.2 * along**2) * (smoothstep(gap, gap + 0.15, np.abs(along)) ** 0.5 if gap else 1)
    pieces = (along < 0.04 - gap, along > gap - 0.04) if gap else (along < 2,)
    arch = joined(crag(rng, line[it], girth[it]) for it in pieces)
    share = np.linspace(0, 1, 26)
    towers = joined(
        crag(
            rng,
            foot + vectors(0, -0.2 * foot[1] * share**2, tall * share - 0.5),
            1.9 * (1 - share**6) - share * (1 - share),
            16,
        )
        for foot, tall in zip(bed.at([-3, -1.5], [-10.5, 9.5]), draws(rng, "towers", 2, 3.5, 8), strict=True)
    )
    mounds = np.concatenate([bed.scatter("mounds", 26, 4, 11, 1.6), path[[0, 0, -1, -1]] * (0.8, 1, 0)])
    rocks = bed.poses("mounds", mounds[(np.abs(mounds[:, 1]) > 2.5) | (mounds[:, 0] > 0)], 0.8, 1.6)
    return [
        Prop(arch, ROCK),
        *_corals(site, bed, "arch", _tops(bed, arch, 60), 1.15),
        *_grown_rocks(site, bed, rocks, 100),
        *_corals(site, bed, "floor", bed.scatter("floor", 50, 2.6, 11, 0.45), 0.6),
        Prop(towers, ROCK),
        *_corals(site, bed, "towers", _tops(bed, towers, 50), 1.2),
        *_pinnacles(bed, 8, 1.5),
    ]


def wreck(site: Site, bed: Clearing) -> list[Part]:
    rng = bed.rng
    timbers, sails = sunken.shipwreck(rng)
    heading = bed.side * rng.uniform("heading", 0.8, 1.2)
    pose = placed(
        bed.at(-12, -1) * (1, 1, 0),
        heading=heading,
        pitch=rng.uniform("pitch", 0.02, 0.12),
        bank=bed.side * 0.2,
    )
    glow = lerp(np.array([1, 0.5, 0.12]), site.accent(), 0.35)
    ports = pose @ placed(sunken.GUN_PORTS)
    rocks = bed.poses("rocks", bed.scatter("rocks", 26, 4.5, 13, 1.4), 0.4, 1.1)
    cargo = bed.scatter("cargo", 12, 3, 8, 0.7, 1.8)
    return [
        Prop(timbers, materials.wood((0.2, 0.16, 0.12)).but(roughness=0.9), pose),
        Prop(sails, sunken.rags(), pose),
        Prop(shapes.box((0.42, 0.12, 0.36), 0.04), materials.glowing(glow, 2.2), ports),
        lamps(apply(pose, [(-4, 0, 2), (4, -4.6 * bed.side, 3.4)]), 3 * glow, 1.8, scatter=(0.5, 0)),
        Prop(
            sunken.anchor(),
            materials.stone((0.2, 0.09, 0.04)),
            placed(bed.at(-2, -3.3, -0.05), bank=0.35 * bed.side, pitch=0.2),
        ),
        Prop(
            barrel(),
            materials.wood((0.6, 0.7, 0.6)).but(roughness=0.9),
            bed.poses("cargo", cargo, 0.9, 1.1, 1.3),
        ),
        *_kelp(bed, bed.clumps("kelp", bed.at([-6, -3, 2, -16], [9, -8, -6.5, -13]), 3, 1.2, 1.5), 0.35, 0.7),
        *_grown_rocks(site, bed, rocks, 80),
        *_grass(bed, 60),
        *_pinnacles(bed, 6, 1.3),
    ]


def temple(site: Site, bed: Clearing) -> list[Part]:
    rng = bed.rng
    half, height, bay = rng.uniform("half", 4.6, 5.6), rng.pick("height", (5.5, 6.5, 7.5)), 3.3
    radius = rng.uniform("gate", 2.5, 3.2)
    stone = materials.stone((0.42, 0.42, 0.36)).but(bump=0.5)
    feet = vectors(-0.5 - bay * np.arange(8)[:, None], [-half, half], 0.1)
    whole = rng.field("whole", *np.indices((8, 2))) < np.array([0.6, 0.9])[:: bed.side]
    whole[2:4] = True
    spanned = whole[1:] & whole[:-1]
    beams = placed(feet[1:][spanned] + (bay / 2, 0, height + 0.55), heading=np.pi / 2, stretch=(1, bay, 1))
    steps = [
        shapes.box((7 - 0.9 * it, 2 * half - 1.6 - 0.6 * it, 0.3), 0.04).placed((-9, 0, 0.25 * it - 0.1))
        for it in range(4)
    ]
    if rng.chance("ring", 0.4):
        front, level = (sunken.stone_ring(rng, radius), sunken.runes(rng, radius)), radius + 0.7
    else:
        front, level = sunken.portico(half - 1.5, 4.2), 0.9
    gate, inlay = (it.placed((-8.5, 0, level)) for it in front)

    drums = bed.poses("drums", bed.scatter("drums", 9, 4, 10, 1.5) + (0, 0, 0.25), 0.7, 0.9, bank=1.5)
    jars = bed.poses("jars", bed.scatter("jars", 16, 2.8, 7, 0.6, 2), 0.7, 1, 1.2)
    rocks = bed.poses("rocks", bed.clumps("rubble", feet[:4].reshape(-1, 3), 2, 1.6, 1.2), 0.4, 0.9)
    return [
        Prop(
            sunken.column(height, True),
            stone,
            placed(feet[whole]),
            coarse=sunken.column(height, True, 14),
            coarse_below=0.35,
        ),
        Prop(sunken.column(2.6, False), stone, bed.poses("stumps", feet[~whole], 0.95, 1.05)),
        Prop(sunken.column(1.6, False), stone, drums),
        Prop(sunken.lintel(), stone, beams),
        Prop(joined([*steps, gate]), stone),
        Prop(inlay, materials.glowing(site.accent(), 3)),
        lamps((-7, 0, 2), 1.5 * site.accent(0.8, 0.14), 2.2, scatter=0),
        Prop(sunken.amphora(), materials.plaster((0.45, 0.18, 0.08)), jars),
        *_corals(site, bed, "gate", _tops(bed, gate, 14), 0.8),
        *_kelp(bed, bed.clumps("kelp", bed.at([-5, -9, -14, 1], [8.5, -9, 8, -7.5]), 3, 1.4, 1.5), 0.5, 0.9),
        *_grown_rocks(site, bed, rocks, 60),
        *_grass(bed, 60),
    ]


def abyss(site: Site, bed: Clearing) -> list[Part]:
    rng = bed.rng
    feet = np.concatenate(
        [bed.at([-5, -7.5, -2, -10], [-4, 5, 6.5, -7.5]), bed.scatter("vents", 9, 12, 24, 2, 1.6)]
    )
    heights, share = draws(rng, "height", len(feet), 3.5, 8), np.linspace(0, 1, 26)
    chimneys = [
        crag(rng, foot + polar(4 * share + tall, 0.25, tall * share - 0.4), 0.22 + 1.1 * (1 - share) ** 2, 12)
        for foot, tall in zip(feet, heights, strict=True)
    ]
    mouths = feet + polar(4 + heights, 0.25, heights - 0.4)
    ember = np.array([1, 0.3, 0.06])
    rocks = bed.poses("rocks", bed.scatter("rocks", 40, 4, 15, 1.4), 0.5, 1.4)
    worms = bed.clumps("worms", feet[:6], 5, 2.0, 0.6)
    glowing = plants.polyp_material().but(glow=0.45)
    pens = bed.scatter("pens", 40, 4, 14, 1.0, 2.2)
    fans = bed.scatter("fans", 10, 4, 12, 1.2)
    colours = [site.accent(0.7, 0.18), LIVING_LIGHT]
    return [
        Prop(joined(chimneys), ROCK),
        Prop(shapes.sphere(0.2, 8), materials.glowing(ember, 8), placed(mouths), casts_shadow=False),
        lamps(mouths[:4] + (0, 0, 0.3), 1.5 * ember, 0.4, scatter=1.5, on_surfaces=False),
        *(
            Particles(70, at - (0.2, 0.2, 0), at + (0.2, 0.2, 4), 5 * ember, 0.02, (0, 0, 0.6), 0.25)
            for at in mouths[:3]
        ),
        Prop(
            plants.sponges(7),
            glowing,
            bed.poses("worms", worms, 0.7, 1.5),
            bed.tints("worms", len(worms), colours),
        ),
        Prop(
            plants.fan(),
            plants.fan_material().but(glow=0.4),
            bed.poses("fans", fans, 0.8, 2),
            bed.tints("fans", len(fans), colours),
        ),
        *boulders(rocks, ROCK),
        spots((-5, 0, 6), (0, 0, 0), 0.9 * LIVING_LIGHT, 0.55, scatter=0),
        lamps((-9, 0, 1.5), LIVING_LIGHT, 3.0, scatter=0.8),
        Prop(
            plants.glowing_pens(),
            materials.plaster().but(texture=None, glow=4),
            bed.poses("pens", pens, 0.9, 2.6),
            bed.tints("pens", len(pens), colours),
        ),
        Particles(700, (-14, -12, 0), (5, 12, 10), 5 * LIVING_LIGHT, 0.012, (0, 0.03, 0.05), 0.5),
    ]


def foreground(site: Site, bed: Clearing) -> list[Part]:
    """Growth that is low enough for the cameras to see over, since a tall frame shows so much floor."""
    beds = bed.at([2.3, 2.5, 4, 4.4, 4.8], [-1.3, 1.4, -0.3, 1.8, -2])
    grass = bed.poses("turf", bed.clumps("turf", beds, 4, 0.6), 0.15, 0.3)
    return [
        *_corals(site, bed, "young", bed.clumps("young", beds, 3, 0.5), 0.2),
        Prop(plants.tuft(12, 0.03, 3), materials.foliage((0.08, 0.17, 0.04)), grass),
    ]


def _kelp(bed: Clearing, at: Points, small: float, large: float) -> list[Part]:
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


def _grass(bed: Clearing, count: int) -> list[Part]:
    at = bed.clumps("grass", bed.scatter("meadows", count // 4, 3, 9), 5, 0.8, 0.4)
    poses = bed.poses("grass", at, 0.5, 1.2)
    return [Prop(plants.tuft(16, 0.022), materials.foliage((0.1, 0.22, 0.04)), poses)]


def _pinnacles(bed: Clearing, count: int, arc: float) -> list[Part]:
    at = bed.scatter("pinnacles", count, 18, 34, 0, arc)
    return [*boulders(bed.poses("pinnacles", at[np.abs(at[:, 1]) > 6], 2.5, 4.5, stretch=(1, 1, 2)), ROCK)]


def _grown_rocks(site: Site, bed: Clearing, rocks: Matrices, count: int) -> list[Part]:
    """Boulders, and `count` corals on them."""
    on = polar(draws(bed.rng, "round", count, 0, TAU), tilt := draws(bed.rng, "tilt", count, 0.1, 0.85))
    on[:, 2] = 0.62 * np.sqrt(1 - tilt**2)
    at = apply(rocks[np.arange(count) % len(rocks)], on)
    return [*boulders(rocks, ROCK), *_corals(site, bed, "rocks", bed.clear(at, 0.8), 0.85)]


def _tops(bed: Clearing, mesh: Mesh, count: int) -> Points:
    """Points on the parts of a mesh that face up."""
    level = mesh.points[(mesh.normals[:, 2] > 0.35) & (mesh.points[:, 2] > 0)]
    return level[draws(bed.rng, "tops", count, 0, len(level)).astype(int)] - (0, 0, 0.08)


def _corals(site: Site, bed: Clearing, name: str, at: Points, size: float) -> list[Part]:
    polyps = plants.polyp_material().but(glow=0.1)
    species = [
        (plants.fan(), None, plants.fan_material().but(glow=0.15), 1.7),
        (plants.staghorn(), plants.staghorn(3), polyps.but(texture=None), 0.9),
        (plants.plates(), plants.plates(12), polyps, 0.8),
        (plants.sponges(), plants.sponges(5), polyps, 0.9),
        (plants.dome(), plants.dome(10), plants.maze_material(), 0.75),
    ]
    natural: Sequence[ArrayLike] = [
        CORAL_COLOURS[it] for it in bed.rng.ranked("corals", dict.fromkeys(range(5), 1))[:3]
    ]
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
