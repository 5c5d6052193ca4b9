"""The layouts of the kinds of sea bed. Each leaves a patch of sand for the lead, before one large shape."""

import numpy as np

from songstage.engine.easing import lerp, smoothstep
from songstage.engine.locations.parts.land.arrays import draws, polar
from songstage.engine.locations.parts.land.layout import Layout
from songstage.engine.locations.parts.land.rocks import boulders, crag
from songstage.engine.locations.parts.water import sea_growth, sunken
from songstage.engine.locations.parts.water import sea_plants as plants
from songstage.engine.locations.parts.water.boats import barrel
from songstage.engine.locations.parts.water.sea_growth import ROCK
from songstage.engine.locations.place import Part
from songstage.engine.locations.site import Site
from songstage.engine.modelling import materials, shapes
from songstage.engine.modelling.lights import lamps, spots
from songstage.engine.modelling.mesh import joined
from songstage.engine.modelling.particles import Particles
from songstage.engine.modelling.prop import Prop
from songstage.engine.transforms import apply, placed, vectors

LIVING_LIGHT = np.array([0.04, 0.45, 0.8])


def kelp_forest(site: Site, bed: Layout) -> list[Part]:
    groves = np.concatenate(
        [bed.scattered("groves", 13, 5, 17, 1.8, 2.4), bed.at([4, -3, 1], [-5.2, 4.5, -5])]
    )
    stalks = np.concatenate([bed.clumps("kelp", groves, 3, 1.0, 1.4), bed.scattered("far", 44, 12, 26)])
    lane = np.abs(stalks[:, 1]) > 0.13 * np.abs(stalks[:, 0]) + 1.2  # open water behind the lead
    rocks = bed.poses("rocks", bed.clumps("rocks", groves, 2, 1.6, 1.3), 0.5, 1.3)
    return [
        *sea_growth.kelp(bed, stalks[lane], 0.8, 1.25),
        *sea_growth.grown_rocks(site, bed, rocks, 36),
        *sea_growth.grass(bed, 52),
    ]


def reef(site: Site, bed: Layout) -> list[Part]:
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
    mounds = np.concatenate([bed.scattered("mounds", 26, 4, 11, 1.6), path[[0, 0, -1, -1]] * (0.8, 1, 0)])
    rocks = bed.poses("mounds", mounds[(np.abs(mounds[:, 1]) > 3.8) | (mounds[:, 0] > 0)], 0.8, 1.6)
    return [
        Prop(arch, ROCK),
        *sea_growth.corals(site, bed, "arch", sea_growth.tops(bed, arch, 60), 1.15),
        *sea_growth.grown_rocks(site, bed, rocks, 100),
        *sea_growth.corals(site, bed, "floor", bed.scattered("floor", 50, 2.6, 11, 0.6), 0.6),
        Prop(towers, ROCK),
        *sea_growth.corals(site, bed, "towers", sea_growth.tops(bed, towers, 50), 1.2),
    ]


def wreck(site: Site, bed: Layout) -> list[Part]:
    rng = bed.rng
    timbers, sails = sunken.shipwreck(rng)
    heading = bed.side * rng.uniform("heading", 0.75, 1.45)
    pose = placed(
        bed.at(rng.uniform("back", -14, -11.5), rng.uniform("aside", -3, 2)) * (1, 1, 0),
        heading=heading,
        pitch=rng.uniform("pitch", 0.02, 0.12),
        bank=bed.side * rng.uniform("list", 0.05, 0.32),
    )
    glow = lerp(np.array([1, 0.5, 0.12]), site.accent(), 0.35)
    ports = pose @ placed(sunken.GUN_PORTS)
    rocks = bed.poses("rocks", bed.scattered("rocks", 26, 4.5, 13, 1.4), 0.4, 1.1)
    cargo = bed.scattered("cargo", 12, 3, 8, 0.7, 1.8)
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
        *sea_growth.kelp(
            bed, bed.clumps("kelp", bed.at([-6, -3, 2, -16], [9, -8, -6.5, -13]), 3, 1.2, 1.5), 0.35, 0.7
        ),
        *sea_growth.grown_rocks(site, bed, rocks, 80),
        *sea_growth.grass(bed, 44),
    ]


