"""Helmets of the future: a racer's, a finned one and an astronaut's, or an android's head."""

import numpy as np

from songstage.engine.actors.figures.costume import Costume, Fabrics, Wardrobe
from songstage.engine.actors.figures.heads.crowns import hoop
from songstage.engine.actors.figures.heads.face import FACE, HAIRLINE, LASHES, SCALP, cap, face
from songstage.engine.actors.figures.heads.feathers import fan
from songstage.engine.actors.figures.heads.parts import (
    FORWARD,
    INK,
    IVORY,
    LACQUER,
    LEFT,
    UP,
    Pieces,
    beads,
    both,
    colour_of,
    moved,
    pointed,
    strands,
    turned,
    worn,
)
from songstage.engine.actors.figures.heads.shell import Shell
from songstage.engine.actors.figures.skeleton import Build
from songstage.engine.easing import TAU
from songstage.engine.modelling import materials, shapes
from songstage.engine.modelling.material import Material
from songstage.engine.modelling.mesh import Mesh, joined
from songstage.engine.rng import Rng
from songstage.engine.transforms import vectors

HELMET = Shell(
    (
        (-5, 9, 9, 0),
        (-4, 11.5, 1, 3.2),
        (-1, 12.8, -5.5, 6.4),
        (5, 13.4, -9.3, 8.7),
        (11, 12.8, -11, 9.3),
        (17, 9.8, -9.6, 7.7),
        (21, 5, -5.6, 4.4),
        (22.5, -0.5, -0.5, 0),
    ),
    1.85,
)
GLASS = Material((0.02, 0.022, 0.03), roughness=0.12)


def head(wardrobe: Wardrobe, build: Build, fabrics: Fabrics) -> Costume:
    rng = wardrobe.rng.fork("visor")
    return worn(rng.pick("helmet", (_racer, _finned, _astronaut, _android))(rng, fabrics), build)


def _ear_pieces(fabrics: Fabrics, y: float, z: float = 8, x: float = -0.5) -> Pieces:
    housing = turned(
        [(4.4, -1.5), (4.2, 1), (3.6, 1.6), (3, 1.6), (3, 1.1), (2.2, 1.1), (2, 2), (1.2, 2.3), (0, 2.4)], 28
    )
    light = turned([(2.85, 1.2), (2.45, 1.3)], 28)
    return [(both(housing.placed((x, y, z))), fabrics.metal), (both(light.placed((x, y, z))), fabrics.glow)]


def _racer(rng: Rng, fabrics: Fabrics) -> Pieces:
    """A dark shield over the whole face, crossed by chevrons of light."""
    lower, upper = [(0, -2.2), (25, -0.5), (55, 4), (86, 8)], [(0, 15.5), (30, 16), (60, 15), (86, 11)]
    chevrons = [
        [(0, 8 - it), (20, 8.7 - it), (45 - 9 * it, 9.8 - 1.2 * it), (74 - 17 * it, 11 - 1.45 * it)]
        for it in (0, 1.3, 2.6)
    ]
    stripe = _ridge(HELMET, 16, 4, 2.4)
    jaw = HELMET.plate(
        [(8, -4.2), (50, -3.8), (110, -2), (180, -1)], [(8, -2.8), (55, 2.6), (110, 3.5), (180, 4)], 0.45
    )
    vents = HELMET.line(
        [[(it, -2.5 + it / 28), (it + 9, -1.3 + it / 20)] for it in (42, 50, 58, 66)], 0.2, 0.4, 3
    )
    fins = strands(
        shapes.curve([(1, 10, 7), (-5, 11.5, 15), (-14, 13, 29)], 8),
        2 * pointed(8, 0.25),
        LEFT,
        0.25,
        sharp=True,
    )
    return [
        (HELMET.mesh(56, 32) + both(HELMET.line([lower, upper], 0.25, 0.3)), fabrics.metal),
        (both(HELMET.plate(lower, upper, 0.3, 24, 14) + vents + _panel_lines()), GLASS),
        ((stripe + both(jaw + fins)).tinted(colour_of(fabrics.accent)), LACQUER),
        (
            both(HELMET.line(chevrons, np.array([[0.3], [0.13], [0.08]]) * np.linspace(1.2, 0.4, 24), 0.3)),
            fabrics.glow,
        ),
        *_ear_pieces(fabrics, 9),
    ]


