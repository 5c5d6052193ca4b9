"""A round reactor hall: a deck over a pool of coolant, before a core that is held in coils."""

import numpy as np

from songstage.engine.audio.signals import BASS, CHORD, HIGH, LEAD, LOW, MID
from songstage.engine.easing import TAU, lerp
from songstage.engine.locations.parts.brightness import at_peak
from songstage.engine.locations.parts.halls import factory_effects, ironwork, reactor_core
from songstage.engine.locations.parts.halls.hall import (
    Hall,
    cool_hue,
    key_side,
)
from songstage.engine.locations.parts.halls.ironwork import iron, riveted
from songstage.engine.locations.parts.halls.reactor_core import CORE
from songstage.engine.locations.parts.lines import SIDES, rods, slung
from songstage.engine.locations.parts.outlines import circle
from songstage.engine.locations.place import Part
from songstage.engine.locations.site import Site
from songstage.engine.modelling import materials, shapes
from songstage.engine.modelling.lights import lamps
from songstage.engine.modelling.material import Material
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.modelling.particles import Particles
from songstage.engine.modelling.prop import Prop
from songstage.engine.transforms import placed, vectors

MIDDLE, RADIUS, HEIGHT = -1.0, 12.5, 15.0  # the hall's x, and its size
BAYS = 24
DECK = 3.7  # its radius
FAN = 2.6  # its radius
COPPER = Material((0.75, 0.3, 0.14), roughness=0.35, metal=0.7)


