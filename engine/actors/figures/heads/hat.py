"""A fedora, a top hat, a cowboy hat or a boater, over a half mask or a metal face."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.actors.figures.costume import Costume, Fabrics, Wardrobe
from songstage.engine.actors.figures.heads.brims import AROUND, band, brim, oval
from songstage.engine.actors.figures.heads.face import FACE, LASHES, face, made_up
from songstage.engine.actors.figures.heads.feathers import plumage, vanes
from songstage.engine.actors.figures.heads.hair import combed
from songstage.engine.actors.figures.heads.paint import scroll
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
    moved,
    pointed,
    ribbons,
    worn,
)
from songstage.engine.actors.figures.skeleton import Build
from songstage.engine.easing import lerp, smoothstep
from songstage.engine.modelling import shapes
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.transforms import vectors


def head(wardrobe: Wardrobe, build: Build, fabrics: Fabrics, hats: Sequence[str] = ()) -> Costume:
    """An outfit may name the `hats` that suit it."""
    rng = wardrobe.rng.fork("hat")
    hat = HATS[rng.pick("hat", hats or list(HATS))](fabrics)
    mask = rng.pick("mask", (_metal_face, _half_mask, _half_mask))(fabrics)
    tilted = moved(hat, (0.7, 0, 14.6), pitch=rng.uniform("pitch", -0.02, 0.1), bank=0.1 * rng.sign("tilt"))
    return worn(
        [
            *mask,
            *tilted,
            combed(INK, 0.1),
        ],
        build,
    )


def _metal_face(fabrics: Fabrics) -> Pieces:
    lashes = FACE.line(FACE.seen(LASHES), 0.17 * pointed(24, 0.6), 0.05)
    return [(face(), fabrics.metal), (both(lashes), fabrics.glow)]


def _half_mask(fabrics: Fabrics) -> Pieces:
    accent = colour_of(fabrics.accent)
    # Two sheets, that part round the eye.
    top = [(0, 11), (0.9, 11.4), (1.7, 12), (3.4, 12.7), (5.2, 12.8), (6.2, 13.1), (6.9, 13.6)]
    over = [(0, 8.2), (0.9, 8.2), (1.6, 8.2), (3.2, 9.4), (5, 9.4), (5.9, 9), (7.2, 9.6)]
    under = [(0, 8.2), (0.9, 8.2), (1.6, 8.2), (3.2, 7.1), (5, 7.6), (5.9, 9), (7.2, 9.6)]
    bottom = [(0, 5.6), (0.9, 5.9), (1.9, 5.5), (3.6, 4.7), (5.5, 5.1), (6.7, 6.6), (7.2, 9)]
    edges = shapes.curve([bottom, under, over, top], 31)
    sheets = lerp(edges[::2, None], edges[1::2, None], np.linspace(0, 1, 5)[:, None, None])
    mask = shapes.surface(FACE.on(FACE.seen(sheets), 0.25))
    trim = FACE.line(FACE.seen(edges[[0, 3]]), 0.15, 0.27, 31) + FACE.line(
        FACE.seen(edges[1:3, 10:26]), 0.13, 0.27, 16
    )
    curls = [
        scroll((2.2, 10.7), 1.5, -2.4, -1.4),
        scroll((5.3, 11.2), 1.5, -2.2, 1.4),
        scroll((4.6, 6.2), 1.3, 3, 1.3),
    ]
    trim += FACE.line(FACE.seen(curls), 0.09 * pointed(28, 0.5, 0.4), 0.27, 28)
    return [
        made_up(IVORY, lerp(0.4 * IVORY, 0.4 * accent, 0.5), 0.6 * IVORY).over(face()),
        (both(mask).tinted(0.6), fabrics.accent),
        (both(trim) + gem(FACE.at(0, 10, 0.3), 0.55), fabrics.metal),
    ]


def _crown(outline: ArrayLike, dent: float = 0.0) -> Mesh:
    """From an outline of (radius, z). A `dent` creases the top and pinches the front."""
    radius, z = shapes.curve(outline, 16).T[..., None]
    x, y, z = np.moveaxis(oval(radius, z), -1, 0)
    high = smoothstep(0.35, 1, z / z.max())
    pinch = 0.11 * dent * np.exp(-(((x - 6) / 4.5) ** 2)) * smoothstep(0.25, 0.75, z / z.max())
    crease = 0.8 * dent * high * np.exp(-((y / 3.6) ** 2) - (x / 8) ** 4)
    return shapes.surface(vectors(x, y * (1 - pinch), z - crease + 0.03 * dent * high * x))


def _plume(fabrics: Fabrics, length: float) -> Pieces:
    share = np.array([1, 0.75, 0.55])[:, None, None]
    paths = shapes.curve([(0, 0, 0), (-0.2, 0.06, 0.45), (-0.62, 0.16, 0.85)], 8) * length * share
    paths = (
        paths + vectors((1 - share[..., 0]) * 1.2 * paths[..., 2], 8.9 + (1 - share[..., 0]), 1) + 2 * FORWARD
    )
    accent = colour_of(fabrics.accent)
    return [
        (vanes(paths, 0.11 * length, LEFT + 0.6 * FORWARD, 0.3 * accent, accent), plumage()),
        (gem((2.4, 8.9, 1.8), 1.2, heading=1.3), fabrics.metal),
    ]


def _fedora(fabrics: Fabrics) -> Pieces:
    crown = _crown([(8.4, 0), (8.1, 4.5), (7.4, 9), (6, 11.4), (3, 11.8), (0, 11.8)], 3)
    return [
        (crown, fabrics.main),
        *brim(7.6, 0.8 - 2 * np.cos(AROUND), fabrics.main, fabrics.main),
        (band(8.4, 3.3, 0.25), fabrics.accent),
        *_plume(fabrics, 14),
    ]


def _top_hat(fabrics: Fabrics) -> Pieces:
    crown = _crown([(8.4, 0), (8, 7), (8.5, 15), (9.4, 20), (9.1, 20.7), (5, 21), (0, 21)])
    return [
        (crown, fabrics.main),
        *brim(5.6, 4 * np.sin(AROUND) ** 2 - 0.8, fabrics.main, fabrics.metal),
        (band(8.4, 4.5, 0.3), fabrics.accent),
        *_plume(fabrics, 30),
    ]


def _cowboy_hat(fabrics: Fabrics) -> Pieces:
    crown = _crown([(8.4, 0), (8, 5), (7.3, 10.5), (5.8, 13.4), (3, 13.8), (0, 13.8)], 3.8)
    studs = beads(oval(8.7, 1)[:-1:2], 0.42, 6)
    return [
        (crown, fabrics.main),
        *brim(12, 9 * np.abs(np.sin(AROUND)) ** 2.5 - 2, fabrics.main, fabrics.accent),
        (band(8.4, 2, 0.1), fabrics.accent),
        (studs + gem((10.5, 0, 1.6), 1.2), fabrics.metal),
    ]


def _boater(fabrics: Fabrics) -> Pieces:
    crown = _crown([(8.4, 0), (8.4, 4), (8.4, 7.2), (8.1, 7.8), (5, 8.1), (0, 8.2)])
    hat = [
        (crown, fabrics.second),
        *brim(8, 0, fabrics.second, fabrics.main),
        (band(8.4, 3.8), fabrics.accent),
    ]
    return [*hat, *ribbons((-9, 0, -0.5), 32, fabrics.accent)]


HATS = {"fedora": _fedora, "top hat": _top_hat, "cowboy hat": _cowboy_hat, "boater": _boater}
