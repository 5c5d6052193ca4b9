"""The rides and stalls of a pleasure pier. Each faces x."""

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.easing import TAU, lerp
from songstage.engine.locations.parts.cue import Cue
from songstage.engine.locations.parts.interiors.forms import ball, block
from songstage.engine.locations.parts.land.arrays import polar
from songstage.engine.locations.parts.land.open_air import FLAME
from songstage.engine.locations.parts.lines import SIDES, rods, upright_arc
from songstage.engine.locations.parts.outlands import signs
from songstage.engine.locations.parts.outlands.lettering import lettering
from songstage.engine.locations.parts.outlands.surroundings import CREAM, RED, SOOT, floodlit
from songstage.engine.locations.parts.venues.hardware import LACQUER, PAINT, lit, shadowless, turned_forward
from songstage.engine.locations.parts.venues.show import TUNGSTEN, Fitting
from songstage.engine.locations.place import Part
from songstage.engine.locations.site import Colour, Site
from songstage.engine.modelling import shapes
from songstage.engine.modelling.material import Material
from songstage.engine.modelling.mesh import Mesh, joined
from songstage.engine.modelling.prop import Prop
from songstage.engine.rng import Rng
from songstage.engine.transforms import Matrices, apply, placed, vectors


def ferris_wheel(site: Site, foot: Matrices) -> list[Fitting]:
    """Light runs round its spokes with the hats, and its rims swell with the chords."""
    rng, (first, second) = site.rng.fork("wheel"), signs.neon_colours(site)
    radius, count = rng.uniform("radius", 8.5, 11), rng.pick("cars", (12, 16, 20))
    hub, index = foot @ placed((0, 0, radius + 2.6)), np.arange(count)
    rim = upright_arc(radius, 0, TAU, count + 1)[:-1]
    faces = vectors(0.7 * SIDES, 0, 0)[:, None]
    steel = rods(0.3 * faces, rim + faces, 0.06, 3) + rods(rim + faces[0], rim + faces[1], 0.05, 3)
    steel += rods(rim + faces, 0.8 * np.roll(rim, 1, axis=0) + faces, 0.04, 3)
    hoops = shapes.tube(upright_arc([radius, 0.8 * radius], 0, TAU, 65), 0.07, 4).placed(faces)
    petal = rng.pick("petals", (0, 0.09, 0.16)) * radius
    ray = shapes.curve(
        vectors(0.8, petal * SIDES[:, None] * [0, 1, 0], radius * np.array([0.1, 0.5, 0.78])), 7
    )
    spoke = shapes.tube(ray, 0.05, 3)
    cabin = shapes.lathe([(0, -1.7), (0.55, -1.6), (0.72, -1.05), (0, -1.05)], 8) + shapes.lathe(
        [(0, -0.5), (0.8, -0.5), (0, -0.1)], 8
    )
    cabin += shapes.cylinder(0.05, 1.1, 3).placed((0, 0, -1.1))
    legs = rods(
        vectors(1.1 * SIDES, 0, 0), vectors(2 * SIDES, 0.45 * radius * SIDES[:, None], -radius - 2.6), 0.2, 6
    )
    axle, colours = (
        turned_forward([(0, -1.3), (0.7, -1.2), (0.7, 1.2), (0, 1.3)]),
        np.array([first, TUNGSTEN])[index % 2],
    )
    dyes = np.array([RED, CREAM, 0.5 * second, 0.5 * first])[index % 4]

    def moving(cue: Cue) -> list[Part]:
        turned = hub @ placed(bank=0.05 * cue.clock)
        return [
            shadowless(steel, PAINT, turned, 0.4),
            lit(
                spoke,
                turned @ placed(bank=TAU * index / count),
                colours,
                1.5 + 1.2 * cue.chase(index * 16 / count),
            ),
            shadowless(cabin, PAINT.but(glow=0.5), placed(apply(turned, rim)), dyes),
        ]

    return [
        floodlit(legs.tinted(CREAM) + axle.tinted(RED), hub),
        signs.neon(hoops, hub, 0.35 * second),
        moving,
    ]


