"""What people land on a moon: a lander, a rocket, domes, a dish, a flag and lamps."""

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.easing import TAU, lerp
from songstage.engine.locations.parts.craft.cars import HEADLIGHT
from songstage.engine.locations.parts.cue import Cue
from songstage.engine.locations.parts.interiors.forms import QUARTER, ball, block
from songstage.engine.locations.parts.land import flyers
from songstage.engine.locations.parts.land.arrays import Points, draws, polar
from songstage.engine.locations.parts.land.layout import Layout
from songstage.engine.locations.parts.lines import SIDES, rods
from songstage.engine.locations.parts.outlands import signs
from songstage.engine.locations.parts.outlands.plating import plating
from songstage.engine.locations.parts.outlands.surroundings import SOOT, timed
from songstage.engine.locations.parts.venues.hardware import (
    ALLOY,
    PAINT,
    disc,
    lit,
    shadowless,
    turned_forward,
)
from songstage.engine.locations.parts.venues.show import TUNGSTEN, Fitting
from songstage.engine.locations.place import Part
from songstage.engine.locations.site import Colour, Site
from songstage.engine.modelling import shapes
from songstage.engine.modelling.lights import spots
from songstage.engine.modelling.material import Material, Texture
from songstage.engine.modelling.materials import U, V
from songstage.engine.modelling.mesh import Mesh, joined
from songstage.engine.modelling.noise import gap_between_cells
from songstage.engine.modelling.prop import Prop
from songstage.engine.rng import Rng
from songstage.engine.transforms import Matrices, aimed, placed, vectors

HULL = np.array([0.5, 0.5, 0.53])


def outpost(site: Site, land: Layout) -> list[Fitting]:
    """A lander or a rocket on one side, and domes on the other."""
    rng, side, (accent, _) = land.rng, land.side, signs.neon_colours(site)
    near, far = (_lander, _rocket)[:: rng.sign("craft")]
    pad = land.at(-8.5, -7.2) if near is _lander else land.at(-15, -9.5)
    homes = land.at([-24, -29, -19, 20, 24], [12, 21, 23, -9, -17])
    masts = land.at([-3, 7], [6.2, -6.5])
    beacons = land.on(np.arange(12, -30, -2.4), 3.5 * SIDES[:, None], 0.3)
    pole = land.at(-5, 4.4)
    return [
        *near(placed(pad, heading=0.5 * side), accent),
        *far(placed(land.at(17, 11), heading=-2.6 * side), accent),
        *_domes(rng, homes),
        *_dish(land.at(-15, -22), side),
        *_floodlights(masts),
        Prop(shapes.lathe([(0.1, -0.4), (0.03, -0.2), (0.04, 0)], 5), ALLOY, placed(beacons)),
        signs.bulbs(beacons, 0.06, accent),
        Prop(shapes.cylinder(0.02, 3, 5), ALLOY, placed(pole)),
        timed(
            flyers.flags(
                site,
                placed(pole[None] + (0, 0, 2.95), heading=side * QUARTER, stretch=(1.5, 1, 0.95)),
                [0.6 * accent],
                0.0,
            )
        ),
        Prop(
            block((0.9, 0.6, 0.55), bevel=0.06) + block((0.2, 0.62, 0.57)).tinted(0.1),
            PAINT,
            land.planted("crates", land.at([-3.4, -4.3, 3], [-5.2, -5.6, 6]), tilt=0),
            HULL,
        ),
        _tracks(land),
    ]


def satellite(side: int, centre: ArrayLike, scale: float) -> Fitting:
    """It drifts to and fro overhead, and turns."""
    wings = block((0.04, 1.1, 1.6), vectors(0, np.outer(SIDES, [1.5, 2.7, 3.9]), -0.8)).tinted(
        (0.05, 0.12, 0.4)
    )
    body = turned_forward([(0, -1.3), (0.6, -1.2), (0.6, 0.8), (0.1, 1), (0.9, 1.5), (0, 1.3)], 10) + rods(
        (0, -4, 0), (0, 4, 0), 0.05
    )
    mesh = wings + body.tinted(HULL)

    def moving(cue: Cue) -> list[Part]:
        at = np.add(centre, (0, 4 * scale * side * np.sin(0.04 * cue.t), 0))
        return [
            shadowless(
                mesh, PAINT.but(glow=0.3), placed(at, heading=0.6, bank=0.4 + 0.03 * cue.t, scale=scale)
            )
        ]

    return moving