def temple(site: Site, bed: Layout) -> list[Part]:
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

    drums = bed.poses("drums", bed.scattered("drums", 9, 4, 10, 1.5) + vectors(0, 0, 0.25), 0.7, 0.9)
    drums = drums @ placed(bank=1.5)
    jars = bed.poses("jars", bed.scattered("jars", 10, 2.8, 7, 0.6, 2), 0.7, 1, 1.2)
    rocks = bed.poses("rocks", bed.clumps("rubble", feet[:4].reshape(-1, 3), 2, 1.6, 1.2), 0.4, 0.9)
    return [
        Prop(
            sunken.column(height, True),
            stone,
            placed(feet[whole]),
            coarse=sunken.column(height, True, 14),
            coarse_below=0.6,
        ),
        Prop(sunken.column(2.6, False), stone, bed.poses("stumps", feet[~whole], 0.95, 1.05)),
        Prop(sunken.column(1.6, False), stone, drums),
        Prop(sunken.lintel(), stone, beams),
        Prop(joined([*steps, gate]), stone),
        Prop(inlay, materials.glowing(site.accent(), 3)),
        lamps((-7, 0, 2), 1.5 * site.accent(0.8, 0.14), 2.2, scatter=0),
        Prop(sunken.amphora(), materials.plaster((0.45, 0.18, 0.08)), jars),
        *sea_growth.corals(site, bed, "gate", sea_growth.tops(bed, gate, 14), 0.8),
        *sea_growth.kelp(
            bed, bed.clumps("kelp", bed.at([-5, -9, -14, 1], [8.5, -9, 8, -7.5]), 3, 1.4, 1.5), 0.5, 0.9
        ),
        *sea_growth.grown_rocks(site, bed, rocks, 32),
        *sea_growth.grass(bed, 44),
    ]


def abyss(site: Site, bed: Layout) -> list[Part]:
    rng = bed.rng
    feet = np.concatenate(
        [bed.at([-5, -7.5, -2, -10], [-4, 5, 6.5, -7.5]), bed.scattered("vents", 15, 12, 22, 2)]
    )
    heights, share = draws(rng, "height", len(feet), 3.5, 8), np.linspace(0, 1, 26)
    chimneys = [
        crag(rng, foot + polar(4 * share + tall, 0.25, tall * share - 0.4), 0.22 + 1.1 * (1 - share) ** 2, 12)
        for foot, tall in zip(feet, heights, strict=True)
    ]
    mouths = feet + polar(4 + heights, 0.25, heights - 0.4)
    ember = np.array([1, 0.3, 0.06])
    rocks = bed.poses("rocks", bed.scattered("rocks", 40, 4, 15, 1.4), 0.5, 1.4)
    worms = bed.clumps("worms", feet[:6], 5, 2.0, 0.6)
    glowing = plants.polyp_material().but(glow=0.45)
    pens = bed.scattered("pens", 55, 4, 14, 1.0)
    fans = bed.scattered("fans", 10, 4, 12, 1.2)
    colours = [site.accent(0.7, 0.18), LIVING_LIGHT]
    return [
        Prop(joined(chimneys), ROCK),
        Prop(shapes.sphere(0.2, 8), materials.glowing(ember, 8), placed(mouths), casts_shadow=False),
        lamps(mouths[:4] + vectors(0, 0, 0.3), 1.5 * ember, 0.4, scatter=1.5, on_surfaces=False),
        *(
            Particles(70, at - (0.2, 0.2, 0), at + vectors(0.2, 0.2, 4), 5 * ember, 0.02, (0, 0, 0.6), 0.25)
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
        lamps((-9, 0, -1.2), 5 * LIVING_LIGHT, 2.6, on_surfaces=False),
        Prop(
            plants.glowing_pens(),
            materials.plaster().but(texture=None, glow=4),
            bed.poses("pens", pens, 0.9, 2.6),
            bed.tints("pens", len(pens), colours),
        ),
        Particles(700, (-14, -12, 0), (5, 12, 10), 5 * LIVING_LIGHT, 0.012, (0, 0.03, 0.05), 0.5),
    ]
