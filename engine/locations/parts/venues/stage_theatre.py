"""A small theatre: a gilded arch, velvet curtains, a jazz band's instruments, and tables with lamps."""

import numpy as np

from songstage.engine.direction.vantage import Vantage
from songstage.engine.easing import TAU, lerp, smoothstep
from songstage.engine.locations.parts.lines import SIDES, evenly, rods
from songstage.engine.locations.parts.venues import (
    backline,
    drapes,
    jazz_instruments,
    pyrotechnics,
    stage_lights,
)
from songstage.engine.locations.parts.venues.audience import audience, standing_room
from songstage.engine.locations.parts.venues.drum_kit import drum_kit
from songstage.engine.locations.parts.venues.hardware import BRASS, LACQUER, PAINT, lit, shadowless
from songstage.engine.locations.parts.venues.show import (
    TUNGSTEN,
    WHITE,
    Fitting,
    Gels,
    back_light,
    coloured_rims,
    dark_hall,
    follow_spot,
    venue,
)
from songstage.engine.locations.parts.venues.stage_views import FRONT, MARKS, stage_vantages
from songstage.engine.locations.parts.venues.theatre_backdrop import backdrop, hanging_stars
from songstage.engine.locations.place import Place
from songstage.engine.locations.site import Site
from songstage.engine.modelling import materials, shapes
from songstage.engine.modelling.lights import lamps, spots
from songstage.engine.modelling.material import Material
from songstage.engine.modelling.prop import Prop
from songstage.engine.transforms import placed, vectors

STALLS = -0.9  # the level of the floor
HALF, HEIGHT = 5.2, 5.7  # of the opening
CRIMSON = np.array([0.3, 0.004, 0.01])
MIRRORED = placed(stretch=vectors(1, SIDES, 1))


