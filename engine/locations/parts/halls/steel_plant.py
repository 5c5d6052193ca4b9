"""The plant of a steelworks: ladles, furnaces, channels and hammers, and the melt in them."""

from functools import cache

import numpy as np

from songstage.engine.easing import TAU, lerp, smoothstep
from songstage.engine.locations.parts.halls import ironwork
from songstage.engine.locations.parts.halls.hall import end_walls, key_side
from songstage.engine.locations.parts.halls.ironwork import iron, pipe, riveted
from songstage.engine.locations.parts.halls.shed import END
from songstage.engine.locations.parts.halls.tracery import moulding
from songstage.engine.locations.parts.lines import SIDES, rods
from songstage.engine.locations.parts.outlines import circle, opening, rectangle
from songstage.engine.locations.site import Site
from songstage.engine.modelling import materials, shapes
from songstage.engine.modelling.material import Material, Texture
from songstage.engine.modelling.materials import U, V, noise
from songstage.engine.modelling.mesh import Mesh, joined
from songstage.engine.modelling.noise import gap_between_cells
from songstage.engine.modelling.prop import Prop
from songstage.engine.transforms import vectors

LIP = np.array([0.0, 1.75, 1.5])  # of a ladle, from its pivot
CHANNEL = 3.15  # the distance of each from the x axis


def ladle() -> Mesh:
    """About its pivot, with its spout toward y."""
    pot = shapes.lathe(
        [
            (0, -1.9),
            (0.9, -1.85),
            (1.25, -1.55),
            (1.38, -1),
            (1.62, 1.3),
            (1.78, 1.35),
            (1.78, 1.55),
            (1.5, 1.55),
        ],
        36,
    )
    hoops = joined(
        shapes.lathe([(r - 0.1, z), (r + 0.1, z), (r + 0.1, z + 0.22), (r - 0.1, z + 0.22)], 36)
        for r, z in ((1.45, -0.6), (1.55, 0.4))
    )
    ribs = shapes.box((0.2, 0.08, 0.9)).placed((1.5, 0, -0.45)).placed(heading=TAU * np.arange(14) / 14)
    return pot + hoops + ribs + shapes.cylinder(0.3, 3.9, 12).placed((1.95, 0, 0), pitch=TAU / 4)


def yoke() -> Mesh:
    hook = shapes.slab(
        [[*(circle(0.55, 12)[6:]), (0.55, 0), (0.2, 1.2), (0.2, 3.2), (-0.2, 3.2), (-0.2, 1.2)]], 0.16
    )
    ropes = rods(vectors([[-0.6], [0.6]], 0.15 * SIDES, 3.3), vectors([[-0.6], [0.6]], 0.5 * SIDES, 6), 0.035)
    return hook.placed(vectors(1.85 * SIDES, 0, 0)) + shapes.box((4, 0.5, 0.5)).placed((0, 0, 2.9)) + ropes


def streams(lips: np.ndarray, toward: np.ndarray) -> tuple[Mesh, np.ndarray]:
    """The melt that falls from each lip, and where it lands."""
    share = np.linspace(0, 1, 14)
    paths = lips[:, None] + vectors(
        0,
        toward[:, None] * (0.75 * share - 0.25),
        0.15 - (lips[:, 2:] - 0.3) * (0.15 * share + 0.85 * share**2),
    )
    mesh = shapes.tube(paths, 0.1 + 0.2 * (1 - share) ** 2 + 0.2 * share**20, 8)
    return mesh.swaying(0.03), paths[:, -1]


def channels(molten: Material) -> list[Prop]:
    """A basin under the ladle, and a channel from it down each side."""
    corners = [
        (-7.4, 1.2),
        (-6.2, 2.3),
        (-4.6, CHANNEL - 0.1),
        (-2, CHANNEL),
        (2, CHANNEL),
        (7, CHANNEL),
        (END, CHANNEL),
    ]
    x, y = shapes.curve(corners, 20).T[..., None]
    run = shapes.surface(vectors(x, y + 0.42 * -SIDES, 0.03)).placed(stretch=vectors(1, SIDES, 1))
    kerbs = shapes.tube(vectors(x.T, y.T + 0.5 * SIDES[:, None], 0), 0.085, 6).placed(
        stretch=vectors(1, SIDES, 1)
    )
    basin = shapes.lathe([(2.25, 0), (2.25, 0.3), (2.1, 0.42), (1.9, 0.42), (1.85, 0.2)], 32).placed(
        (-7.6, 0, 0)
    )
    pool = shapes.lathe([(1.9, 0.36), (0, 0.5)], 24).placed((-7.6, 0, 0))
    grate = shapes.box((0.07, 1.15, 0.08)).placed(
        vectors(np.add.outer([-1.5, 3.5, 8.5], 0.17 * np.arange(7))[..., None], CHANNEL * SIDES, 0.04)
    )
    stripes = shapes.plane(13, 0.22).placed(vectors(3.5, (CHANNEL - 0.85) * SIDES, 0.004))
    return [
        Prop(run + pool.mapped(pool.points[:, :2]), molten, casts_shadow=False),
        Prop(kerbs + basin + grate, iron((0.05, 0.045, 0.045))),
        Prop(stripes, ironwork.striped().but(roughness=0.3), reflected=False, casts_shadow=False),
    ]


