"""Carved and lacquered masks of animals, with a mane and ribbons."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from songstage.engine.actors.figures.cloth import Points
from songstage.engine.actors.figures.costume import Costume, Fabrics, Wardrobe
from songstage.engine.actors.figures.heads.face import SCALP
from songstage.engine.actors.figures.heads.horns import antler
from songstage.engine.actors.figures.heads.paint import Paint, scroll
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
    shaded,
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
from songstage.engine.transforms import normalised, placed, vectors


@dataclass(frozen=True)
class Species:
    coat: tuple[float, float, float]
    muzzle: tuple[float, float, float]  # its length, half width and half height
    ear: tuple[float, float, float]  # its length, half width, and radians from upright
    cheeks: float  # half width
    ruff: float  # the length of the tufts round the face


PALE = (0.56, 0.52, 0.46)
SPECIES = {
    "fox": Species(PALE, (8.5, 2.9, 2.9), (14, 4, 0.33), 9, 7),
    "cat": Species((0.012, 0.012, 0.016), (2.8, 3, 2.4), (10, 4, 0.45), 9.2, 3.5),
    "stag": Species((0.2, 0.075, 0.025), (9, 3.1, 3.5), (13, 3.2, 1.15), 7.6, 0),
    "owl": Species((0.13, 0.075, 0.04), (0, 1, 1), (11, 2, 0.75), 9.8, 4),
    "hare": Species(PALE, (4.6, 3.2, 3.1), (29, 3.5, 0.17), 8.2, 0),
    "wolf": Species((0.045, 0.052, 0.07), (9.5, 3.5, 3.3), (11.5, 3.8, 0.3), 9.2, 10),
}
NOSE = 3.4  # its height
# Drawings of the left side, in (y, z).
EYE_LOWER = np.array([(2, 8.3), (3.7, 8.25), (5.3, 9.1), (6.4, 10.7)])
EYE_UPPER = np.array([(2, 8.3), (3.1, 9.7), (4.7, 10.4), (6.4, 10.7)])


def head(wardrobe: Wardrobe, build: Build, fabrics: Fabrics) -> Costume:
    rng = wardrobe.rng.fork("beast")
    name = species_for(rng, tuple(SPECIES))
    species = SPECIES[name]
    mask = _owl(species, fabrics) if name == "owl" else _mammal(species, fabrics)
    if name == "stag":
        mask.append((both(antler(rng, (3, 3.8, 18))), fabrics.metal))
    return worn(
        [
            *mask,
            *_ears(species, fabrics),
            *_mane(species, fabrics),
            *ribbons((-11, 0, 10), 50, fabrics.accent),
        ],
        build,
    )


def species_for(rng: Rng, names: Sequence[str]) -> str:
    """One of the `names` that has a mask, or any mask if none has."""
    return rng.pick("species", [name for name in names if name in SPECIES] or list(SPECIES))


def _shell(species: Species, relief: Relief) -> Shell:
    wide = species.cheeks
    sections = (
        (-2.6, 8, 8, 0),
        (-1.4, 10, 0, 3.6),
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


def _mammal(species: Species, fabrics: Fabrics) -> Pieces:
    length, width, height = species.muzzle

    def relief(y: Points, z: Points) -> Points:
        above = z - NOSE + 0.5
        reach = np.hypot(
            y / (width * (1 - 0.05 * above.clip(0, 6))), above / np.where(above > 0, 1.2 * height, height)
        )
        muzzle = length * np.exp(-(reach**2.6)) + 0.2 * length * bump(y, z, (0, 7), (2, 4))
        return (
            muzzle
            + 0.7 * bump(y, z, (3.6, 11.2), (2.4, 1.1), 0.5)
            - 0.8 * bump(y, z, (3.8, 9), (2.2, 1.2), 0.5)
            + 0.7 * bump(y, z, (6, 6), (2.2, 1.6), 0.4)
        )

    shell, paint = _shell(species, relief), Paint(species.coat)
    accent, light = colour_of(fabrics.accent), species.coat == PALE
    if species.muzzle[0] > 5 and not light:
        paint.between([(-1, -4), (5, -4), (11, 3)], [(-1, 3.6), (3.4, 4.6), (11, 8)], PALE, blur=0.25)
    paint.stroke([(1.2, 6.9), (3.6, 9.2), (7.6, 11.8)], 3.1, accent, widest=0.45)
    paint.stroke([(0, 10.4), (0, 14), (0, 19)], 1.7, accent, widest=0.5)
    paint.stroke([(1, 11.2), (2.1, 13.6), (1.9, 17)], 0.8, accent, widest=0.6)
    paint.stroke([(2.4, 11.6), (4, 13.4), (5.2, 15.8)], 1.1, accent, widest=0.65)
    for drop in 0, 1.5, 3:
        paint.stroke(
            [
                (4.4 - 0.1 * drop, 5.8 - 0.7 * drop),
                (6.4 - 0.3 * drop, 6.6 - drop),
                (9 - 0.6 * drop, 8.2 - 1.25 * drop),
            ],
            0.7,
            accent,
            widest=0.7,
        )
    paint.stroke([(0, NOSE), (0, NOSE - 2)], 0.2, INK)
    paint.stroke(
        [(-0.3, NOSE - 1.3), (1.1, NOSE - 1.9), (2.6, NOSE - 1.8), (width + 0.9, NOSE - 1)], 0.24, INK
    )
    paint.between(EYE_LOWER, EYE_UPPER, 0)

    size = 0.55 + 0.09 * length
    nose = shapes.sphere(size, 14)
    nose = nose.placed(shell.at(0, NOSE) - 0.25 * FORWARD, stretch=(0.75, 1.15, 0.75))
    gilding = shell.line(shell.seen([EYE_LOWER, EYE_UPPER]), 0.13) + shell.line(
        shell.seen(scroll((5.6, 13.2), 1.5, -2.2, 1.4)), 0.1 * pointed(28, 0.5, 0.4), count=28
    )
    iris = shell.plate(
        *shell.seen([lerp(EYE_LOWER, EYE_UPPER, it) * 0.6 + (1.6, 3.75) for it in (0.25, 0.85)]), 0.08, 10, 2
    )
    return [
        paint.over(_carved(shell)),
        (nose.tinted(INK), LACQUER),
        (both(gilding), fabrics.metal),
        (both(iris) + gem(shell.at(0, 14), 0.6, pitch=0.25), fabrics.glow),
    ]


def _owl(species: Species, fabrics: Fabrics) -> Pieces:
    disc = loop([(0.2, 9.5), (1.8, 14), (5, 15.6), (8.2, 12), (8.3, 6), (5, 1.2), (0.2, -1), (0.1, 4)], 32)
    eye = np.array([3.9, 9.2])

    def relief(y: Points, z: Points) -> Points:
        return (
            1.6 * bump(y, z, (0, 8), (1.2, 5))
            - 1.5 * bump(y, z, (3.6, 9), (2.8, 3.6))
            + 1.2 * bump(y, z, (7.5, 8), (1.5, 6))
        )

    shell, paint = _shell(species, relief), Paint(species.coat)
    paint.fill(disc, PALE)
    for angle in np.linspace(0, TAU, 26, endpoint=False):
        out = np.array([np.cos(angle), 1.35 * np.sin(angle)])
        paint.stroke([eye + 2 * out, eye + 3.8 * out], 0.22, species.coat, opacity=0.7)
    paint.stroke([(0.8, 6.8), eye, (7.4, 11.6)], 4.4, colour_of(fabrics.accent), widest=0.5)
    paint.spot(eye, (1.8, 1.7), 0)
    ring = shapes.arc(1, 0, TAU, 24)[:, :2]
    brow = shell.on(shell.seen(shapes.curve([(0.2, 8), (2.4, 10.9), (5.4, 12), (9, 15)], 12)), 0.5)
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
    return [
        paint.over(_carved(shell)),
        (both(gilding) + beak, fabrics.metal),
        (both(shell.line(shell.seen(eye + 1.1 * ring), 0.2, 0.1)), fabrics.glow),
    ]


def _ears(species: Species, fabrics: Fabrics) -> Pieces:
    length, width, lean = species.ear
    up, across = np.linspace(0, 1, 14)[:, None], np.linspace(-1, 1, 9)
    narrow = length > 3.6 * width
    half = width * np.sin(np.pi * lerp(0.13 if narrow else 0.36, 1, up)).clip(1e-3) ** 0.8
    front = vectors(0.6 * half * (across**2 - 1) + 0.12 * length * up**2, half * across, length * up)
    back = front - (0.3 * half * (1.02 - across**2))[..., None] * FORWARD
    inner = smoothstep(0.9, 0.5, np.abs(across)) * smoothstep(1, 0.8, up)
    colours = lerp(
        np.array(species.coat), colour_of(fabrics.accent) * (0.15 + up[..., None]), inner[..., None]
    )
    ear = shapes.surface(front).tinted(colours.reshape(-1, 3)) + shapes.surface(back).flipped().tinted(
        species.coat
    )
    rim = shapes.tube(front[:, [0, -1]].swapaxes(0, 1), 0.2, 5)
    pose = placed((4, 4 + 2.4 * lean, 17.3 - 2.6 * lean), bank=-lean) @ placed(heading=0.35)
    return [(both(ear.transformed(pose)), LACQUER), (both(rim.transformed(pose)), fabrics.metal)]


def _mane(species: Species, fabrics: Fabrics) -> Pieces:
    """Carved locks that sweep back from the mask's edge, and the cord that ties it on."""
    locks = []
    for x, count, out in (3.5, 9, 1.0), (-0.5, 8, 0.9), (-4.5, 6, 0.55):
        angle, along = np.linspace(0.17, 2.6, count)[:, None], np.linspace(0, 1, 7)
        flare = species.ruff * np.exp(-(((angle - 1.85) / 0.7) ** 2))
        radius = (
            (7.6 + 0.09 * (species.cheeks - 7) * 6) * out**0.4
            + along * (flare + 1.5) * out
            + 1.2 * np.sin(np.pi * along)
            - 4 * (1 - out) * along**2
        )
        paths = vectors(
            x + 2 - (9 - 0.3 * flare) * along**1.3,
            radius * np.sin(angle),
            8.6 + 1.25 * radius * np.cos(angle) * (1 - 0.1 * along),
        )
        lock = strands(
            paths, 2.1 * pointed(7, 0.35), normalised(paths - (0, 0, 9)) + flare[..., None] / 4 * FORWARD, 0.4
        )
        locks.append(shaded(lock, np.array(species.coat) * (0.35 + 0.85 * along[:, None])))
    tassel = shapes.lathe([(0, -13), (1.1, -13), (0.8, -7), (0.2, -6), (0.16, 0)], 8).placed((6, 7.6, 3))
    return [
        (
            both(joined(locks))
            + SCALP.mesh(16, 10, -0.6).tinted(0.3 * np.array(species.coat)).placed(-FORWARD),
            LACQUER,
        ),
        (both(tassel) + beads((-10.5, 0, 10), 1.6), fabrics.accent),
        (both(beads((6, 7.6, -3), 1)), fabrics.metal),
    ]