def proscenium(site: Site, velvet: Material) -> list[Fitting]:
    turn, roundness = np.linspace(0, np.pi, 61), site.rng.pick("opening", (0.14, 0.4, 0.75))
    y, z = np.sign(np.cos(turn)) * abs(np.cos(turn)) ** roundness, abs(np.sin(turn)) ** roundness
    opening = vectors(0, HALF * y, STALLS + (HEIGHT - STALLS) * z)
    wall = shapes.slab([[(12, STALLS), (12, 13), (-12, 13), (-12, STALLS), *opening[::-1, 1:]]], 0.3)
    bands = (opening - (0, 0, STALLS)) * np.array([1, 1.035, 1.11, 1.14])[:, None, None] + vectors(
        0.15, 0, STALLS
    )
    mouldings = shapes.tube(bands, np.array([[0.11], [0.05], [0.05], [0.12]]), 6)
    roots = evenly(bands[3] - (0.15, 0, STALLS), 0.42)
    reach = 1 + np.resize([0.55, 0.22, 0.36, 0.22], len(roots))[:, None, None] * np.array([[0], [0.25], [1]])
    rays = shapes.tube(reach * roots[:, None], (0.07, 0.07, 0.005), 4)
    rays = rays.tinted(np.resize(np.outer([1.0, 0.45, 0.05], [1, 0.3, 1, 0.3, 1]), (len(rays.vertices), 1)))
    studs = evenly(lerp(bands[1], bands[2], 0.5), 0.28)
    count = site.rng.pick("swags", (3, 5, 7))
    cloth, fringe = drapes.swag(10.6 / count, 0.7 + 2.4 / count)
    swags = placed(vectors(-0.15, 10.3 / count * (np.arange(count) - count // 2), HEIGHT + 0.05))
    drape = site.rng.uniform("drape", 1.8, 3.6)
    sides = (
        drapes.hanging(drape, HEIGHT, 0.95 / drape).placed((0, HALF + 0.2 - drape, 0)).transformed(MIRRORED)
    )
    return [
        shadowless(wall, materials.wood((0.05, 0.022, 0.015)), placed((-0.4, 0, 0))),
        lit(rays, placed((-0.22, 0, STALLS)), TUNGSTEN**1.7, 0.22, reflected=False),
        shadowless(mouldings, BRASS, placed((-0.4, 0, 0))),
        stage_lights.bulbs(studs - (0.33, 0, 0), glow=3),
        Prop(sides, velvet, placed((-0.85, 0, 0)), casts_shadow=False),
        shadowless(cloth, velvet, placed((-0.6, 0, 0)) @ swags),
        shadowless(fringe, BRASS, placed((-0.6, 0, 0)) @ swags),
    ]


def house(site: Site, velvet: Material, vantages: list[Vantage]) -> list[Fitting]:
    """People at tables, balconies with sconces, and a chandelier."""
    tables = standing_room(site.rng, (FRONT + 1.5, -6), (13, 7), STALLS, 1.75)
    angle = np.array([-1.3, 0.1, 1.4]) + 0.6 * site.rng.field("seats", np.arange(len(tables)))[:, None] - 0.3
    seats = (tables[:, None] + vectors(0.62 * np.cos(angle), 0.62 * np.sin(angle), 0)).reshape(-1, 3)
    table = shapes.lathe([(0.44, 0.2), (0.41, 0.72), (0.38, 0.75), (0, 0.75)], 16).tinted(0.3 * TUNGSTEN)
    table += shapes.lathe([(0.06, 0.75), (0.012, 0.79), (0.012, 1.0)], 5).tinted((0.5, 0.3, 0.1))
    shade = shapes.lathe([(0.11, 0.98), (0.085, 1.05), (0.055, 1.14), (0, 1.14)], 14)
    shade = shade.tinted(lerp(TUNGSTEN, 0.3 * TUNGSTEN**2, smoothstep(0.98, 1.14, shade.points[:, 2:])))
    chair = shapes.surface(shapes.arc(0.27, 1.7, TAU - 1.7, 5) + vectors(0, 0, np.array([[0], [0.88]])))

    curve = shapes.arc(1, 2.2, -2.2, 60) * (8.5, 8.0, 0) + vectors(4.8, 0, 0)
    levels = vectors(0, 0, [1.6, 4.4, 7.2])[:, None, None]
    bulge = np.array([1.25, 1.02, 0.985, 1.0, 1.01])[:, None, None]
    fronts = shapes.surface(curve * bulge + vectors(0, 0, [-0.1, 0, 0.3, 0.6, 0.9])[:, None] + levels)
    rails = shapes.tube(curve + vectors(0, 0, [0, 0.9])[:, None] + levels, 0.06, 4)
    piers = rods(1.02 * curve[::5] + vectors(0, 0, STALLS), 1.02 * curve[::5] + vectors(0, 0, 10), 0.13, 6)
    tiers = np.concatenate(
        [
            shapes.arc(1.2 - 0.3 * tier, 0, TAU, 31 - 7 * tier) + vectors(8, 0, 6.4 - 0.35 * tier)
            for tier in range(4)
        ]
    )
    return [
        audience(site, seats - (0, 0, 0.52), vantages, eagerness=0.0),
        shadowless(table, PAINT, placed(tables)),
        shadowless(chair, velvet.but(translucency=0.05), placed(seats), 0.3),
        lit(shade, placed(tables), 1.0, 3.0, reflected=False),
        shadowless(fronts, velvet, placed()),
        shadowless(rails + piers, BRASS, placed()),
        lit(shade, placed((0.97 * curve[1::2] + levels - (0, 0, 1.4)), scale=1.7), 1.0, 3.0, reflected=False),
        stage_lights.bulbs(tiers, radius=0.06),
        lamps((9, 0, 5), 0.2 * TUNGSTEN, 5, scatter=0),
    ]


def theatre(site: Site) -> Place:
    rng, gels, vantages, side = site.rng, Gels.of(site), stage_vantages(site), site.rng.sign("key side")
    velvet = Material(CRIMSON if rng.chance("crimson", 0.5) else 0.4 * gels.wash, roughness=1, metal=0.5)
    footlights = vectors(FRONT - 0.12, np.linspace(-6.3, 6.3, 22), 0)
    footlights = footlights[abs(footlights[:, 1]) > 0.5]
    turn, out = np.linspace(-1.4, 1.4, 15), np.array([[0.02], [0.1], [0.17]])
    flute = np.arange(len(turn)) % 2
    hood = shapes.surface(
        vectors(
            0.07 - 3.5 * out**2 + 0.01 * flute, out * np.sin(turn), out * np.cos(turn) * (1 + 0.08 * flute)
        )
    )
    hood = hood.tinted((np.array([[0.02], [0.15], [1.0]]) * (0.3 + flute)).reshape(-1, 1))
    kit = placed((-3.2, 3.0 * side, 0), heading=-0.35 * side)
    drums = kit @ placed((0, 0, 0.3))
    fittings = [
        *backline.deck(
            -6.5,
            FRONT,
            9,
            STALLS,
            materials.planks((0.14, 0.06, 0.028)).but(roughness=0.22, metal=0.7, bump=0.3),
            0.12 * TUNGSTEN**2,
        ),
        *proscenium(site, velvet),
        *backdrop(site, gels, velvet),
        *(hanging_stars(site) if rng.chance("stars", 0.5) else []),
        *house(site, velvet, vantages),
        *backline.riser(kit @ placed((-0.4, 0, 0)), (1.9, 2.5, 0.3), 1, TUNGSTEN),
        *drum_kit(drums, np.array([0.6, 0.5, 0.35]), 0.5 * TUNGSTEN),
        Prop(
            jazz_instruments.grand_piano().placed(
                (-4.0, -2.7 * side, 0), heading=-0.45 * side, stretch=(1.05, -1.05 * side, 1.05)
            ),
            LACQUER,
        ),
        Prop(
            jazz_instruments.double_bass(),
            LACQUER,
            placed((-1.5, 3.9 * side, 0), heading=-0.4 * side, pitch=0.15, bank=0.1 * side),
        ),
        backline.microphones([(0.9, -3.9 * side, 0)]),
        lit(
            hood,
            placed(footlights),
            TUNGSTEN**1.5,
            0.9,
            PAINT.but(translucency=0.05, glow=1),
            reflected=False,
        ),
        stage_lights.bulbs(footlights + vectors(-0.04, 0, 0.07), radius=0.05),
        *stage_lights.moving_heads(
            site,
            vectors(-4.7, np.linspace(-3.9, 3.9, 4), 6.3),
            (0.0, 0, -1),
            [lerp(gels.wash, WHITE, 0.25)],
            0.5,
            0.075,
        ),
        follow_spot((6, -5 * side, 8), lerp(WHITE, TUNGSTEN, 0.25)),
        lambda cue: [
            spots(
                vectors(2.6, 3.5 * SIDES, 0.2),
                vectors(-0.6, 4.2 * SIDES, 2.2),
                (1.5 + 0.4 * cue.bass) * TUNGSTEN,
                0.75,
                scatter=0,
            )
        ],
        lamps(vectors(-4.9, 4.3 * SIDES, 0.5), 2.0 * lerp(gels.wash, WHITE, 0.3), 1.6, scatter=0),
        spots((-1.2, 0, 5.0), (-3.2, 0, 0.8), 0.8 * TUNGSTEN, 0.9, scatter=0),
        back_light((-2.6, 2.5 * side, 6.0), lerp(gels.wash, WHITE, 0.3), 0.3),
        coloured_rims(gels),
        *pyrotechnics.confetti(site, gels, 6),
    ]
    hall = dark_hall(site, 1.3 * lerp(gels.beam, WHITE, 0.5), 0.6 * gels.wash)
    return venue(
        site,
        fittings,
        **hall,
        key_azimuth=2.6 * side,
        vantages=vantages,
        marks=MARKS * (1, 0.85, 1),
        drums=drums,
        mirror=0.3,
        shadow_radius=11,
    )