def furnaces(site: Site, molten: Material) -> list[Prop]:
    """A row of barred mouths at each end, and a stove with its ducts behind the ladle."""
    count, side = site.rng.pick("mouths", (1, 3, 5)), key_side(site)
    half = min(3.6 / count, 2.6)
    mouths = [
        opening(half, 0.5, min(2.6, 4.1 - half), 0) + np.array([y, 0])
        for y in 2.7 * half * (np.arange(count) - count // 2)
    ]
    front = joined(
        [shapes.slab([rectangle(5.4, 0, 4.6), *mouths], 0.6), *(moulding(it, 0.14, 0.3) for it in mouths)]
    )
    grille = shapes.box((0.08, 0.09, 4)).placed(vectors(0, np.linspace(-5, 5, 15), 0)) + shapes.box(
        (0.1, 10, 0.12)
    ).placed(vectors(0, 0, [1.3, 2.6]))
    fire = shapes.card(10.4, 4.2).placed((-0.4, 0, 0))
    fire = fire.mapped(fire.points[:, 1:]).tinted(
        lerp(np.array([1.1, 1.3, 1]), np.array([0.08, 0.02, 0]), fire.points[:, 2:] / 4.2)
    )
    ends = end_walls(12)
    stove = shapes.lathe([(2.3, 4.6), (2.3, 8), (2.1, 9), (1.4, 10), (0.8, 10.4), (0.8, 14)], 24).placed(
        (-1.4, -2.4 * side, 0)
    )
    ducts = joined(
        pipe([(0.2, y, 4.4), (0.2, y, z), (0.2, -8 * side, z)], 0.36)
        for y, z in ((0.6 * side, 7.4), (-0.6 * side, 6.4))
    )
    return [
        Prop(front, materials.masonry((0.045, 0.03, 0.026), 0.25), ends),
        Prop(grille + ironwork.catwalk(11).placed((0.8, 0, 4.7)), iron((0.04, 0.04, 0.04)), ends),
        Prop(
            fire,
            molten.but(texture=threads(), size=(3, 5), flow=(0, -0.15), glow=6.5),
            ends,
            casts_shadow=False,
        ),
        Prop(stove + ducts, riveted(), ends, reflected=False),
    ]


def hammer_frame() -> Mesh:
    """An arch over an anvil, which carries a steam cylinder."""
    leg = np.array(
        [(1.35, 0), (1.25, 1.2), (0.9, 2.6), (0.7, 3.5), (-0.7, 3.5), (-0.9, 2.6), (-1.25, 1.2), (-1.35, 0)]
    )
    frame = shapes.slab([[*leg, *opening(0.72, 0, 2.1, 0.2, 4)[::-1]]], 0.6)
    cylinder = shapes.lathe(
        [(0.62, 3.5), (0.62, 3.65), (0.46, 3.7), (0.46, 4.7), (0.58, 4.75), (0.58, 4.9), (0, 5.1)], 16
    )
    anvil = shapes.lathe([(0.75, 0), (0.7, 0.3), (0.42, 0.6), (0.55, 0.96), (0, 0.96)], 8)
    return frame + cylinder + anvil + pipe([(0, 0, 4.3), (-1, 0, 4.3), (-1, 0, 13)], 0.13, 6)


@cache
def crust() -> Texture:
    """Dark rafts, with brighter melt between them."""
    gaps = gap_between_cells(U + 0.02 * noise("mottle"), V + 0.02 * noise("relief", 3, 1.9), 7)
    heat = np.clip(smoothstep(0.3, 0, gaps) * 0.6 + 0.4 + 0.25 * noise("patches", 2, 2.5), 0.05, 1.2)
    return Texture.of(heat[..., None] ** np.array([2, 3.2, 4]))


@cache
def threads() -> Texture:
    heat = np.clip(0.85 + 0.2 * noise("flames", 4, 1.8, stretch=3), 0.2, 1.3)
    return Texture.of(heat[..., None] ** np.array([1.5, 2.5, 3]))
