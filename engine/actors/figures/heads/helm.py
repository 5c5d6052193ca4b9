"""A hoplite's crested helm, a knight's plumed helm, a winged helm and a horned one."""

from dataclasses import replace
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.actors.figures.cloth import Points
from songstage.engine.actors.figures.costume import Costume, Fabrics, Wardrobe
from songstage.engine.actors.figures.heads.feathers import fur, plumage, vanes, wing
from songstage.engine.actors.figures.heads.hair import ponytail
from songstage.engine.actors.figures.heads.horns import horn, keratin
from songstage.engine.actors.figures.heads.paint import scroll
from songstage.engine.actors.figures.heads.parts import (
    FORWARD,
    LEFT,
    UP,
    VOID,
    Pieces,
    beads,
    both,
    colour_of,
    pointed,
    strands,
    turned,
    worn,
)
from songstage.engine.actors.figures.heads.shell import Shell
from songstage.engine.actors.figures.skeleton import Build
from songstage.engine.easing import smoothstep
from songstage.engine.modelling import materials, shapes
from songstage.engine.modelling.material import Material, Texture
from songstage.engine.modelling.mesh import Mesh, joined
from songstage.engine.rng import Rng
from songstage.engine.transforms import vectors

BOWL = Shell(
    (
        (-7, 12.6, -9.6, 7.6),
        (-2, 12.4, -8, 7.7),
        (4, 12.6, -8.8, 8.4),
        (11, 12.3, -10.2, 8.9),
        (17, 10, -9, 7.8),
        (21.5, 5.2, -4.8, 4.3),
        (23.3, 0, 0, 0),
    ),
    1.75,
)
TOP = [(0, 23.28), (180, 23.28)]


def head(wardrobe: Wardrobe, build: Build, fabrics: Fabrics) -> Costume:
    rng = wardrobe.rng.fork("helm")
    helm = rng.pick("helm", (_hoplite, _knight, _winged, _horned))(rng, fabrics)
    return worn(
        [
            (shapes.surface(BOWL.at(np.linspace(-180, 180, 25), BOWL.heights(14, -3)[:, None], -0.25)), VOID),
            *helm,
        ],
        build,
    )


@cache
def _steel(lightness: float = 0.42) -> Material:
    """Hammered, and a little tarnished."""
    dents, tarnish = materials.noise("dents", 14, 4), materials.noise("mottle")
    texture = Texture.of(1 + 0.07 * tarnish, height=0.0005 * dents, roughness=1 + 0.1 * tarnish)
    return Material(lightness * np.array([0.95, 1, 1.1]), roughness=0.33, metal=1, texture=texture, size=0.25)


def _rivets(shell: Shell, places: ArrayLike, count: int, lift: float) -> Mesh:
    return beads(shell.on(shapes.curve(places, count), lift), 0.24, 6)


def _open_faced(metal: Material, trim: Material, glow: Material) -> Pieces:
    """A bowl with a nose guard and long cheek plates."""
    brow = [(0, 1.6), (5, 3), (5.5, 7.4), (13, 9.7), (34, 10.3), (58, 9.3), (85, 9.3), (130, 9), (180, 9)]
    eye = [(9, 4.4), (15, 6.8), (34, 7.2), (58, 9.2), (85, 9.4), (130, 9.2), (180, 9.2)]
    hem = [(6, -6.9), (22, -5.6), (50, -2.6), (78, 0.2), (96, 1), (125, -3), (180, -4.5)]
    ridge = [(0, 11.2), (25, 13.2), (60, 12.4), (110, 12), (180, 12)]
    bowl = BOWL.plate(brow, np.array(brow) * (1, 0) + (0, 23.28), 0.4, 41, 13) + BOWL.plate(
        hem, eye, 0.35, 31, 6
    )
    edges = joined(BOWL.line(it, 0.2, 0.4, 31) for it in (brow[:6], eye[:4], hem, ridge)) + BOWL.line(
        [hem[0], eye[0]], 0.2, 0.4, 6
    )
    curl = BOWL.line(
        scroll((0, 0), 3.4, 3.6, -1.7) * (6.5, 1) + (52, 3.4), 0.16 * pointed(36, 0.4, 0.4), 0.38, 36
    )
    stem = shapes.curve([(6, 13), (30, 15.4), (62, 15), (100, 14)], 8)
    laurel = BOWL.line(
        [[at, at + np.array([13, side])] for at in stem for side in (1.5, -0.9)], 0.3 * pointed(4), 0.33, 4
    )
    eyes = BOWL.plate([(13, 8), (24, 7.9), (38, 8.9)], [(13, 8), (24, 8.8), (38, 8.9)], 0.02, 8, 2)
    return [
        (both(bowl), metal),
        (both(edges + curl + laurel + _rivets(BOWL, np.array(ridge) + np.array([0, -0.8]), 10, 0.4)), trim),
        (both(eyes), glow),
    ]