def _lander(pose: Matrices, accent: Colour) -> list[Fitting]:
    """A faceted cabin on a stage of gold foil, with four legs and a ladder."""
    turns = QUARTER * np.arange(4)
    leg = rods(
        [(1.7, 0, 2.6), (1.6, 0.7, 1.4), (1.6, -0.7, 1.4)],
        [(3.4, 0, 0.1), (2.8, 0, 1), (2.8, 0, 1)],
        0.065,
        6,
    )
    leg += shapes.lathe([(0.3, -0.2), (0.48, 0.15), (0, 0.15)], 10).placed((3.4, 0, 0))
    stage = block((3.3, 1.9, 1.4), (0, 0, 1.3), heading=turns[:2]) + block(
        (2.7, 2.7, 1.36), (0, 0, 1.32), 0.3
    )
    rungs = np.linspace((3.3, 0, 0.6), (1.9, 0, 2.65), 8)[:, None] + vectors(0, 0.3 * SIDES, 0)
    face = shapes.slab(
        [
            [
                (-0.8, 2.7),
                (0.8, 2.7),
                (1.35, 3.5),
                (1.1, 4.5),
                (0.5, 4.9),
                (-0.5, 4.9),
                (-1.1, 4.5),
                (-1.35, 3.5),
            ]
        ],
        2.3,
    )
    hull = [
        face.tinted(HULL),
        block((0.1, 0.8, 0.85), (1.15, 0, 2.8), 0.04).tinted(SOOT),
        ball(0.65, 8).placed(vectors(-0.2, 1.35 * SIDES, 3.3)).tinted(0.12),
        shapes.lathe([(0.75, 0.4), (0.55, 0.9), (0.25, 1.35)], 12).tinted(SOOT),
        shapes.cylinder(0.45, 0.4, 10).placed((0, 0, 4.9)).tinted(0.2),
        (rods(rungs[:, 0], rungs[:, 1], 0.025) + rods(rungs[0], rungs[-1], 0.03)).tinted(HULL),
        rods((0, 0, 4.4), [(0.3, 1.3, 5.6), (-0.5, -0.9, 6.2)], 0.025),
        _bowl().placed((0.3, 1.3, 5.6), pitch=-0.9, scale=0.45),
    ]
    crinkles = gap_between_cells(U, V, 9)
    foil = Material(
        (0.9, 0.52, 0.1),
        0.38,
        0.7,
        glow=0.08,
        texture=Texture.of(0.8 + 0.5 * crinkles, height=0.02 * crinkles),
        size=2.0,
        projected=True,
    )
    panes = shapes.slab(
        [np.array([(0.3, 3.8), (1.0, 4.35), (0.3, 4.45)]) * (it, 1) for it in SIDES], 0.04
    ).placed((1.16, 0, 0))
    return [
        Prop(stage + leg.placed(heading=turns), foil, pose),
        Prop(joined(hull), plating(1.5), pose),
        signs.neon(panes, pose, 0.6 * TUNGSTEN, "voice"),
        signs.neon(ball(0.09, 6).placed((-0.5, -0.9, 6.2)), pose, accent, "snare"),
    ]


def _rocket(pose: Matrices, accent: Colour) -> list[Fitting]:
    """Standing on three fins."""
    outline = shapes.curve([(0.8, 1.8), (1.45, 4), (1.5, 6.5), (1.0, 9.2), (0.02, 11.6)], 21)
    fin = shapes.slab([[(1.0, 2.2), (2.3, 1.3), (2.6, -0.3), (2.9, -0.3), (2.9, 2.2), (1.3, 4.8)]], 0.2)
    paint = 0.5 * accent + 0.02
    hull = [
        shapes.lathe(outline[:16], 24).tinted(HULL),
        shapes.lathe(outline[15:], 24).tinted(paint),
        fin.placed(heading=TAU * np.arange(3) / 3 + QUARTER).tinted(paint),
        shapes.lathe([(0.9, 0.8), (0.5, 1.6), (0.8, 1.8)], 14).tinted(SOOT),
    ]
    ports = placed([(1.52, 0, 4.9), (1.5, 0, 6.3), (1.33, 0, 7.7)])
    hull.append(shapes.torus(0.38, 0.07, 14, 4).placed(pitch=QUARTER).transformed(ports).tinted(0.1))
    return [
        Prop(joined(hull), plating(3.0), pose),
        signs.neon(disc(0.36, 0.03).transformed(ports), pose, 0.6 * TUNGSTEN, "voice"),
    ]


