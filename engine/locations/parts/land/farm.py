"""What people build on open land: fences, a windmill, bales, a swing and a log cabin."""

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.easing import TAU
from songstage.engine.locations.parts.land.arrays import Points, draws, polar
from songstage.engine.locations.parts.land.layout import Layout
from songstage.engine.locations.parts.land.open_air import FLAME, snow
from songstage.engine.locations.parts.land.weathering import SNOW
from songstage.engine.modelling import materials, shapes
from songstage.engine.modelling.mesh import Mesh, joined
from songstage.engine.modelling.noise import smooth_noise
from songstage.engine.modelling.prop import Prop
from songstage.engine.rng import Rng
from songstage.engine.transforms import Matrices, placed, vectors

CHIMNEY = (0.5, 1.3, 6.0)  # its top, in the cabin
TIMBER = (0.13, 0.085, 0.05)


def poles(rng: Rng, feet: Points, tops: Points, radius: float) -> Mesh:
    """Rough, slightly bent, and closed at the top."""
    along = np.array([-0.1, 0.35, 0.7, 1, 1.005])[:, None]
    bends = draws(rng, "bends", (len(feet), 5, 3), -0.5, 0.5) * radius * np.array([[0], [1], [1], [0], [0]])
    return shapes.tube(
        feet[:, None] + (tops - feet)[:, None] * along + bends, radius * np.array([1.15, 1, 0.95, 0.85, 0]), 6
    )


def fence(land: Layout, corners: ArrayLike, posts: int) -> Mesh:
    """Split rails along a curve through `corners` (n, 2), with a gap wherever it would hide the lead."""
    feet = land.under(shapes.curve(corners, posts))
    tops = feet + draws(land.rng, "posts", feet.shape, (-0.1, -0.1, 1.15), (0.1, 0.1, 1.4))
    clear = land.headroom(feet, 0.9) > 1.3
    spanned = clear[:-1] & clear[1:]
    rails = [
        feet + (tops - feet) * (share + draws(land.rng, f"rail {share}", (posts, 1), -0.05, 0.05))
        for share in (0.45, 0.8)
    ]
    return joined(
        [
            poles(land.rng, feet[clear], tops[clear], 0.07),
            *(poles(land.rng, it[:-1][spanned], it[1:][spanned], 0.045) for it in rails),
        ]
    )


def windmill(pose: Matrices) -> list[Prop]:
    """A tower mill that faces x, without its sails."""
    tower = shapes.lathe([(2.7, -2), (2.55, 0.5), (2.0, 4), (1.6, 7.6), (1.75, 7.7), (1.75, 7.9)], 28)
    cap = shapes.lathe(
        [(0, 7.85), (2.0, 7.85), (1.85, 8.5), (1.3, 9.4), (0.4, 10.1), (0.08, 10.4), (0, 11.2)], 20
    )
    ring = polar(TAU * np.arange(20) / 20, 1)
    gallery = [
        shapes.cylinder(3.3, 0.12, 20).placed((0, 0, 2.9)),
        shapes.torus(3.25, 0.045, 20, 4).placed(vectors(0, 0, [3.45, 3.9])),
        shapes.tube(np.stack([3.25 * ring + (0, 0, 2.9), 3.25 * ring + (0, 0, 3.9)], 1), 0.04, 4),
        shapes.tube(np.stack([2.3 * ring + (0, 0, 1.6), 3.2 * ring + (0, 0, 2.9)], 1), 0.05, 4),
        shapes.cylinder(0.22, 1.6, 8).placed((2.9, 0, 8.5), pitch=np.pi / 2),
    ]
    bearing, z, out = np.array(
        [
            (0.1, 1.0, 2.45),
            (0.7, 4.3, 1.93),
            (-0.6, 4.3, 1.93),
            (0.05, 6.1, 1.73),
            (1.2, 1.1, 2.42),
            (-1.1, 1.1, 2.42),
        ]
    ).T
    windows = placed(polar(bearing, out, z), heading=bearing, pitch=0.12, scale=0.75)
    return [
        Prop(tower, materials.masonry((0.6, 0.46, 0.33), 0.3), pose),
        Prop(joined([cap, *gallery]), materials.planks((0.08, 0.05, 0.035)).but(roughness=0.8), pose),
        *_windows(pose @ windows),
    ]


def sails(count: int) -> tuple[Mesh, Mesh]:
    """The lattice and the canvas of sails about the x axis."""
    bars = shapes.box((0.05, 1.5, 0.06)).placed(vectors(0, 0.55, np.linspace(1.2, 6.2, 11)))
    spars = shapes.box((0.16, 0.16, 6.4)) + shapes.box((0.05, 0.06, 5)).placed(vectors(0, [0.65, 1.28], 1.2))
    across, along = np.linspace(0, 1, 4), np.linspace(0, 1, 6)[:, None]
    canvas = shapes.surface(
        vectors(
            -0.06 - 0.2 * np.sin(np.pi * across) * np.sin(np.pi * along),
            0.1 + 1.15 * across,
            1.5 + 4.6 * along,
        )
    )
    turns = TAU * np.arange(count) / count
    return (bars + spars).placed(bank=turns), canvas.placed(bank=turns)


