"""Two glowing eyes in darkness, under a deep hood, a wide straw hat or a pointed hat."""

from functools import cache

import numpy as np

from songstage.engine.actors.figures.costume import Costume, Fabrics, Wardrobe
from songstage.engine.actors.figures.heads.brims import AROUND, band, brim, buckle
from songstage.engine.actors.figures.heads.face import SCALP
from songstage.engine.actors.figures.heads.hair import long_hair
from songstage.engine.actors.figures.heads.hoods import ARCS, drape, hood, outward, scarf
from songstage.engine.actors.figures.heads.horns import horn
from songstage.engine.actors.figures.heads.parts import (
    FORWARD,
    INK,
    LEFT,
    UP,
    VOID,
    Pieces,
    beads,
    both,
    frames,
    gem,
    moved,
    worn,
)
from songstage.engine.actors.figures.skeleton import Build
from songstage.engine.easing import TAU, smoothstep
from songstage.engine.modelling import materials, shapes
from songstage.engine.modelling.material import Material, Texture
from songstage.engine.rng import Rng
from songstage.engine.transforms import aimed, vectors


def head(wardrobe: Wardrobe, build: Build, fabrics: Fabrics, hooded: bool = False) -> Costume:
    rng = wardrobe.rng.fork("hood")
    covering = _hood if hooded else rng.pick("covering", (_hood, _straw_hat, _pointed_hat, _horned_hood))
    return worn([*_shadow(rng, fabrics), *covering(rng, fabrics)], build)


def _shadow(rng: Rng, fabrics: Fabrics) -> Pieces:
    slant, opening = rng.uniform("slant", 0.5, 1.1), rng.uniform("opening", 0.4, 0.6)
    middle = np.array([(12, 8), (25, 8 + 0.35 * slant), (41, 8 + slant)])
    lid = np.array([(0, 0), (0, opening), (0, 0)])
    return [
        (SCALP.mesh(24, 14, -0.4), VOID),
        (both(SCALP.plate(middle - lid, middle + lid, 0.1, 12, 2)), fabrics.glow),
    ]


def _hood(rng: Rng, fabrics: Fabrics) -> Pieces:
    points, shade = drape(ARCS, rng)
    edge = (points + 0.15 * outward(points))[:7]
    inner, outer = shapes.curve(edge[[1, 5]], 31)
    turns = np.arange(31)[:, None] % 2 == 0
    corners = np.stack([np.where(turns, inner, outer), np.where(turns, outer, inner)])
    lattice = shapes.tube(np.stack([corners[:, :-1], corners[:, 1:]], axis=2), 0.11, 4)
    embroidery = lattice + shapes.tube(edge[[1, 5]], 0.13, 4)
    clasp = vectors(11.8, 0, -8.5)
    seam = np.concatenate([points[6:-1, 0], points[-1, :-4]]) + 0.1 * UP
    embroidery += shapes.tube(seam[::2] + 0.3 * LEFT, 0.16, 4)
    return [
        *hood(points, shade, fabrics.main, fabrics.accent),
        (shapes.lathe([(8.6, -6), (7.8, 3)], 16).placed(1.5 * FORWARD), VOID),
        (both(shapes.surface(edge)).tinted(0.5), fabrics.accent),
        (both(embroidery) + gem(clasp, 1.9), fabrics.metal),
        (gem(clasp + 0.7 * FORWARD, 1), fabrics.glow),
    ]


def _horned_hood(rng: Rng, fabrics: Fabrics) -> Pieces:
    crescent = horn([(3, 6, 18), (3, 12.5, 24), (1, 14, 33), (0, 9, 44)], 2.1, 0, np.ones(3), np.ones(3))
    return [*_hood(rng, fabrics), (both(crescent), fabrics.metal)]


@cache
def _straw() -> Material:
    row = np.floor(16 * materials.V)
    over = (
        np.abs(np.sin(np.pi * (16 * materials.U + row / 2))) ** 0.6
        * np.abs(np.sin(16 * np.pi * materials.V)) ** 0.5
    )
    tone = 0.75 + 0.4 * Rng(0).field("straw", row, np.floor(16 * materials.U + row / 2) % 16)
    texture = Texture.of(tone * (0.4 + 0.8 * over), height=0.008 * over)
    return Material((0.42, 0.28, 0.11), roughness=0.6, texture=texture, size=(0.2, 0.1))