def carousel(site: Site, pose: Matrices) -> list[Fitting]:
    """Its horses go round, and rise and fall with the steps."""
    roof = _striped([(3.9, 2.9), (3.9, 3.4), (3.9, 3.4), (2, 4.2), (0.6, 5.2), (0.02, 6.2)], 20, RED)
    deck = shapes.cylinder(3.8, 0.3, 24).tinted(0.4 * RED) + shapes.lathe(
        [(3.85, 3.3), (0, 3.5)], 20
    ).flipped().tinted(2 * TUNGSTEN)
    outline = [
        *(
            (-0.75, 0.1),
            (-0.5, 0.42),
            (0.25, 0.4),
            (0.45, 0.9),
            (0.55, 0.98),
            (0.9, 0.65),
            (0.82, 0.56),
            (0.6, 0.64),
        ),
        *(
            (0.55, 0.15),
            (0.85, 0.05),
            (0.8, -0.3),
            (0.72, -0.05),
            (0.35, 0),
            (-0.3, 0),
            (-0.75, -0.45),
            (-0.52, 0.2),
        ),
    ]
    horse = shapes.slab([outline], 0.22).tinted(CREAM) + shapes.cylinder(0.025, 3.4, 4).placed(
        (0, 0, -1.2)
    ).tinted(TUNGSTEN)
    index = np.arange(10)

    def moving(cue: Cue) -> list[Part]:
        turn = TAU * index / 10 + 0.25 * cue.clock
        at = polar(turn, 3.0, 1.1 + 0.15 * np.cos(np.pi * (0.5 * cue.step + index)))
        return [shadowless(horse, LACQUER.but(glow=0.45), pose @ placed(at, heading=turn))]

    return [
        floodlit(roof + deck, pose, 0.35),
        lit(shapes.cylinder(0.9, 3.3, 10), pose, FLAME, 1.3),
        signs.bulbs(apply(pose, shapes.arc(3.95, 0, TAU, 40)[:-1] + np.array([0, 0, 3.4])), 0.07),
        moving,
    ]


def helter_skelter(pose: Matrices) -> list[Fitting]:
    share = np.linspace(0, 1, 70)
    slide = polar(3.5 * TAU * share, lerp(3.2, 1.7, share), 0.4 + 9 * share)
    tower = _striped([(2.6, 0), (1.2, 10), (1.2, 11.5), (1.9, 11.5), (1.9, 11.5), (0.02, 14)], 12, RED)
    return [
        floodlit(tower + shapes.tube(slide, 0.42, 5).tinted(0.5 * CREAM), pose, 0.35),
        signs.bulbs(apply(pose, slide * (1.17, 1.17, 1)), 0.09),
    ]


def roller_coaster(rng: Rng, pose: Matrices) -> list[Fitting]:
    """A timber ring of hills, with bulbs along its track."""
    turn = np.linspace(0, TAU, 81)
    z = 6 + 3.6 * np.sin(3 * turn + rng.uniform("hills", 0, TAU)) + 2 * np.cos(turn)
    rails = polar(turn, np.array([[1.0], [0.86]]), z) * (6, 10, 1)
    trestle = rods(rails[:, ::2] * (1, 1, 0), rails[:, ::2], 0.06, 3)
    trestle += rods(rails[0, :-2:2] * (1, 1, 0.3), rails[0, 2::2] * (1, 1, 0.8), 0.04, 3)
    return [
        floodlit((shapes.tube(rails, 0.12, 4) + trestle).tinted(0.6 * CREAM), pose),
        signs.bulbs(apply(pose, rails[0, :-1] + np.array([0, 0, 0.3])), 0.1),
    ]


def stall(word: str, pose: Matrices, colour: Colour) -> list[Fitting]:
    """A lit counter with shelves of prizes, under a striped awning and its name."""
    edges = np.linspace(-1.8, 1.8, 13)
    x, z = np.array([(1.9, 2.25), (1.9, 2.5), (1.9, 2.5), (1, 3.0)]).T[..., None]
    strips = vectors(x, np.column_stack([edges[:-1], edges[1:]])[:, None], z)
    awning = shapes.surface(strips[::2]).tinted(0.55 * colour) + shapes.surface(strips[1::2]).tinted(CREAM)
    prizes = ball(0.14, 6).placed(vectors(0.2, np.linspace(-1.3, 1.3, 7), np.array([[1.45], [1.95]])))
    body = [
        block((1, 3.4, 3), (-0.5, 0, 0)).tinted(0.3 * CREAM),
        block((1, 3.4, 1), (0.5, 0, 0)).tinted(0.2 * colour + 0.02),
        block((1.3, 3.5, 0.07), (0.55, 0, 1)).tinted(CREAM),
        block((0.3, 3.3, 0.04), vectors(0.15, 0, [1.28, 1.78])).tinted(0.1),
        block((0.1, 0.14, 3), vectors(0.95, 1.65 * SIDES, 0)).tinted(CREAM),
        block((2, 3.5, 0.9), (0, 0, 3), 0.05).tinted(SOOT),
        prizes.tinted(1.5 * colour),
    ]
    return [
        floodlit(joined(body), pose),
        Prop(awning, Material((1, 1, 1), 1, translucency=0.4, glow=0.22), pose),
        lit(shapes.card(3.2, 1.9).placed((0.02, 0, 1.05)), pose, TUNGSTEN, 0.6),
        signs.neon(lettering(word).placed((1.06, 0, 3.45), scale=0.55), pose, colour, "lead"),
    ]


def _striped(outline: ArrayLike, gores: int, colour: Colour) -> Mesh:
    """An `outline` of (radius, z) turned about z, in gores of `colour` and cream."""
    radius, z = np.asarray(outline, np.float64).T[..., None]
    gore = shapes.surface(polar(np.array([0, TAU / gores]), radius, z))
    return (gore.tinted(colour) + gore.tinted(CREAM).placed(heading=TAU / gores)).placed(
        heading=2 * TAU * np.arange(gores // 2) / gores
    )
