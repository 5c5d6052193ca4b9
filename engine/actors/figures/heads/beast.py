"""Carved and lacquered masks of animals, with a mane and ribbons."""

from dataclasses import dataclass

import numpy as np

from songstage.engine.actors.figures.cloth import Points
from songstage.engine.actors.figures.costume import Costume, Fabrics, Wardrobe
from songstage.engine.actors.figures.heads.face import SCALP
from songstage.engine.actors.figures.heads.feathers import fan, fur, plumage, vanes
from songstage.engine.actors.figures.heads.horns import antler
from songstage.engine.actors.figures.heads.markings import MARKINGS
from songstage.engine.actors.figures.heads.paint import Paint
from songstage.engine.actors.figures.heads.parts import (
    FORWARD,
    INK,
    LACQUER,
    Pieces,
    beads,
    both,
    colour_of,
    gem,
    pointed,
    ribbons,
    spaced,
    strands,
    worn,
)
from songstage.engine.actors.figures.heads.shell import Relief, Shell, bump, loop
from songstage.engine.actors.figures.skeleton import Build
from songstage.engine.easing import TAU, lerp, smoothstep
from songstage.engine.modelling import shapes
from songstage.engine.modelling.mesh import Mesh, joined
from songstage.engine.rng import Rng
from songstage.engine.transforms import placed, vectors


@dataclass(frozen=True)
class Species:
    coats: tuple[tuple[float, float, float], ...]
    muzzle: tuple[float, float, float]  # its length, half width and half height
    ear: tuple[float, float, float]  # its length, half width, and radians from upright
    cheeks: float  # half width
    ruff: float  # the length of the tufts round the face
    marking: str


PALE, BLACK = (0.54, 0.5, 0.44), (0.012, 0.012, 0.016)
SPECIES = {
    "fox": Species((PALE, (0.42, 0.09, 0.015), BLACK), (8.5, 2.9, 2.9), (15, 4, 0.3), 8.8, 9, "flames"),
    "cat": Species((BLACK, PALE), (2.8, 3, 2.4), (11, 4.2, 0.42), 9.2, 4, "stripes"),
    "stag": Species((PALE, (0.08, 0.03, 0.012)), (9.5, 3.3, 3.6), (13, 3.2, 1.15), 7.6, 3, "spots"),
    "owl": Species(((0.08, 0.045, 0.025), (0.4, 0.38, 0.35)), (0, 1, 1), (0, 0, 0), 9.8, 5, "spots"),
    "hare": Species((PALE, BLACK), (4.6, 3.3, 3.2), (29, 3.5, 0.17), 8.2, 3, "spots"),
    "wolf": Species(((0.03, 0.035, 0.05), PALE), (9.5, 3.7, 3.5), (12, 3.8, 0.3), 9, 13, "stripes"),
}
NOSE = 3.4  # its height
# Drawings of the left side, in (y, z).
EYE_LOWER = np.array([(2, 8.3), (3.7, 8.25), (5.3, 9.1), (6.4, 10.7)])
EYE_UPPER = np.array([(2, 8.3), (3.1, 9.7), (4.7, 10.4), (6.4, 10.7)])


def head(wardrobe: Wardrobe, build: Build, fabrics: Fabrics) -> Costume:
    rng = wardrobe.rng.fork("beast")
    name = rng.pick("species", list(SPECIES))
    species = SPECIES[name]
    coat = np.array(rng.pick("coat", species.coats))
    mask = (_owl if name == "owl" else _mammal)(species, coat, fabrics)
    if name == "stag":
        mask.append((both(antler(rng, (3, 3.8, 17))), fabrics.metal))
    return worn(
        [
            *mask,
            *_tassels(fabrics),
            *ribbons((-10, 0, 6), 50, fabrics.accent),
        ],
        build,
    )


def _shell(species: Species, relief: Relief) -> Shell:
    wide = species.cheeks
    sections = (
        (-2.6, 7, 7, 0),
        (-1.4, 9.4, 0, 3.3),
        (2, 10.8, -5, 0.78 * wide),
        (6.5, 11, -7.6, wide),
        (12, 10.8, -8.8, 4 + wide / 2),
        (17, 8.4, -7, 7),
        (19.8, 4.6, -3.4, 4),
        (20.7, 0.6, 0.6, 0),
    )
    return Shell(sections, 2.1, relief)


def _carved(shell: Shell) -> Mesh:
    return shell.sculpted(
        spaced((0, 35, 70, 110), (2.4, 3, 6, 14)),
        spaced((-2.6, -1, 7, 12, 19, 20.7), (0.12, 0.27, 0.36, 0.6, 1, 0.25)),
    )


