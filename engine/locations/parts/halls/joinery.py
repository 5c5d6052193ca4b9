"""The carpentry and furniture of a timber temple."""

from functools import cache

import numpy as np

from songstage.engine.easing import TAU, lerp, smoothstep
from songstage.engine.locations.parts.lines import SIDES
from songstage.engine.modelling import shapes
from songstage.engine.modelling.material import Texture
from songstage.engine.modelling.materials import U, V, noise
from songstage.engine.modelling.mesh import Mesh, joined
from songstage.engine.transforms import vectors

END, WIDE, CEILING = 11.5, 7.4, 8.2  # half the hall's length, half its width, and its height


def bracketed_post() -> Mesh:
    """A post on a round foot, with three tiers of brackets."""
    post = shapes.lathe([(0.46, 0), (0.48, 0.1), (0.31, 0.24), (0.32, 2), (0.27, 5.8)], 20)
    arm = shapes.slab([[(-0.3, 0), (0.3, 0), (0.46, 0.1), (0.5, 0.26), (-0.5, 0.26), (-0.46, 0.1)]], 0.22)
    tier = np.arange(3)[:, None]
    return post + arm.placed(
        vectors(0, 0, 5.0 + 0.3 * tier), heading=[0, TAU / 4], stretch=vectors(1, 1.2 + 0.7 * tier, 1)
    )


def cuffs() -> Mesh:
    return shapes.lathe([(0.33, 0), (0.335, 0.16)], 20).placed(vectors(0, 0, [0.26, 0.5, 4.6]))


def roof_frame(along: np.ndarray, half: float) -> Mesh:
    ties = shapes.box((0.3, 2 * WIDE, 0.42), 0.03).placed(vectors(along[:, None], 0, [5.85, 7.1]))
    plates = shapes.box((2 * END, 0.26, 0.34)).placed(vectors(0, half * SIDES[:, None], [4.3, 5.9]))
    struts = shapes.box((0.24, 0.24, 0.9)).placed(
        vectors(along[:, None], half * np.array([-1, -0.4, 0.4, 1]), 6.25)
    )
    rafters = shapes.box((2 * END, 0.12, 0.16)).placed(vectors(0, np.linspace(-WIDE, WIDE, 24), 7.55))
    return ties + plates + struts + rafters


def fretwork(radius: float) -> Mesh:
    """A lattice border inside the gate."""
    rings = joined(shapes.torus(radius * it, 0.03, 48, 4) for it in (0.86, 0.93)).placed(pitch=TAU / 4)
    inner, outer = (
        shapes.tube(vectors(0, 0, radius * np.array(it)), 0.028, 4) for it in ((0.86, 0.93), (0.93, 1))
    )
    turn = TAU * np.arange(28) / 28
    return (rings + inner.placed(bank=turn) + outer.placed(bank=turn + TAU / 56)).placed((0, 0, radius + 0.6))


def frieze() -> Mesh:
    """A lattice over a veranda, and its rail."""
    y = np.linspace(-WIDE, WIDE, 41)
    uprights = shapes.box((0.06, 0.06, 0.9)).placed(vectors(0, y, 5.3)) + shapes.box((0.1, 0.1, 1)).placed(
        vectors(0, y[::4], 0.5)
    )
    return uprights + shapes.box((0.1, 2 * WIDE, 0.08)).placed(vectors(0, 0, [1.0, 1.35, 5.25, 5.6]))


def screen_frame() -> Mesh:
    stiles = shapes.box((0.14, 0.14, 4.3)).placed(vectors(0, [0, 1.15], 0))
    return stiles + shapes.box((0.1, 2.3, 0.7)) + shapes.box((0.16, 2.3, 0.2)).placed((0, 0, 3.3))


def paper_lantern(tall: float) -> tuple[Mesh, Mesh]:
    """A paper shade of radius 1, brightest round its flame, and its caps, cord and tassel."""
    up = np.linspace(-1.2, 1.2, 7)
    shade = shapes.lathe(np.column_stack([np.cos(up) ** 0.75, tall * np.sin(up)]), 14)
    shade = shade.tinted(lerp(1.3, np.array([0.4, 0.2, 0.15]), np.abs(shade.points[:, 2:] / tall) ** 1.5))
    caps = shapes.cylinder(0.48, 0.16, 6).placed(vectors(0, 0, 0.97 * tall * SIDES - 0.08))
    cord = shapes.tube(
        vectors(0, 0, [-tall - 1.2, -tall - 0.45, -tall - 0.4, 14]), np.array([0.1, 0.07, 0.025, 0.025]), 3
    )
    return shade, caps + cord


def stone_lantern() -> Mesh:
    foot = shapes.lathe(
        [(0.36, 0), (0.36, 0.12), (0.14, 0.26), (0.12, 0.8), (0.32, 0.96), (0.32, 1.05), (0, 1.05)], 6
    )
    roof = [(0, 1.35), (0.48, 1.35), (0.5, 1.42), (0.26, 1.5), (0.07, 1.68), (0.1, 1.76), (0, 1.92)]
    return (
        foot
        + shapes.lathe(roof, 6)
        + shapes.box((0.06, 0.06, 0.3)).placed(shapes.arc(0.2, 0, TAU, 6)[1:] + vectors(0, 0, 1.05))
    )


def drum() -> Mesh:
    """A barrel along x, on crossed legs."""
    x = np.linspace(-0.5, 0.5, 7)
    barrel = shapes.lathe([(0, -0.5), *zip(0.68 - 0.5 * x**2, x, strict=True), (0, 0.5)], 24).placed(
        pitch=TAU / 4
    )
    legs = shapes.box((0.1, 0.1, 1.5)).placed(
        vectors(0.3 * SIDES[:, None], 0.5 * SIDES, -1.47), bank=0.85 * SIDES
    )
    return barrel + legs


@cache
def lantern_ribs() -> Texture:
    return Texture.of(0.9 + 0.14 * np.sin(5 * TAU * V) + 0.04 * noise("mottle"))


@cache
def paper_screen() -> Texture:
    bars = np.minimum(np.abs(8 * U % 1 - 0.5), np.abs(10 * V % 1 - 0.5) * 1.4)
    return Texture.of(smoothstep(0.03, 0.09, bars) * (1.3 - 0.9 * V + 0.06 * noise("mottle")))