def _straw_hat(rng: Rng, fabrics: Fabrics) -> Pieces:
    radius, bulge = rng.uniform("radius", 27, 33), rng.uniform("bulge", -1.5, 1.5)
    outline = shapes.curve([(radius, 0), (0.55 * radius, 6 + bulge), (0, 14)], 9)
    top = shapes.lathe(outline, 64)
    angle = TAU * (np.arange(16)[:, None] + 0.5) / 16
    ribs = vectors(outline[:, 0] * np.cos(angle), outline[:, 0] * np.sin(angle), outline[:, 1])
    tips = ribs[1:-1, 0]
    tassel = shapes.lathe([(0, -12), (0.85, -12), (0.6, -7.6), (0.3, -7), (0.14, -6), (0.14, 0)], 7)
    finial = shapes.lathe([(4, 12.4), (1.2, 14.3), (0.5, 15.2), (1, 16), (0, 20)], 16)
    hat: Pieces = [
        (
            top + top.flipped().placed(-0.3 * UP).tinted(0.45) + shapes.tube(ribs, 0.2, 4).tinted(0.3),
            _straw(),
        ),
        (
            tassel.placed(tips)
            + shapes.torus(radius, 0.45, 64, 5)
            + shapes.lathe(outline[5:7] + np.array([0, 0.25]), 48),
            fabrics.accent,
        ),
        (finial + beads(tips - 6.4 * UP, 0.6, 6), fabrics.metal),
    ]
    return [
        *moved(hat, (0.5, 0, 12.3), pitch=0.1),
        (scarf(6), fabrics.accent),
        *long_hair(INK, 45, top=15),
    ]


def _pointed_hat(rng: Rng, fabrics: Fabrics) -> Pieces:
    side, up = rng.sign("side"), np.linspace(0, 1, 40)
    spine = shapes.curve(
        [
            (0, 0, 0),
            (0, 0, 11),
            (-1, -side, 22),
            (-5, 3 * side, 32),
            (-11, 11 * side, 34),
            (-14, 16 * side, 28),
        ],
        40,
    )
    centres, across, front = frames(spine, FORWARD)
    around = AROUND[::2, None]
    crease = np.abs(np.sin(17 * up[:, None, None] + 1.5 * np.sin(around + 7 * up[:, None, None])))
    radius = (8.8 * (1 - up) ** 1.35 + 0.1)[:, None, None] * (
        1 + 0.2 * (crease - 0.6) * smoothstep(0.08, 0.25, up)[:, None, None]
    )
    cone = shapes.surface(centres + radius * (across * np.cos(around) + 1.2 * front * np.sin(around)))
    charm, order = spine[-1] - 3 * UP, np.arange(22)
    spots = (len(around) * (order * 0.618 % 1)).astype(int) + len(around) * (5 + order)
    stars = gem((0, 0, 0), 0.36).transformed(
        aimed(cone.points[spots], cone.points[spots] + cone.normals[spots])
    )
    hat: Pieces = [
        (cone.tinted(0.65 + 0.45 * crease.reshape(-1, 1)), fabrics.main),
        *brim(
            rng.uniform("brim", 14, 18),
            2.2 * np.sin(3 * AROUND + side) - 1.5 * np.cos(2 * AROUND) - 1,
            fabrics.main,
            fabrics.metal,
        ),
        (band(8.9, 4, 1.1), fabrics.accent),
        (buckle((10.7, 0, 2.2), 2.2, pitch=0.27) + shapes.tube([spine[-1], charm], 0.1, 4), fabrics.metal),
        (gem(charm, 1, heading=np.array([0, np.pi])) + stars, fabrics.glow),
    ]
    return [
        *moved(hat, (0.7, 0, 13.8), pitch=0.1),
        (scarf(5.5), fabrics.accent),
        *long_hair((0.3, 0.29, 0.28), 55, top=15),
    ]