def _mammal(species: Species, coat: Points, fabrics: Fabrics) -> Pieces:
    length, width, height = species.muzzle

    def relief(y: Points, z: Points) -> Points:
        above = z - NOSE + 0.5
        reach = np.hypot(
            y / (width * (1 - 0.05 * above.clip(0, 6))), above / np.where(above > 0, 1.2 * height, height)
        )
        muzzle = length * np.exp(-(reach**2.6)) + 0.2 * length * bump(y, z, (0, 7), (2, 4))
        brow = bump(y, z, (3.4, 10.9), (2.6, 0.9), 0.55) - 0.4 * bump(y, z, (0, 12), (0.9, 3))
        return (
            muzzle
            + brow
            - 0.9 * bump(y, z, (3.8, 9), (2.2, 1.2), 0.5)
            + 0.9 * bump(y, z, (5.8, 6.4), (2.4, 1.2), 0.55)
        )

    shell, paint = _shell(species, relief), Paint(coat)
    accent = colour_of(fabrics.accent)
    paint.stroke([(0, 3), (0, 7), (0, 13)], 3, 0.3 * coat, blur=0.6, opacity=0.35)
    paint.stroke([(1.2, 6.6), (3.6, 9.2), (7.6, 11.8)], 3.1, 0.7 * accent, widest=0.45)
    paint.stroke([(1.3, 7.2), (3.9, 9.3), (7.1, 11.3)], 2.1, INK, widest=0.45)
    curls = MARKINGS[species.marking](paint, 0.7 * accent)
    paint.stroke([(0, NOSE), (0, NOSE - 1.8)], 0.2, INK)
    paint.stroke(
        [(-0.3, NOSE - 1.2), (1, NOSE - 1.9), (0.6 * width, NOSE - 2.2), (width, NOSE - 2.6)], 0.2, INK
    )

    size, nose = 0.6 + 0.08 * length, shapes.sphere(1, 14)
    wedge = nose.points * vectors(0.6, 0.95 + 0.6 * nose.points[:, 2], 0.8)
    nose = shapes.surface(wedge.reshape(8, 15, 3)).placed(shell.at(0, NOSE) - 0.15 * FORWARD, scale=size)
    gilding = shell.line(shell.seen([EYE_LOWER, EYE_UPPER]), 0.11, count=16)
    gilding += shell.line(shell.seen(curls), 0.11 * pointed(28, 0.5, 0.4), count=28)
    if length < 5:
        spread, along = np.linspace(-1, 1, 3)[:, None], np.linspace(0, 1, 6)
        whiskers = vectors(-3 * along**2, 11 * along, spread * (0.3 + 2.5 * along) - 1.5 * along**2)
        gilding += shapes.tube(shell.on(shell.seen((1.8, NOSE - 0.7))) + whiskers, 0.09 * (1.2 - along), 4)
    under, over = shell.seen([lerp(EYE_LOWER, EYE_UPPER, it) * 0.6 + (1.6, 3.75) for it in (0.25, 0.85)])
    iris = shell.plate(under, over, 0.08, 10, 2)
    ears, rims = _ears(species, coat, accent)
    return [
        paint.over(_carved(shell)),
        (nose.tinted(INK) + ears + _backing(coat), LACQUER),
        (both(gilding) + rims, fabrics.metal),
        (both(iris) + gem(shell.at(0, 13), 0.45, pitch=0.2), fabrics.glow),
        (_mane(species, coat), fur()),
    ]