def _hoplite(rng: Rng, fabrics: Fabrics) -> Pieces:
    """With a crest of horsehair, in rows of tufts."""
    side, along = np.linspace(-1, 1, 5)[:, None, None], np.linspace(0, 1, 4)
    angle = np.linspace(0.8, -1.9, 33)[:, None] + 0.06 * side
    length = rng.uniform("crest", 17, 21) * (0.85 + 0.15 * np.cos(angle)) * (1 - 0.12 * side**2)
    reach, lean = 13.5 + length * along, angle + 0.25 * along**2 * smoothstep(0, 0.85, angle)
    tufts = vectors(reach * np.sin(lean), side * (0.8 + 2.6 * along), 10.5 + reach * np.cos(lean))
    facing = LEFT + 0.9 * side[..., None] * vectors(np.cos(angle), 0, -np.sin(angle))
    accent, arc = colour_of(fabrics.accent), np.linspace(0.95, -1.95, 29)
    crest = vanes(tufts.reshape(-1, 4, 3), 2.2, facing.reshape(-1, 1, 3), 0.25 * accent, accent)
    holder = vectors(14 * np.sin(arc), 0, 10.5 + 14 * np.cos(arc))
    studs = both(beads(holder[1:-1:2] + 1.4 * LEFT, 0.3, 6))
    return [
        *_open_faced(fabrics.metal, fabrics.metal, fabrics.glow),
        (crest, fur()),
        (strands(holder, 2.1 * pointed(29, 0.5, 0.1), LEFT, 0.8) + studs, fabrics.metal),
        *ponytail((-17, 0, 6), accent, 45),
    ]


def _winged(rng: Rng, fabrics: Fabrics) -> Pieces:
    comb = strands(
        BOWL.at(np.repeat([0, 180], 8), [*np.linspace(10.5, 23.2, 8), *np.linspace(23, 9, 8)], 0.5),
        2 * pointed(16, 0.4),
        LEFT,
        0.3,
        sharp=True,
    )
    boss = turned([(2.6, 0), (2.4, 0.9), (1.5, 1), (1, 1.7), (0, 2)], 20).placed((1.5, 9.2, 12.5))
    return [
        *_open_faced(_steel(), fabrics.metal, fabrics.glow),
        (both(wing((1.5, 9, 12.5), rng.uniform("wings", 28, 34)) + boss) + comb, fabrics.metal),
        *ponytail((-10, 0, 12), colour_of(fabrics.accent), 55),
    ]


def _horned(rng: Rng, fabrics: Fabrics) -> Pieces:
    horns = horn([(1, 7, 15), (2, 15, 17), (5, 21, 24), (8, 20, 33), (9, 15, 41)], 3, 14)
    collar = turned([(3.7, -1), (3.7, 1.6), (3.2, 2.2), (2.6, 2.2)], 20).placed((1, 8, 15.2), bank=0.2)
    spikes = shapes.lathe([(1, 0), (0, 5)], 8).placed(
        BOWL.at([0, 0, 0, 180, 180], [16.5, 20.8, 23.2, 21.3, 17]), pitch=np.array([-0.9, -0.5, 0, 0.5, 1])
    )
    return [
        *_open_faced(_steel(0.14), fabrics.metal, fabrics.glow),
        (both(horns), keratin()),
        (both(collar) + spikes, fabrics.metal),
    ]