def _ridge(shell: Shell, front: float, back: float, width: float) -> Mesh:
    """A raised stripe over the top, between two heights."""
    path = np.vstack(
        [shell.at(0, shell.heights(12, front)[1:-1]), shell.at(180, shell.heights(16, back)[-2:0:-1])]
    )
    return strands(path, width * pointed(len(path), 0.4, 0.15), path - 9 * UP, 0.3)


def _panel_lines() -> Mesh:
    seams = [[(40, 16.2), (75, 19.3), (135, 18), (160, 5)], [(105, 12), (125, 13.5), (150, 13), (180, 13)]]
    return HELMET.line(seams, 0.09)


def _finned(rng: Rng, fabrics: Fabrics) -> Pieces:
    """Pale plates round a slit of light, under a crest of blades."""
    slit = np.array([(0, 7.2), (22, 8.3), (50, 9.6), (84, 10)])
    gap = np.array([(0, 1.3), (0, 1.3), (0, 1.2), (0, 0.6)])
    brow = HELMET.plate([*(slit + gap), (130, 12.5), (180, 11)], [(0, 22.45), (180, 22.45)], 0.7, 30, 14)
    cheek = HELMET.plate([(3, -4.4), (30, -3.6), (60, 0), (84, 4)], slit - gap + (3, 0), 0.6, 18, 10)
    nape = joined(
        HELMET.plate([(104, z), (180, z - 1)], [(104, z + 2.4), (180, z + 1.8)], 0.5, 10, 3)
        for z in (0, 3.4, 6.8)
    )
    angle, along = np.linspace(0.75, -1.5, rng.pick("fins", (6, 8)))[:, None], np.linspace(0, 1, 7)
    reach, swept = 10 + along * (9 + 9 * np.cos(1.3 * angle + 0.3)), angle - 0.6 * along**1.3
    fins = vectors(reach * np.sin(swept), 0, 10.5 + reach * np.cos(swept))
    lines = np.array([[(1, 9), (22, 13), (40, 19)], [(30, 6.4), (38, 2.5), (28, -2.5)]])
    return [
        (HELMET.mesh(32, 18), GLASS),
        (
            both(brow + cheek + nape).tinted(IVORY * (0.95, 1.05, 1.25))
            + both(HELMET.line(lines, 0.1, 0.66)).tinted(INK),
            LACQUER,
        ),
        (
            strands(fins, 2.6 * pointed(7, 0.3), LEFT, 0.3, sharp=True)
            + both(HELMET.line(slit + gap, 0.22, 0.6)),
            fabrics.metal,
        ),
        (
            both(
                HELMET.plate(slit - 0.4 * gap, slit + 0.4 * gap, 0.2, 20, 2)
                + HELMET.line([(0.5, 6), (0.5, -3.5)], 0.12)
            ),
            fabrics.glow,
        ),
        *_ear_pieces(fabrics, 9.2),
    ]


def _collar(fabrics: Fabrics) -> Pieces:
    ring = shapes.lathe(
        [
            (4, -7.5),
            (9.5, -6.5),
            (10.6, -5),
            (10.6, -4),
            (10, -3.8),
            (10, -2.8),
            (10.9, -2.6),
            (10.9, -1.5),
            (9.5, -1),
            (0, -1),
        ],
        48,
    )
    lamps = beads(shapes.arc(10, 0, TAU, 16)[1:] - 3.3 * UP, 0.35, 6)
    return moved([(ring, fabrics.metal), (lamps, fabrics.glow)], (1, 0, 0.6), pitch=-0.12)


