"""A face of lights under a hoodie, a cap, a bucket hat or headphones, or a television or a speaker."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.actors.figures.cloth import Points
from songstage.engine.actors.figures.costume import Costume, Fabrics, Wardrobe
from songstage.engine.actors.figures.heads.brims import AROUND, band, oval
from songstage.engine.actors.figures.heads.hoods import ROUNDED, drape, hood
from songstage.engine.actors.figures.heads.parts import (
    FORWARD,
    LACQUER,
    UP,
    Pieces,
    beads,
    both,
    colour_of,
    moved,
    strands,
    turned,
    worn,
)
from songstage.engine.actors.figures.heads.shell import Shell
from songstage.engine.actors.figures.skeleton import Build
from songstage.engine.easing import TAU
from songstage.engine.modelling import shapes
from songstage.engine.modelling.material import Material
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.rng import Rng
from songstage.engine.transforms import vectors

SCREEN = Material((0.012, 0.012, 0.016), roughness=0.14)
MASK = Shell(
    (
        (-3.7, 6, 6, 0),
        (-2, 9.6, 0, 3.9),
        (2, 11.3, -5.4, 6.7),
        (7, 11.8, -8, 7.8),
        (13, 10.7, -9, 7.7),
        (18, 7.7, -6.3, 5.8),
        (21, 0.7, 0.7, 0),
    )
)
# The left half of each face, from the middle out and from the top down.
FACES = (
    "........|...###..|..#####.|.##...##|........|........|........|........|...#....|###.....|........|........",
    "........|......##|...####.|.#####..|.###....|........|........|........|........|........|........|........",
    "..##.##.|.#######|..#####.|...###..|....#...|........|........|........|...#....|###.....|........|........",
    "########|.#######|..#####.|...###..|........|........|........|........|........|####....|........|........",
)


def head(wardrobe: Wardrobe, build: Build, fabrics: Fabrics) -> Costume:
    rng = wardrobe.rng.fork("street")
    kind = rng.pick("kind", (_hoodie, _cap, _bucket_hat, _television, _speaker, _listener))
    return worn(kind(rng, fabrics), build)


def _lights(rng: Rng, fabrics: Fabrics, place: Callable[[Points, Points], Points]) -> Pieces:
    """A matrix of dots. `place` puts a column and a row, both counted from its middle, on the screen."""
    lit = np.pad([[it == "#" for it in row] for row in rng.pick("face", FACES).split("|")], ((2, 1), (0, 1)))
    row, column = np.indices(lit.shape)[..., None, None]
    angle, radius = np.linspace(0, TAU, 7), np.array([[0.4], [0.01]])
    dots = place(column + 0.5 + radius * np.cos(angle), 7 - row + radius * np.sin(angle))
    return [
        (both(shapes.surface(dots[lit])), fabrics.glow),
        (both(shapes.surface(dots[~lit])).tinted(0.006), fabrics.glow),
    ]


def _mask(rng: Rng, fabrics: Fabrics) -> Pieces:
    rim = both(MASK.line([(0, 16), (50, 14.5), (76, 7), (62, 0), (0, -3)], 0.28, 0.1, 32))
    lights = _lights(
        rng,
        fabrics,
        lambda column, row: MASK.on(
            MASK.seen(vectors(0.72 * column * (1 + 0.018 * row), 5.8 + 0.8 * row, 0)[..., :2]), 0.1
        ),
    )
    return [(MASK.mesh(40, 24), SCREEN), (rim, fabrics.metal), *lights]


def _headphones(fabrics: Fabrics, top: float) -> Pieces:
    cushion = turned([(3, -1), (4.6, -0.6), (5, 0.4), (4.6, 1.4), (3, 1.6)], 24)
    cup = turned([(4.7, 1.4), (4.8, 2.6), (4.3, 3.6), (3.3, 4.1), (0, 4.3)], 28)
    angle = np.linspace(-np.pi / 2, np.pi / 2, 25)
    arch = vectors(0.5, 10.8 * np.sin(angle), 11 + (top - 11) * np.cos(angle) ** 0.8)
    at = (0.5, 7.8, 7.5)
    return [
        (both(cushion.placed(at)) + strands(arch[4:-4] - 0.5 * UP, 1.9, arch[4:-4] - 8 * UP, 0.5), SCREEN),
        (both(cup.placed(at)).tinted(colour_of(fabrics.accent)), LACQUER),
        (
            strands(arch, 1.3, arch - 8 * UP) + both(turned([(2, 4.1), (1.8, 4.7), (0, 4.8)], 20).placed(at)),
            fabrics.metal,
        ),
        (both(turned([(3, 4.2), (2.6, 4.3)], 28).placed(at)), fabrics.glow),
    ]


def _badge(x: float, z: float, pitch: float) -> Mesh:
    bolt = [(-0.9, -2.4), (1.5, 0.5), (0.2, 0.5), (0.9, 2.4), (-1.5, -0.5), (-0.2, -0.5)]
    return shapes.slab([bolt], 0.7).placed((x, 0, z), pitch=pitch)


def _hoodie(rng: Rng, fabrics: Fabrics) -> Pieces:
    cord = shapes.curve([(10.5, 3.4, -5), (13.4, 3.8, -10), (14.4, 3.4, -19)], 8)
    tips = shapes.cylinder(0.4, 2.4, 8).placed(cord[-1] - 2 * UP)
    return [
        *_mask(rng, fabrics),
        *hood(*drape(ROUNDED, rng), fabrics.accent, fabrics.second),
        (both(shapes.tube(cord, 0.3, 6)), fabrics.second),
        (both(tips), fabrics.metal),
    ]


def _cap(rng: Rng, fabrics: Fabrics) -> Pieces:
    radius, z = shapes.curve([(8.4, 0), (8.2, 3.4), (6.6, 6.9), (3.4, 8.7), (0, 9.1)], 10).T[..., None]
    dome = oval(radius, z)
    around, out = np.linspace(-1.25, 1.25, 21), np.linspace(1, 0, 6)[:, None]
    peak = vectors(
        10 * np.cos(around) + 9.5 * out * np.cos(1.25 * around).clip(0) ** 0.55,
        8.3 * np.sin(around),
        0.3 - out * 2.6 * np.sin(around) ** 2 * np.cos(around) ** 0.5,
    )
    hat: Pieces = [
        (
            shapes.surface(dome) + shapes.tube(dome[:, :-1:8].swapaxes(0, 1), 0.1, 4).tinted(0.4),
            fabrics.accent,
        ),
        (
            shapes.surface(peak)
            + shapes.surface(peak - 0.3 * UP).flipped()
            + shapes.tube(peak[0] - 0.15 * UP, 0.25, 5)
            + beads(9.1 * UP, 0.7),
            fabrics.second,
        ),
        (_badge(9.9, 4, 0.22), fabrics.metal),
    ]
    return [*_mask(rng, fabrics), *moved(hat, (0.8, 0, 13.3), pitch=0.1), *_headphones(fabrics, 23.6)]


def _bucket_hat(rng: Rng, fabrics: Fabrics) -> Pieces:
    radius, z = np.array([(8.6, 0), (8.2, 4.5), (7.6, 8.3), (7, 9), (4, 9.4), (0, 9.5)]).T[..., None]
    out = np.linspace(1, 0, 6)[:, None]
    skirt = oval(8.5 + 5.4 * out, out * (0.6 * np.sin(5 * AROUND) - 3.6))
    hat: Pieces = [
        (
            shapes.surface(oval(radius, z))
            + shapes.surface(skirt)
            + shapes.surface(skirt - 0.2 * UP).flipped(),
            fabrics.accent,
        ),
        (
            shapes.tube(skirt[:4], np.array([[0.28], [0.07], [0.07], [0.07]]), 4) + band(8.6, 1.8, 0.15),
            fabrics.second,
        ),
        (_badge(10.1, 5, 0.1), fabrics.metal),
    ]
    return [*_mask(rng, fabrics), *moved(hat, (0.6, 0, 14.3), pitch=0.16, bank=0.07)]


def _listener(rng: Rng, fabrics: Fabrics) -> Pieces:
    ear = strands(
        shapes.curve([(0.5, 5.5, 19), (0.5, 7.6, 24), (1, 9.4, 30)], 6),
        np.linspace(3.8, 0, 6),
        FORWARD,
        0.4,
        sharp=True,
    )
    light = shapes.tube([(1.7, 4.9, 22), (1.6, 8.9, 28.4), (1.7, 8.9, 20.6)], 0.22, 5)
    return [
        *_mask(rng, fabrics),
        *_headphones(fabrics, 22.4),
        (both(ear).tinted(colour_of(fabrics.accent)), LACQUER),
        (both(light), fabrics.glow),
    ]


def _rounded(x: ArrayLike, half_width: ArrayLike, half_height: ArrayLike) -> Points:
    """Rounded rectangles (..., 49, 3) that face x, about the middle of the head."""
    cos, sin = (np.sign(it) * np.abs(it).round(9) ** 0.36 for it in (np.cos(AROUND), np.sin(AROUND)))
    return vectors(x, np.multiply(half_width, cos), 9 + np.multiply(half_height, sin))


def _cabinet(fabrics: Fabrics, half_width: float, half_height: float) -> Pieces:
    x, inset = np.array(
        [(-11, 10), (-11, 4.4), (-10, 3.4), (-3, 0.8), (0, 0), (10, 0), (11, 0.3), (11.3, 1), (10, 1.4)]
    ).T[..., None]
    case = shapes.surface(_rounded(x, half_width - inset, half_height - inset))
    back = shapes.box((1, 2 * half_width - 10, 2 * half_height - 10), 0.4).placed((-11, 0, 14 - half_height))
    grille = shapes.box((0.4, 2 * half_width - 13, 0.6)).placed(vectors(-11.6, 0, np.linspace(4.5, 13, 6)))
    vents = shapes.box((0.5, 0.5, 10), 0.15).placed(vectors(np.linspace(1, 7, 6), half_width - 0.15, 4))
    return [
        (case.tinted(colour_of(fabrics.accent)), LACQUER),
        (both(vents) + back, SCREEN),
        (shapes.tube(_rounded(11.2, half_width - 1.2, half_height - 1.2), 0.3, 5) + grille, fabrics.metal),
    ]


def _television(rng: Rng, fabrics: Fabrics) -> Pieces:
    def tube_face(y: Points, z: Points) -> Points:
        return vectors(12.2 - (y**2 + (z - 9) ** 2) / 130, y, z)

    share = np.linspace(1, 0.001, 8)[:, None]
    _, y, z = np.moveaxis(_rounded(0, 13.2 * share, 10.7 * share), -1, 0)
    tips = np.array([(-3, 13, 39), (-5, -9, 42)])
    aerials = (
        shapes.tube(np.linspace((0, 0, 21), tips, 4, axis=1), (0.3, 0.25, 0.17, 0.12), 6)
        + beads(tips, 0.6)
        + beads((0, 0, 20.5), 2.6, 14)
    )
    knobs = turned([(2, 0), (1.8, 1.4), (1, 1.5), (0, 1.5)], 16).placed((-1.8, 14, 9))
    return [
        *_cabinet(fabrics, 14.4, 11.8),
        (shapes.surface(tube_face(y, z)), SCREEN),
        *_lights(rng, fabrics, lambda column, row: tube_face(1.25 * column, 9.3 + 1.2 * row) + 0.1 * FORWARD),
        (aerials + both(knobs), fabrics.metal),
    ]


def _speaker(rng: Rng, fabrics: Fabrics) -> Pieces:
    def facing(mesh: Mesh) -> Mesh:
        return mesh.placed(
            [(10.6, 0, 4.6), (10.6, 4.8, 16.6), (10.6, -4.8, 16.6)],
            pitch=-np.pi / 2,
            scale=np.array([7.2, 3, 3]),
        )

    cone = shapes.lathe(
        shapes.curve([(0.92, 0.16), (0.85, 0.26), (0.76, 0.18), (0.55, 0.06), (0.3, 0.02)], 9), 32
    )
    metal = shapes.lathe([(1.06, 0), (1.04, 0.2), (0.93, 0.2), (0.92, 0.1)], 32) + shapes.lathe(
        [(0.3, 0.02), (0.24, 0.13), (0.13, 0.2), (0, 0.22)], 20
    )
    handle = shapes.tube(
        shapes.curve([(2, -8, 21), (2, -7, 27), (2, 0, 28), (2, 7, 27), (2, 8, 21)], 20), 0.7, 8
    )
    baffle = shapes.surface(_rounded(10.5, *np.array([[[10.6], [0.01]], [[12.6], [0.01]]])))
    return [
        *_cabinet(fabrics, 11.6, 13.6),
        (facing(cone) + baffle, SCREEN),
        (facing(metal) + handle, fabrics.metal),
        (facing(shapes.torus(0.37, 0.04, 24, 4).placed(0.07 * UP)), fabrics.glow),
    ]
