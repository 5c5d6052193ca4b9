"""A painted porcelain face, under a halo, a fan of plumes, a crown and veil, or flowers and braids."""

from functools import cache

import numpy as np

from songstage.engine.actors.figures.cloth import Points
from songstage.engine.actors.figures.costume import Costume, Fabrics, Wardrobe
from songstage.engine.actors.figures.heads.crowns import crown, flower, halo
from songstage.engine.actors.figures.heads.face import BROW, FACE, HAIRLINE, SCALP, cap, face, made_up
from songstage.engine.actors.figures.heads.feathers import fan, plumage, vanes
from songstage.engine.actors.figures.heads.hair import braid, combed
from songstage.engine.actors.figures.heads.paint import Paint, scroll
from songstage.engine.actors.figures.heads.parts import (
    FORWARD,
    INK,
    IVORY,
    LEFT,
    Pieces,
    beads,
    both,
    colour_of,
    gem,
    pointed,
    strands,
    trailing,
    worn,
)
from songstage.engine.actors.figures.skeleton import Build
from songstage.engine.easing import lerp, smoothstep
from songstage.engine.modelling import materials, shapes
from songstage.engine.modelling.material import Material, Texture
from songstage.engine.modelling.mesh import Mesh, joined
from songstage.engine.rng import Rng
from songstage.engine.transforms import aimed, normalised, vectors

HAIR = ((0.012, 0.01, 0.012), (0.1, 0.025, 0.01), (0.36, 0.33, 0.3))
PETALS = Material((1, 1, 1), roughness=0.6, translucency=0.2)


def head(wardrobe: Wardrobe, build: Build, fabrics: Fabrics) -> Costume:
    rng = wardrobe.rng.fork("porcelain")
    headdress = rng.pick("headdress", (_halo, _plumes, _veiled, _flowers))
    return worn([*_mask(rng, fabrics), *headdress(rng, fabrics)], build)


def _mask(rng: Rng, fabrics: Fabrics) -> Pieces:
    accent = colour_of(fabrics.accent)
    paint = made_up(IVORY, 0.5 * accent, 0.25 * accent)
    ornament = rng.pick("ornament", (_tears, _scrolls, _seams))(rng, paint, accent)
    brows = FACE.line(FACE.seen(BROW), 0.13 * pointed(24, 0.35))
    return [paint.over(face()), (both(brows) + ornament, fabrics.metal)]


def _tears(rng: Rng, paint: Paint, colour: Points) -> Mesh:
    """Gilded drops under the eyes, and a painted fan on the forehead."""
    for angle in 0, 0.5, 1, 1.5:
        out = np.array([np.sin(angle), np.cos(angle)])
        paint.stroke(
            np.array([0, 11.9]) + np.outer((0.8, 3.2 - 0.6 * angle), out), 0.5, 0.4 * colour, widest=0.65
        )
    drops = [
        [(y, 6.9), (y + 0.15, (6.9 + low) / 2), (y, low)] for y, low in ((2.8, 5.3), (3.6, 3), (4.4, 4.8))
    ]
    return both(FACE.line(FACE.seen(drops), 0.17 * pointed(10, 0.85), count=10))


def _scrolls(rng: Rng, paint: Paint, colour: Points) -> Mesh:
    curls = np.array(
        [
            scroll((4.5, 4.6), 1.9, 1.2, -1.5),
            scroll((2.2, 12.8), 2.2, -2.6, -1.5),
            scroll((4.9, 12.5), 1.3, -2.4, 1.4),
        ]
    )
    for curl in curls:
        for start, end in zip(curl[1:12:2], curl[3:14:2], strict=True):
            out = (end - start) + 0.9 * normalised(start - curl[-1])
            paint.stroke([start, start + 0.75 * out], 0.36, 0.5 * colour, widest=0.6)
    return both(FACE.line(FACE.seen(curls), 0.11 * pointed(28, 0.5, 0.4), count=28))


def _seams(rng: Rng, paint: Paint, colour: Points) -> Mesh:
    """Cracks mended with metal."""
    cracks = [
        [(-14, 18), (12, 13), (27, 9.6)],
        [(30, 7.4), (36, 3.5), (30, -2.6)],
        [(35, 4.6), (55, 4), (90, 5.5)],
        [(0, 15), (-30, 12.8), (-80, 11.5)],
    ]
    places = shapes.curve(cracks, 9) + (rng.field("cracks", *np.indices((4, 9, 2))) - 0.5) * (7, 0.5)
    return FACE.line(places * (rng.sign("side"), 1), 0.1, count=25)


def _diadem(fabrics: Fabrics) -> Pieces:
    edge = HAIRLINE[:5] - (0, 0.2)
    pearls = beads(SCALP.on(shapes.curve(edge + np.array([0, -0.7]), 14), 0.2), 0.3, 6)
    setting = gem(SCALP.at(0, 15.4, 0.3), 1.35, pitch=0.3)
    return [
        (both(SCALP.line(edge, 0.35, 0.3) + pearls) + setting, fabrics.metal),
        (gem(SCALP.at(0, 15.4, 0.9), 0.6, pitch=0.3), fabrics.glow),
    ]