def _owl(species: Species, coat: Points, fabrics: Fabrics) -> Pieces:
    disc = loop([(0.2, 9.5), (1.8, 14), (5, 15.6), (8.2, 12), (8.3, 6), (5, 1.2), (0.2, -1), (0.1, 4)], 32)
    eye = np.array([3.9, 9.2])

    def relief(y: Points, z: Points) -> Points:
        return (
            1.6 * bump(y, z, (0, 8), (1.2, 5))
            - 1.5 * bump(y, z, (3.6, 9), (2.8, 3.6))
            + 1.2 * bump(y, z, (7.5, 8), (1.5, 6))
        )

    shell, paint = _shell(species, relief), Paint(coat)
    paint.fill(disc, PALE)
    for angle in np.linspace(0, TAU, 26, endpoint=False):
        out = np.array([np.cos(angle), 1.35 * np.sin(angle)])
        paint.stroke([eye + 2 * out, eye + 3.8 * out], 0.22, 0.4 * coat, opacity=0.7)
    paint.stroke([(0.6, 6.2), tuple(eye), (7.8, 12.2)], 4.2, 0.4 * colour_of(fabrics.accent), widest=0.5)
    paint.stroke([(1.2, 7.4), tuple(eye), (6.9, 11)], 3.2, INK, widest=0.5)
    ring = shapes.arc(1, 0, TAU, 24)[:, :2]
    brow = shell.on(shell.seen(shapes.curve([(0.2, 8), (2.4, 10.2), (5.4, 11.4), (9, 15)], 12)), 0.5)
    beak = strands(
        shapes.curve([(11.6, 0, 9), (14.4, 0, 6), (13.4, 0, 1.4)], 10),
        1.25 * pointed(10, 0.35),
        FORWARD,
        1.3,
        sharp=True,
    )
    gilding = shell.line(shell.seen(disc[2:-7]), 0.28, count=40) + strands(
        brow, 0.8 * pointed(12), FORWARD, 0.7, sharp=True
    )
    tufts = fan((9, 3, 12), np.linspace(0.45, 1, 4), 1, np.linspace(20, 12, 4), 7, -0.15)
    return [
        paint.over(_carved(shell)),
        (_backing(coat), LACQUER),
        (both(gilding) + beak, fabrics.metal),
        (both(shell.line(shell.seen(eye + 0.95 * ring), 0.17, 0.1)), fabrics.glow),
        (_mane(species, coat) + both(vanes(tufts, 2, FORWARD, 0.3 * coat, coat)), plumage()),
    ]


def _ears(species: Species, coat: Points, lining: Points) -> tuple[Mesh, Mesh]:
    """The ears, and their rims."""
    length, width, lean = species.ear
    up, across = np.linspace(0, 1, 14)[:, None], np.linspace(-1, 1, 9)
    narrow = length > 4 * width
    half = width * (np.sin(np.pi * lerp(0.13, 1, up)) if narrow else 1.15 * (1 - up**1.4)).clip(1e-3) ** 0.85
    front = vectors(0.6 * half * (across**2 - 1) + 0.12 * length * up**2, half * across, length * up)
    back = front - (0.3 * half * (1.02 - across**2))[..., None] * FORWARD
    inner = smoothstep(0.9, 0.5, np.abs(across)) * smoothstep(1, 0.8, up)
    colours = lerp(coat, lining * (0.04 + 0.7 * up[..., None]), inner[..., None])
    ear = shapes.surface(front).tinted(colours.reshape(-1, 3)) + shapes.surface(back).flipped().tinted(coat)
    rim = shapes.tube(front[:, [0, -1]].swapaxes(0, 1), 0.2, 5)
    pose = placed((4.2, 3.8 + 2.4 * lean, 16.3 - 2.2 * lean), bank=-lean) @ placed(heading=0.35)
    return both(ear.transformed(pose)), both(rim.transformed(pose))


def _mane(species: Species, coat: Points) -> Mesh:
    """Rings of tufts, that flare at the cheeks and lie flatter toward the back of the head."""
    rings, along = [], np.linspace(0, 1, 5)
    colour = 0.8 * np.array(PALE) if coat.max() < 0.06 else 0.9 * coat  # a black mask needs a pale ground
    for degrees, count in (82, 20), (92, 19), (106, 17), (122, 15), (140, 11), (158, 7):
        around, back = np.linspace(0.06, 2.85, count)[:, None], np.radians(degrees)
        out = vectors(np.cos(back), np.sin(back) * np.sin(around), np.sin(back) * np.cos(around))
        uneven = Rng(degrees).field("tufts", np.arange(count))[:, None]
        flare = (
            species.ruff
            * (0.2 + np.exp(-(((around - 1.9) / 0.8) ** 2)))
            * np.sin(back) ** 2
            * (0.7 + 0.5 * uneven)
        )
        reach = out * ((2.5 + flare) * along**0.9)[..., None]
        fall = vectors(
            -(7 + 2 * uneven) * np.sin(back) * along**1.3, 0, -(1.5 + 8 * np.cos(back) ** 2) * along**2
        )
        paths = out * (9.6, species.cheeks - 1.3, 10.6) + (2.5, 0, 9) + reach + fall
        rings.append(vanes(paths, 2.3, out + 0.8 * FORWARD, 0.3 * colour, colour))
    return both(joined(rings))


def _backing(coat: Points) -> Mesh:
    return SCALP.mesh(16, 10, -0.6).tinted(0.2 * coat).placed(-0.5 * FORWARD)


def _tassels(fabrics: Fabrics) -> Pieces:
    tassel = shapes.lathe([(0, -13), (1.1, -13), (0.8, -7), (0.2, -6), (0.16, 0)], 8).placed((6.5, 7, 3))
    return [(both(tassel), fabrics.accent), (both(beads((6.5, 7, -3), 1, 10)), fabrics.metal)]