def reactor(site: Site) -> Hall:
    rng, rhythm, side = site.rng, site.rhythm, key_side(site)
    tint = rng.pick("plasma", ((0.05, 0.6, 1), (0.05, 0.6, 1), (0.15, 1, 0.4), (0.45, 0.2, 1)))
    plasma = at_peak(lerp(np.array(tint), cool_hue(site), 0.25))
    hull = riveted(lerp(np.array([0.17, 0.18, 0.2]), site.shade(0.55, 0.02), 0.5), 2.0)
    round_wall = placed((MIDDLE, 0, 0), heading=TAU * (np.arange(BAYS) + 0.5) / BAYS) @ placed(
        (-RADIUS, 0, 0)
    )
    upright, gallery = rng.chance("ring", 0.55), rng.uniform("gallery", 4.6, 5.6)
    coils, count = reactor_core.ring_coils() if upright else reactor_core.column_coils()
    fan_at = np.array([-5.0, 5.5 * side, HEIGHT])
    fan_pose = placed(fan_at, pitch=-TAU / 4, scale=FAN)
    roof = shapes.slab([circle(RADIUS + 4, 12), circle(FAN) + np.array([fan_at[1], fan_at[0]])], 0.2).placed(
        (0, 0, HEIGHT), pitch=-TAU / 4
    )
    rotor, housing = ironwork.fan()
    sockets = vectors(
        [[-4.4], [rng.uniform("rods", -3, -0.5)], [rng.uniform("near rods", 1.8, 3.6)]],
        np.array([[4.3], [5.8], [4.6]]) * SIDES,
        0,
    ).reshape(-1, 3)
    index = np.arange(14)
    a, b, c = (rng.field(name, index) for name in "abc")
    turn = lerp(0.5, 2.6, a) * np.resize(SIDES, 14)
    wiring = slung(
        CORE + vectors(b - 0.5, 1.5 * np.sin(turn), 4 + 3 * c),
        vectors(MIDDLE - RADIUS * np.cos(turn), RADIUS * np.sin(turn), 7 + 5 * b),
        1 + 2 * c,
        13,
    )
    tube, casing = _tank()
    parts: list[Part] = [
        Prop(_bay(gallery), hull, round_wall, 0.45, reflected=False),
        Prop(casing, hull, round_wall),
        Prop(
            shapes.box((0.1, 2.6, 0.07)).placed(vectors(1.52, 0, gallery + np.array([-0.2, 3.8]))),
            materials.glowing(plasma, 0.7),
            round_wall,
            casts_shadow=False,
        ),
        Prop(roof, hull, tint=0.4, reflected=False),
        Prop(housing, hull, fan_pose, reflected=False),
        Prop(
            shapes.plane(34, 34).placed((0, 0, -0.012)),
            Material(
                0.012 * plasma, 0.1, glow=4, texture=reactor_core.filaments(), size=3.5, flow=(0.02, 0.03)
            ),
            reflected=False,
            casts_shadow=False,
        ),
        *_deck(plasma),
        Prop(reactor_core.ring_frame() if upright else reactor_core.column_frame(), hull, placed(CORE)),
        Prop(reactor_core.ducts().placed(CORE, stretch=vectors(1, SIDES, 1)), iron((0.24, 0.24, 0.26))),
        Prop(reactor_core.coil(), COPPER, coils),
        Prop(shapes.tube(wiring, 0.05, 4), Material((0.02, 0.02, 0.02), 0.4), reflected=False),
        Prop(
            shapes.lathe(
                [(0.62, 0), (0.62, 0.5), (0.42, 0.7), (0.42, 1.1), (0.5, 1.15), (0.5, 1.3), (0, 1.3)], 16
            ),
            hull,
            placed(sockets),
        ),
        Particles(
            round(lerp(120, 400, site.shot.tension)),
            (-12, -7, 0),
            (6, 7, 9),
            5 * plasma,
            0.01,
            (0, 0, 0.35),
            0.25,
        ),
        lamps((-5, 0, 9), 0.9 * plasma, 3.4, scatter=0),
    ]
    burning = Material(
        0.2 * lerp(plasma, 1, 0.06), 1, glow=13, texture=reactor_core.filaments(), size=4.0, flow=(0.05, 0.12)
    )
    heart = shapes.sphere(1.9, 64) if upright else shapes.lathe([(1.15, -3.0), (1.15, 4.2)], 32)
    heart = heart.placed(heading=np.pi)  # which turns its texture's seam to the wall
    heart = heart.tinted(0.25 + 0.9 * heart.normals[:, :1] ** 2)
    gimbal = shapes.lathe([(1, -0.012), (1.02, -0.012), (1.02, 0.012), (1, 0.012), (1, -0.012)], 64)
    rod = shapes.cylinder(0.2, 1.5, 12)
    cap = (
        shapes.cylinder(0.36, 0.3, 14).placed((0, 0, 1.4))
        + shapes.lathe([(0.22, 0), (0.22, 0.05)], 12).placed(vectors(0, 0, np.linspace(0.2, 1.2, 5)))
        + rods(shapes.arc(0.28, 0, TAU, 5)[1:], shapes.arc(0.28, 0, TAU, 5)[1:] + vectors(0, 0, 1.5), 0.04)
    )
    warning = vectors(-1.9, 3.2 * SIDES, 1.2)
    bands = 2 * np.minimum(np.arange(BAYS), np.arange(BAYS)[::-1])  # the bass is behind the core

    def moving(t: float) -> list[Part]:
        swell = 1 + 0.06 * rhythm.held(BASS, t)
        clock, kick = rhythm.clock(t), rhythm.accent(LOW, t)
        running = np.cos(
            np.pi * (np.arange(count) - rhythm.signals.count(LEAD, t)) / count * 2
        ) ** 8 * rhythm.held(LEAD, t)
        blows = np.resize([rhythm.stroke(LOW, t), rhythm.stroke(MID, t)], len(sockets))
        raised = placed(sockets + vectors(0, 0, 1.2 - 0.9 * blows))
        rings = placed(
            CORE + vectors(0, 0, 2.1 * (not upright)),
            heading=clock * np.array([0.3, -0.23, 0.17]),
            pitch=np.array([1.1, 0.5, -0.8]) * (1 if upright else 0.2),
            scale=np.array([2.05, 2.17, 2.3]),
        )
        return [
            Prop(
                heart,
                burning,
                placed(CORE, stretch=(swell, swell, 1)),
                glow=lerp(0.7, 1.15, site.shot.tension) + 0.15 * kick,
                casts_shadow=False,
            ),
            Prop(gimbal, materials.brushed((0.3, 0.3, 0.32)), rings, casts_shadow=False),
            Prop(
                reactor_core.coil_lamp(),
                materials.glowing(plasma, 2),
                coils,
                glow=1 + 2.5 * running,
                casts_shadow=False,
            ),
            Prop(
                tube,
                materials.glowing(plasma, 0.35),
                round_wall
                @ placed((0, 0, 0.9), stretch=vectors(1, 1, 0.25 + 0.75 * rhythm.spectrum(t)[bands])),
                casts_shadow=False,
            ),
            Prop(
                rod,
                materials.glowing(factory_effects.MELT, 2.6).but(
                    texture=reactor_core.filaments(), size=1.5, flow=(0, -0.2)
                ),
                raised,
                casts_shadow=False,
            ),
            Prop(cap, hull, raised, casts_shadow=False),
            Prop(rotor, hull, fan_pose @ placed(bank=0.7 * clock), reflected=False),
            *factory_effects.beacons(warning, 1.6 * clock, rhythm.accent(HIGH, t)),
            *(
                factory_effects.steam((-6.5, y, 0), 0.5 * plasma, 0.5 + 0.5 * rhythm.held(CHORD, t))
                for y in 4.6 * SIDES
            ),
            lamps(CORE + vectors(1.6, 0, 0), 1.0 * plasma * (1 + 0.1 * kick), 3.4, scatter=0),
            lamps(CORE + vectors(1.3, 0, 0), 2 * plasma, 1.6, scatter=1.5, on_surfaces=False),
        ]

    return Hall(
        parts=parts,
        moving=moving,
        opening=fan_at + vectors(0.9, 0, 0),
        shafts=0.006,
        mirror=0.1,
    )