def _earrings(fabrics: Fabrics) -> Pieces:
    drop = strands(vectors(2.5, 8.1, np.linspace(2.5, -5, 5)), pointed(5, 0.75), (1, 1, 0), 0.7, sharp=True)
    return [(both(drop + beads([(2.5, 7.9, 4.4), (2.5, 8.1, 3)], (0.9, 0.5))), fabrics.metal)]


def _halo(rng: Rng, fabrics: Fabrics) -> Pieces:
    hair, material = combed(rng.pick("hair", HAIR))
    knot = shapes.torus(2.4, 2.2, 14, 8).placed((-9.6, 0, 8), pitch=np.pi / 2)
    return [
        (hair + knot, material),
        *halo(rng, fabrics),
        *_earrings(fabrics),
    ]


def _plumes(rng: Rng, fabrics: Fabrics) -> Pieces:
    accent, pieces = colour_of(fabrics.accent), _diadem(fabrics)
    spread = rng.uniform("spread", 1.4, 1.9)
    for x, count, reach, root, tip in (
        (-3, 15, 43, INK, accent),
        (-1.5, 14, 33, INK, 0.8 * accent),
        (0, 13, 24, INK, 0.35 * accent),
    ):
        angles = np.linspace(-spread, spread, count)
        paths = fan(
            (x, 0, 11), angles, 5, reach * (0.75 + 0.25 * np.cos(angles)), sweep=0.2 * reach, curl=0.2
        )
        pieces.append(
            (
                vanes(paths, 0.11 * reach, FORWARD + 0.3 * LEFT * np.sin(angles)[:, None, None], root, tip),
                plumage(eyed=True),
            )
        )
    angles = np.linspace(-2, 2, 19)
    leaves = strands(
        fan((3, 0, 10.5), angles, 6, 13 + 3.5 * np.cos(angles), 1.5, count=6),
        1.25 * pointed(6, 0.6),
        FORWARD,
        sharp=True,
    )
    ribs = SCALP.line(
        [[(it, 19), (it, 10), (lerp(it, 180, 0.4), -1.5)] for it in (120, 145, 168)], 0.2, 0.3, 12
    )
    return [
        *pieces,
        (leaves + both(ribs), fabrics.metal),
        (cap().tinted(0.25), fabrics.accent),
        *_earrings(fabrics),
    ]


@cache
def _lace() -> Texture:
    """Rosettes in a lattice."""
    u, v = materials.U - 0.5, materials.V - 0.5
    rosette = smoothstep(0.03, 0, np.hypot(u, v) - 0.1 - 0.14 * np.abs(np.cos(4 * np.arctan2(u, v))))
    lattice = smoothstep(0.04, 0.02, np.abs(np.abs(u) + np.abs(v) - 0.5))
    return Texture.of(0.55 + 0.7 * np.maximum(rosette, lattice))


def _veiled(rng: Rng, fabrics: Fabrics) -> Pieces:
    around = np.radians(np.linspace(68, 292, 57))
    radius, z = shapes.curve([(9.2, 15.4), (11, 9), (12, 0), (16, -14), (19, -32), (22, -52)], 22).T[
        ..., None
    ]
    radius = radius * (1 + 0.11 * smoothstep(19, 2, z) * np.sin(14 * around + np.sin(5 * around)))
    behind = smoothstep(6, -18, z) * (3 + 5 * (1 + np.cos(around)))
    veil = vectors(0.8 + 1.12 * radius * np.cos(around) - behind, radius * np.sin(around), z + np.cos(around))
    return [
        combed(rng.pick("hair", HAIR), 0.4),
        *crown(fabrics, rng.pick("points", (9, 11, 7)), 19, arched=True),
        trailing(veil, fabrics.accent.but(texture=_lace(), size=0.05), wind=0.04),
    ]


def _flowers(rng: Rng, fabrics: Fabrics) -> Pieces:
    accent = colour_of(fabrics.accent)
    blooms = []
    for index, angle in enumerate(np.linspace(-1.6, 1.6, 9)):
        out = vectors(0, np.sin(angle), np.cos(angle))
        at = vectors(5.5 - 1.5 * (index % 2), 0, 11) + out * (9 + 1.5 * np.cos(angle) + 1.5 * (index % 2))
        bloom = flower(6, IVORY if index % 2 else accent)
        blooms.append(
            bloom.transformed(
                aimed(at, at + out + 1.5 * FORWARD, scale=3.4 if index % 2 else 4.8, bank=index)
            )
        )
    angles = np.linspace(-1.9, 1.9, 17)
    reach = (19 + 8 * rng.field("leaves", np.abs(np.arange(17) - 8))) * (0.85 + 0.2 * np.cos(angles))
    leaves = strands(
        fan((2, 0, 11), angles, 8, reach, 3, 0.12, 6), 1.3 * pointed(6, 0.65), FORWARD, 0.25, sharp=True
    )
    plait = braid([(1, 7, 7), (3.5, 8, -1), (8, 8, -8), (13, 7.5, -16)], 2, 7)
    hair, material = combed(rng.pick("hair", HAIR))
    return [
        (hair + both(plait), material),
        (joined(blooms), PETALS),
        (leaves + both(gem((13.6, 7.5, -17.5), 2)), fabrics.metal),
    ]