def _domes(rng: Rng, at: Points) -> list[Fitting]:
    """Glass in triangular frames, lit from within. The first three are joined by tunnels."""
    up = np.linspace(0, 1.45, 5)[:, None]
    nodes = polar(TAU * (np.arange(13) + 0.5 * np.arange(5)[:, None]) / 12, np.cos(up), np.sin(up))
    frame = joined(
        rods(one, other, 0.018, 3)
        for one, other in (
            (nodes[:, 1:], nodes[:, :-1]),
            (nodes[1:], nodes[:-1]),
            (nodes[1:, :-1], nodes[:-1, 1:]),
        )
    )
    frame += shapes.cylinder(1.05, 0.5, 24).placed((0, 0, -0.45))
    glass = shapes.surface(0.985 * nodes)
    glass = glass.tinted(
        lerp(np.array([1, 0.7, 0.3]), np.array([0.02, 0.1, 0.12]), glass.points[:, 2:] ** 0.6)
    )
    poses = placed(at + np.array([0, 0, 0.7]), scale=draws(rng, "domes", len(at), 2.8, 4.8))
    tunnels = rods(at[0], at[1:3], 1.0, 10).placed((0, 0, 0.6))
    return [
        Prop(frame.transformed(poses) + tunnels, plating(2.0), tint=HULL),
        lambda cue: [lit(glass, poses, 1.0, 1.3 + 0.5 * cue.chord)],
    ]


def _bowl() -> Mesh:
    feed = rods(polar(TAU * np.arange(3) / 3, 0.9, 0.3), (0, 0, 0.95), 0.015, 3)
    return (
        shapes.lathe([(0, -0.05), (0.5, 0.03), (1, 0.35), (0.75, 0.21), (0.45, 0.08), (0, 0.02)], 20) + feed
    )


def _dish(foot: Points, side: int) -> list[Fitting]:
    bowl, top = _bowl(), foot + np.array([0, 0, 6])
    return [
        Prop(shapes.lathe([(1.8, -2), (0.9, 1), (0.4, 6)], 8), plating(2.0), placed(foot), HULL),
        lambda cue: [
            shadowless(
                bowl,
                PAINT.but(glow=0.06),
                placed(top, heading=side * (1 + 0.4 * np.sin(0.08 * cue.t)), pitch=-0.8, scale=4.2),
                HULL,
            )
        ],
    ]


def _floodlights(feet: Points) -> list[Fitting]:
    heads = aimed(feet + np.array([0, 0, 4.6]), (0, 0, 0))
    mast = rods(polar(TAU * np.arange(3) / 3, 0.7, -0.2), (0, 0, 1.4), 0.03) + shapes.cylinder(0.045, 4.6, 6)
    lenses = disc(0.16, 0.11, 10).placed(vectors(0, [-0.4, 0, 0.4], 0))
    return [
        Prop(mast.placed(feet) + block((0.2, 1.3, 0.46), (0, 0, -0.23)).transformed(heads), PAINT, tint=0.25),
        lambda cue: [lit(lenses, heads, HEADLIGHT, 6 + 3 * cue.kick)],
        spots(heads[0, :3, 3], feet[0] * (1.3, -0.8, 0), 0.5 * HEADLIGHT, 0.7, scatter=0),
    ]


def _tracks(land: Layout) -> Prop:
    """The treads of a rover that has driven past."""
    x = np.arange(-20, 14, 0.22)
    y = 0.012 * x**2 + 1.2 + 0.9 * np.sin(0.25 * x + land.rng.uniform("tracks", 0, TAU))
    poses = placed(land.at(x, y + 0.6 * SIDES[:, None]), heading=0.4 * SIDES[:, None])
    return Prop(block((0.08, 0.28, 0.014)), Material((0.15, 0.15, 0.15), 1), poses, casts_shadow=False)
