"""The skulls of a human, a ram and a bird. Outlines are drawings of the left side, in (y, z)."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.actors.figures.cloth import Points
from songstage.engine.actors.figures.heads.face import SCALP
from songstage.engine.actors.figures.heads.horns import horn, keratin
from songstage.engine.actors.figures.heads.paint import Paint
from songstage.engine.actors.figures.heads.parts import (
    FORWARD,
    INK,
    LEFT,
    VOID,
    Pieces,
    beads,
    both,
    pointed,
    shaded,
    spaced,
    strands,
)
from songstage.engine.actors.figures.heads.shell import Shell, bump, depth_in, loop
from songstage.engine.easing import lerp, smoothstep
from songstage.engine.modelling import shapes
from songstage.engine.modelling.material import Material
from songstage.engine.modelling.mesh import Mesh, joined
from songstage.engine.rng import Rng
from songstage.engine.transforms import vectors

BONE, STAIN = np.array([0.45, 0.4, 0.31]), np.array([0.09, 0.055, 0.028])


def _hollowed(shell: Shell, *hollows: Points) -> tuple[Shell, Mesh]:
    """The shell with a rimmed pit at each outline, and a mesh across the pits for their darkness."""

    def relief(y: Points, z: Points) -> Points:
        inside = np.max([depth_in(it, y, z) for it in hollows], axis=0)
        pits = 0.45 * np.exp(-(((inside + 0.45) / 0.55) ** 2)) - 3 * smoothstep(-0.15, 1.3, inside)
        return pits + shell.relief(y, z)

    share = np.linspace(-0.05, 0.99, 4)[:, None, None]
    floors = (
        shapes.surface(shell.on(shell.seen(lerp(it, it.mean(axis=0), share)[:, ::-1])) - 0.8 * FORWARD)
        for it in hollows
    )
    return replace(shell, relief=relief), both(joined(floors))


def _aged(rng: Rng, *hollows: Points) -> Paint:
    """Bone with stains, a suture, and dark hollows."""
    paint = Paint(BONE)
    for y, z, size in rng.field("stains", *np.indices((24, 3))):
        paint.spot((8 * y, 30 * z - 9), (0.2 + 0.6 * size, 0.3 + size), STAIN, blur=0.35, opacity=0.17)
    for crack in [(0, 18.6), (3, 18), (6.6, 15.5)], [(3.6, 11), (4.2, 13), (3.4, 15.4)]:
        paint.stroke(
            shapes.curve(crack, 14) + 0.5 * rng.field("crack", *np.indices((14, 2))) - 0.25, 0.11, STAIN
        )
    for angle in 0, 0.55, 1.1, 1.7, 2.4, np.pi:  # an engraved star
        out = np.array([np.sin(angle), np.cos(angle)])
        paint.stroke(
            np.array([0, 13]) + np.outer((0.5, 1.4 + 1.2 * out[1] ** 4), out), 0.26, 0.4 * STAIN, widest=0.3
        )
    for outline in hollows:
        paint.fill(outline, STAIN, blur=0.55)
        paint.fill(outline, 0, blur=0.1)
    return paint


def _teeth(shell: Shell, degrees: Points, z: ArrayLike, height: ArrayLike, width: float) -> Mesh:
    """Their edges meet at z, and a negative height is the lower row."""
    tooth = shapes.lathe([(0, 0), (0.8, 0.03), (1, 0.25), (0.9, 0.7), (0.45, 1.15)], 6)
    tooth = tooth.mapped(0.1 * tooth.vertices["uv"])  # too small a patch of texture to show ridges
    stretch = vectors(0.7 * width, width, height)
    return both(
        shaded(tooth, np.linspace(1.2, 0.4, len(tooth.vertices) // 7)[:, None] * BONE).placed(
            shell.at(degrees, z, 0.12), heading=np.radians(1.5 * degrees), stretch=stretch
        )
    )


def _embers(shell: Shell, at: tuple[float, float]) -> Mesh:
    return both(beads(shell.on(shell.seen(at)) + 2.2 * FORWARD, 0.36, 10))


def human(rng: Rng, glow: Material) -> Pieces:
    socket = loop([(1.15, 8.9), (2.4, 9.9), (4.6, 10.7), (5.7, 9.3), (5.2, 7.2), (3.4, 6.8), (1.7, 7.4)])
    nose = loop(
        [(0, 7.3), (0.6, 6.2), (1.25, 4.6), (0.8, 3.9), (0, 4.3), (-0.8, 3.9), (-1.25, 4.6), (-0.6, 6.2)]
    )
    gap = loop([(3.6, 2.4), (4.9, 3.9), (4.9, 1.6), (4.3, -0.3), (3.5, 0.2)], 15)

    def relief(y: Points, z: Points) -> Points:
        ridges = 0.8 * bump(y, z, (2.8, 10.8), (2.6, 0.9), 0.35) + 1.1 * bump(
            y, z, (5.3, 5.7), (1.7, 0.95), 0.25
        )
        ridges += 1.2 * bump(y, z, (0, 6.6), (1.1, 2)) + 0.7 * bump(y, z, (0.8, -2.8), (1.7, 0.9))
        hollows = (
            0.9 * bump(y, z, (3.6, 4), (1.3, 1.2))
            + 1.3 * bump(y, z, (6.7, 11.6), (0.9, 2))
            + 0.55 * bump(y, z, (0, 1), (4, 1.1), 0, 2)
        )
        roots = 0.1 * np.cos(7.4 * (y - 0.42)) * bump(y, z, (0, 1), (3.5, 2.6), 0, 3)
        return ridges - hollows + roots

    shell = Shell(
        (
            (-4.2, 8, 8, 0),
            (-3.5, 10, 4, 2.6),
            (-1.5, 10.4, 0.5, 4.6),
            (1, 11.1, -2, 5.4),
            (3.6, 10.9, -5, 5.7),
            (6, 10.3, -7.5, 7.2),
            (9.5, 10.3, -9, 7),
            (14, 10.2, -9, 7.6),
            (18, 7.8, -6.6, 6.1),
            (20.2, 4.4, -3.2, 3.4),
            (21, 0.6, 0.6, 0),
        ),
        2.4,
        relief,
    )
    shell, dark = _hollowed(shell, socket, nose, gap)
    paint = _aged(rng, socket, nose, gap)
    paint.spot((0, 1), (3.8, 1.15), 0.2 * STAIN, blur=0.2)
    paint.stroke([(2.4, 5), (4, 4.4), (6.4, 4.6)], 1.2, STAIN, blur=0.35, opacity=0.7)
    paint.stroke([(6.4, 8), (6.6, 12), (6, 15)], 1.2, STAIN, blur=0.35, opacity=0.7)
    mesh = shell.sculpted(
        spaced((0, 60, 100, 180), (2.5, 3.5, 10, 25)),
        spaced((-4.2, -3, 3, 4, 11, 13, 19, 21), (0.1, 0.55, 0.45, 0.3, 0.3, 0.8, 1, 0.25)),
    )
    degrees = np.arange(4.5, 45, 9)
    teeth = _teeth(shell, degrees, 0.95 - degrees / 300, np.array([1.3, 1.2, 1.4, 1.1, 1]), 0.47) + _teeth(
        shell, degrees, 0.8 - degrees / 300, -1.1, 0.44
    )
    return [
        paint.over(mesh, weathered=True),
        (teeth, keratin()),
        (dark, VOID),
        (_embers(shell, (3.4, 8.6)), glow),
    ]


def ram(rng: Rng, glow: Material) -> Pieces:
    socket = loop([(3, 9.2), (4.2, 11.2), (6.2, 12), (6.9, 10.2), (5.8, 8.2), (4.2, 8)])
    nose = loop([(0.3, -2.6), (1.1, -0.8), (1.7, -3.2), (1.2, -6.6), (0.35, -7.4)])

    def relief(y: Points, z: Points) -> Points:
        ridges = (
            bump(y, z, (4.4, 12), (2.4, 1), 0.5)
            + 0.7 * bump(y, z, (1, 3), (1, 7))
            + 0.6 * bump(y, z, (4, 5.5), (0.7, 2.5), 2)
        )
        return ridges - 0.9 * bump(y, z, (2.8, 4.5), (0.8, 3))

    shell = Shell(
        (
            (-9.5, 17, 17, 0),
            (-8.5, 18.2, 14.4, 1.8),
            (-4, 17.8, 10, 2.9),
            (1, 16.2, 4, 3.8),
            (6, 13.9, -3, 5.6),
            (10.5, 12.2, -7.5, 7.9),
            (14.5, 10.6, -8, 7),
            (18.5, 7.2, -6, 5.6),
            (21, 0.6, 0.6, 0),
        ),
        2.2,
        relief,
    )
    shell, dark = _hollowed(shell, socket, nose)
    paint = _aged(rng, socket, nose)
    paint.stroke([(0, 17), (0.06, 9), (0, -3)], 0.16, STAIN)
    paint.stroke([(3.4, 8), (2.7, 4.5), (2.2, 0.5)], 1.1, STAIN, blur=0.25, opacity=0.85)
    mesh = shell.sculpted(
        spaced((0, 65, 100, 180), (3.5, 3.2, 10, 25)),
        spaced((-9.5, -8, 0, 5, 8, 12.5, 15, 21), (0.15, 0.4, 0.5, 0.8, 0.3, 0.3, 0.9, 0.5)),
    )
    z = np.linspace(-3, 2.5, 6)
    teeth = shapes.box((1.6, 0.7, 0.95), 0.2).placed(shell.at(112, z), pitch=0.5).tinted(BONE)
    return [
        paint.over(mesh, weathered=True),
        (both(teeth), keratin()),
        (dark + SCALP.mesh(16, 10, -1.6), VOID),
        (_embers(shell, (5, 9.9)), glow),
    ]


def bird(rng: Rng, glow: Material) -> Pieces:
    socket = loop([(2, 8.6), (3.4, 11), (6, 12.2), (7.1, 9.8), (6, 6.6), (3.6, 6.4)])

    def relief(y: Points, z: Points) -> Points:
        return 2 * bump(y, z, (0, 7), (2.2, 5)) + 0.9 * bump(y, z, (3.8, 12), (2.6, 0.9), 0.5)

    shell = Shell(
        (
            (-1, 5, 5, 0),
            (1, 10, -3, 4.6),
            (5, 11.4, -7, 7.2),
            (10, 11.4, -9, 8),
            (15, 9.8, -8.6, 7.3),
            (19, 6, -5.4, 4.8),
            (21, 0.6, 0.6, 0),
        ),
        2,
        relief,
    )
    shell, dark = _hollowed(shell, socket)
    paint = _aged(rng, socket)
    mesh = shell.sculpted(
        spaced((0, 65, 100, 180), (3, 3, 10, 25)), spaced((-1, 5, 13, 15, 21), (0.6, 0.3, 0.3, 0.9, 0.5))
    )
    upper = horn([(8, 0, 6), (16, 0, 5.4), (25, 0, 1.8), (32, 0, -5)], 4, 0, BONE, INK).placed(
        stretch=(1, 0.75, 1)
    )
    lower = horn([(6, 0, 2), (14, 0, 1), (22, 0, -1.4), (29, 0, -4.6)], 2.6, 0, 0.7 * BONE, INK)
    nostril = strands(
        shapes.curve([(13, 2.2, 8.2), (16, 2.05, 7.4), (19.5, 1.8, 6)], 8), 0.6 * pointed(8, 0.3), LEFT, 0.6
    )
    return [
        paint.over(mesh, weathered=True),
        (upper + lower, keratin()),
        (dark + both(nostril) + SCALP.mesh(16, 10, -1.9), VOID),
        (_embers(shell, (4.6, 9.2)), glow),
    ]