def _bay(gallery: float) -> Mesh:
    """One side of the hall: a buttress that leans in at the top, two galleries and a pair of pipes."""
    half = RADIUS * np.tan(np.pi / BAYS)
    rib = shapes.slab([[(0, 0), (1.5, 0), (0.8, 2), (0.8, 11), (3.6, HEIGHT), (0, HEIGHT)]], 0.35).placed(
        (0, half, 0), heading=-TAU / 4
    )
    edge = vectors(1.5, 0.88 * half * np.linspace(-1, 1, 3), 0)
    walk = shapes.box((1.5, 2 * half, 0.25)).placed((0.75, 0, -0.25)) + ironwork.railing(edge)
    pipes = rods(vectors(0.3, [0.7, 1.1], gallery), vectors(0.3, [0.7, 1.1], HEIGHT), 0.14, 6)
    return (
        shapes.box((0.2, 2 * half, HEIGHT)) + rib + walk.placed(vectors(0, 0, [gallery, gallery + 4])) + pipes
    )


def _tank() -> tuple[Mesh, Mesh]:
    """A column of coolant on z = 0, and the cage round it."""
    ends = shapes.lathe([(0.55, 0), (0.55, 0.75), (0.4, 0.9)], 10) + shapes.lathe(
        [(0, 3.6), (0.55, 3.6), (0.5, 3.9), (0.14, 4.1), (0.14, 5)], 10
    )
    hoops = shapes.lathe([(0.33, 0), (0.33, 0.12)], 10).placed(vectors(0, 0, np.linspace(1.25, 3.2, 6)))
    return shapes.lathe([(0.3, 0), (0.3, 2.7)], 10).placed((1.2, 0, 0)), (ends + hoops).placed((1.2, 0, 0))


def _deck(plasma: np.ndarray) -> list[Prop]:
    """A round stage and a causeway, with lamps set in their edges."""
    floor = shapes.lathe([(DECK, 0.004), (0, 0.004)], 48) + shapes.plane(24, 3.4)
    arcs = shapes.arc(DECK, 0.48, np.pi - 0.48, 16) * vectors(1, SIDES, 1)[:, None]
    lines = vectors(np.array([[3.3, 11], [-3.3, -7]])[:, None], 1.7 * SIDES[:, None], 0)
    studs = np.concatenate(
        [
            shapes.arc(DECK - 0.55, 0, TAU, 28)[1:],
            vectors(np.arange(4, 11.0)[:, None], 1.45 * SIDES, 0).reshape(-1, 3),
        ]
    )
    kerb = 0.08 * np.array([(1, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)])
    return [
        Prop(floor, ironwork.wet_plates((0.05, 0.05, 0.055)), reflected=False, casts_shadow=False),
        Prop(shapes.sweep(arcs, kerb) + shapes.sweep(lines, kerb), iron((0.1, 0.1, 0.11))),
        Prop(
            shapes.cylinder(0.06, 0.025, 6).placed(studs),
            materials.glowing(lerp(plasma, 1, 0.05), 3),
            reflected=False,
            casts_shadow=False,
        ),
    ]