def bale() -> Mesh:
    """A round bale on its side."""
    rings = np.linspace(0, 0.62, 9)
    end = np.column_stack([rings, 0.6 + 0.012 * (-1) ** np.arange(9)])
    outline = np.concatenate(
        [end * (1, -1), [(0.72, -0.56), (0.76, -0.4), (0.76, 0.4), (0.72, 0.56)], end[::-1]]
    )
    return shapes.lathe(outline, 20).placed((0, 0, 0.7), bank=np.pi / 2)


def swing(drop: float) -> Mesh:
    """Hanging from the origin, with its seat along y."""
    ropes = shapes.tube(vectors(0, np.array([[-0.3], [0.3]]), [0.1, -drop]), 0.014, 4)
    return ropes + shapes.box((0.24, 0.76, 0.05), 0.01).placed((0, 0, -drop))


def cabin(rng: Rng, pose: Matrices) -> list[Prop]:
    """Of logs, under thick snow, with its gable toward x."""
    half, deep, eaves, slope = rng.uniform("width", 2.4, 3.0), 3.0, 2.6, rng.uniform("roof", 0.65, 1.1)
    sides, z = np.array([-1, 1])[:, None, None], np.arange(-0.5, eaves + slope * half - 0.4, 0.27)[:, None]
    ends, bore = np.array([-1, -1, 1, 1]), 0.15 * np.array([0, 1, 1, 0])
    ends = ends * np.array([1.002, 1, 1, 1.002])
    width = np.minimum(half + 0.4, half - (z - eaves) / slope) + draws(rng, "logs", z.shape, -0.08, 0.04)
    logs = shapes.tube(vectors(deep * sides, width * ends, z), bore, 8) + shapes.tube(
        vectors((deep + 0.4) * ends, half * sides, z[z < eaves - 0.2][:, None] + 0.13), bore, 8
    )
    y = (half + 0.8) * np.array([-1, 0, 1])
    rafters = np.column_stack([y, eaves + slope * (half - np.abs(y))])
    roof = shapes.slab([np.concatenate([rafters, rafters[::-1] + np.array([0, 0.22])])], 2 * deep + 1.6)
    u, v = (
        np.sin(np.linspace(-np.pi / 2, np.pi / 2, 21)),
        np.sin(np.linspace(-np.pi / 2, np.pi / 2, 21))[:, None],
    )
    cover = vectors(
        (deep + 0.9) * u, (half + 0.9) * v, eaves + 0.2 + slope * (half - np.hypot((half + 0.9) * v, 0.1))
    )
    cover[..., 2] += ((1 - u**8) * (1 - v**8)) ** 0.4 * (0.5 + 0.1 * smooth_noise(rng, cover, 1.2))
    drips = np.linspace(-1, 1, 40) * (half + 0.75)
    icicles = shapes.lathe([(0, -1), (0.03, 0)], 4).placed(
        vectors(deep + 0.78, drips, eaves + slope * (half - np.abs(drips)) + 0.03),
        stretch=vectors(1, 1, 0.1 + 0.6 * draws(rng, "icicles", 40) ** 3),
    )
    chimney = shapes.box((0.8, 0.8, CHIMNEY[2]), 0.04).placed((*CHIMNEY[:2], 0))
    at = [
        (deep + 0.14, -1.5, 0.9),
        (deep + 0.14, 1.5, 0.9),
        (deep + 0.14, 0, 2.7),
        *((x, it * (half + 0.14), 0.9) for it in (1, -1) for x in (-1.3, 1.3)),
    ]
    windows = placed(
        at, heading=np.pi / 2 * np.array([0, 0, 0, 1, 1, -1, -1]), scale=[1, 1, 0.75, 1, 1, 1, 1]
    )
    return [
        Prop(logs + roof, materials.wood((0.2, 0.1, 0.05)).but(roughness=0.8), pose),
        Prop(
            shapes.box((0.12, 1, 2), 0.02).placed((deep + 0.14, 0, 0)),
            materials.planks((0.3, 0.04, 0.03)),
            pose,
        ),
        Prop((shapes.surface(cover) + icicles).tinted(SNOW), snow(), pose),
        Prop(chimney, materials.masonry((0.25, 0.23, 0.22), 0.2), pose),
        *_windows(pose @ windows),
    ]


def _windows(poses: Matrices) -> list[Prop]:
    """Lit, a metre high, and facing x."""
    frame = shapes.box((0.14, 0.06, 1)).placed(vectors(0.03, [-0.42, 0, 0.42], 0)) + shapes.box(
        (0.14, 0.96, 0.06)
    ).placed(vectors(0.03, 0, [-0.03, 0.5, 0.97]))
    pane = shapes.card(0.84, 1).placed((0.05, 0, 0))
    return [
        Prop(frame, materials.wood(TIMBER), poses),
        Prop(pane.tinted(1.2 - 0.7 * pane.points[:, 2:]), materials.glowing(FLAME, 2), poses),
    ]