def _aerial(fabrics: Fabrics, y: float) -> Pieces:
    mast = shapes.tube(
        [(-2, y, 9), (-3.5, y + 0.5, 18), (-3.6, y + 0.5, 18.5), (-6.5, y + 1.5, 35)],
        (0.5, 0.45, 0.17, 0.1),
        6,
    )
    return [(mast, fabrics.metal), (beads((-6.5, y + 1.5, 35), 0.55), fabrics.glow)]


def _astronaut(rng: Rng, fabrics: Fabrics) -> Pieces:
    globe = Shell(
        [
            (9.5 + 14 * np.sin(it), 1 + 14 * np.cos(it), 1 - 14 * np.cos(it), 13 * np.cos(it))
            for it in np.linspace(-np.pi / 2, np.pi / 2, 7)
        ]
    )
    lower = [(-72, 9), (-62, 3.5), (-35, 0.8), (0, 0.2), (35, 0.8), (62, 3.5), (72, 9)]
    upper = [(-72, 9), (-68, 14.5), (-40, 17.4), (0, 18), (40, 17.4), (68, 14.5), (72, 9)]
    stripe = _ridge(globe, 18.6, 0, 2.6) + both(
        globe.plate([(76, 0.5), (180, 0.5)], [(76, 1.7), (180, 1.7)], 0.3, 16, 2)
    )
    seams = globe.line(
        [[(50, 18), (75, 20.5), (140, 19), (150, 2)], [(75, 3), (110, 3.5), (150, 6), (180, 8)]], 0.08
    )
    bolts = beads(globe.on(shapes.curve([lower, upper], 11), 0.7), 0.25, 6)
    pod = shapes.box((6, 2.6, 3), 0.7).placed((4, 10.6, 17), bank=-0.6)
    lamp = beads((6.8, 11.4, 18.2), 0.9)
    return [
        (
            (globe.mesh(48, 26) + both(pod)).tinted(IVORY * (0.95, 1.05, 1.25))
            + stripe.tinted(colour_of(fabrics.accent)),
            LACQUER,
        ),
        (globe.plate(lower, upper, 0.45, 40, 18), materials.polished((0.75, 0.45, 0.12))),
        (globe.line([lower, upper], 0.55, 0.2, 40).tinted(INK) + both(seams).tinted(0.1), LACQUER),
        (bolts, fabrics.metal),
        (both(lamp) + globe.line(np.array(lower[1:-1]) + np.array([0, 0.8]), 0.1, 0.5), fabrics.glow),
        *_ear_pieces(fabrics, 12.6, 8.5, -1),
        *_collar(fabrics),
        *_aerial(fabrics, 13.8),
    ]


def _android(rng: Rng, fabrics: Fabrics) -> Pieces:
    """A metal face, in a ring of light that is held out from its ears."""
    lashes = FACE.line(FACE.seen(LASHES), 0.16 * pointed(24, 0.6), 0.05)
    centre = vectors(-0.5, 0, 11)
    ring = hoop(centre, 17.5)
    struts = strands(
        fan((-0.5, 6, 8), np.array([1, 1.45, 1.9]), 3, (20, 18, 14), count=3),
        np.array([0.6, 1, 0]),
        FORWARD,
        sharp=True,
    )
    frame = strands(ring, 1.1 * pointed(len(ring), 0.5, 0.4), FORWARD, sharp=True) + _ridge(SCALP, 15, 2, 1.6)
    seams = SCALP.line(
        [[(it, 15.8 - it / 40), (60 + it, 19.6 - it / 12), (150, 16 - it / 8), (165, 2)] for it in (22, 46)],
        0.1,
        0.3,
    )
    return [
        (face() + frame + both(struts + seams + SCALP.line(HAIRLINE, 0.25, 0.3, 36)), fabrics.metal),
        (cap().tinted(0.4 * colour_of(fabrics.accent)), LACQUER),
        (both(lashes) + shapes.tube(hoop(centre, 16), 0.25, 4), fabrics.glow),
        *_ear_pieces(fabrics, 7.2),
    ]