def _knight(rng: Rng, fabrics: Fabrics) -> Pieces:
    """A closed helm with a beaked visor."""
    beak = replace(
        BOWL, relief=lambda y, z: 4 * np.exp(-np.hypot(z - 5, 0.4) / 4) * (1 - y / 8.6).clip(0) ** 1.3
    )
    sight, chin = (
        np.array([(0, 8.2), (30, 8.6), (62, 9.2), (92, 10.6)]),
        [(0, -3.4), (30, -1.8), (62, 2.5), (92, 8)],
    )
    brow, peak = (
        sight + np.array([(0, 1.3), (0, 1.4), (0, 1), (0, 0)]),
        [(0, 17), (25, 14.6), (62, 13.2), (92, 12.4)],
    )
    skull = BOWL.plate([(0, 11), (180, 11)], TOP, 0.2, 28, 12) + BOWL.plate(
        [(75, -1), (180, -1)], [(75, 11.1), (180, 11.1)], 0.2, 16, 6
    )
    lames = joined(
        BOWL.plate(
            [(0, z - 3), (180, z - 2)], [(0, z + 5), (70, z + 4), (180, z + 1)], 0.2 + 0.1 * (z + 4), 24, 4
        )
        for z in (-3.9, -1.5)
    )
    visor = beak.plate(chin, sight, 0.9, 20, 14) + BOWL.plate(brow, peak, 0.8, 20, 5)
    edges = (
        beak.line(np.array([sight, chin]), 0.2, 0.9)
        + BOWL.line([brow, peak], 0.2, 0.8)
        + beak.line([(0, -3.4), (0, 8.2)], 0.2, 0.9)
    )
    breaths = beak.line(
        [[(it, 0.6 + it / 18), (it + 2, 4.4 + it / 30)] for it in range(12, 56, 8)], 0.2, 0.82, 5
    )
    seams = np.array(
        [[(0, -6.8), (180, -5.9)], [(92, 11), (180, 11)], [(180, -5.9), (180, 23)], [(0, 17), (0, 23.2)]]
    )
    pivot = turned([(2.2, 0), (2, 1.2), (1.2, 1.3), (0.8, 2), (0, 2.2)], 20).placed(BOWL.at(90, 10))
    return [
        (both(skull + lames + visor), _steel()),
        (
            both(
                edges
                + pivot
                + _rivets(BOWL, np.array(peak) - (0, 0.9), 10, 0.8)
                + BOWL.line(seams, 0.25, 0.2)
            )
            + shapes.lathe([(1.8, 22), (0.9, 24), (1.5, 27)], 12).placed(-3 * FORWARD),
            fabrics.metal,
        ),
        (both(breaths), VOID),
        (both(BOWL.line([(5, 9), (22, 9.3), (42, 9.6)], 0.28 * pointed(12), 0.1, 12)), fabrics.glow),
        _panache(colour_of(fabrics.accent)),
    ]


def _panache(colour: Points) -> tuple[Mesh, Material]:
    """Plumes that rise from the top and curl over, the tallest in the middle."""
    heading = np.array([0, -0.6, 0.6, -0.28, 0.28, -0.9, 0.9, 0, -0.45, 0.45])[:, None]
    size = np.array([1, 0.82, 0.82, 0.92, 0.92, 0.62, 0.62, 0.62, 0.52, 0.52])[:, None]
    out, up = shapes.curve([(0, 0), (0.5, 11), (7, 20), (18, 20), (27, 10), (30, -6)], 16).T
    toward = vectors(-np.cos(heading), np.sin(heading), 0)
    paths = vectors(-3, 0, 25 + size * up) + toward * (size * out)[..., None]
    outside = np.cross(np.gradient(paths, axis=1), np.cross(UP, toward))
    return vanes(paths, 3 + 3 * size, outside, 0.3 * colour, colour), plumage()
