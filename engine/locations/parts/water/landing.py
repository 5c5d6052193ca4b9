"""The landing stage that the lead stands on, and the boats that are moored by it."""

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.easing import lerp
from songstage.engine.locations.parts.land.arrays import draws, polar
from songstage.engine.locations.parts.land.layout import Layout
from songstage.engine.locations.parts.water import boats
from songstage.engine.locations.place import Part
from songstage.engine.locations.site import Site
from songstage.engine.modelling import materials, shapes
from songstage.engine.modelling.mesh import Mesh, joined
from songstage.engine.modelling.prop import Prop
from songstage.engine.rng import Rng
from songstage.engine.transforms import Matrices, placed, vectors

DECK = 0.45  # metres above the water
TIMBER = materials.wood((1, 1, 1)).but(roughness=0.6)
WEATHERED = (0.16, 0.105, 0.07)
PAINTS = (0.42, 0.05, 0.03), (0.05, 0.17, 0.3), (0.55, 0.33, 0.06), (0.6, 0.58, 0.52), (0.05, 0.22, 0.16)


def stage(lake: Layout, landfall: tuple[float, float] | None) -> list[Part]:
    """The lead's platform, and a jetty from it to `landfall`, if it has one."""
    x = np.linspace(-2.2, 2.2, 23)
    square, octagon, disc = (
        np.full(len(x), 4.6),
        np.minimum(4.8, 6.6 - 2 * np.abs(x)),
        2 * np.sqrt(7.6 - x**2),
    )
    widths = lake.rng.pick("stage", (square, disc)) if landfall else octagon
    props = shapes.cylinder(0.08, DECK - 0.06, 8).placed(
        vectors(np.array([[-2.15], [0], [2.15]]), [-0.75, 0.75], 0)
    )
    decks = _staging(lake.rng, widths, 7).placed((-2.2, 0, 0)) + props.tinted(0.4)
    parts: list[Part] = [Prop(decks, TIMBER.but(roughness=0.42), tint=WEATHERED)]
    if landfall:
        end = lake.at(*landfall)[:2]
        jetty = _staging(lake.rng.fork("jetty"), np.full(int(5 * (np.hypot(*end) - 2.4)), 1.4))
        bearing = np.arctan2(end[1], end[0])
        stores = boats.barrel().placed(lake.at([-1.5, -0.85], [-1.7, -1.95], DECK), scale=(0.9, 0.65))
        coil = boats.rope_coil().placed(lake.at(1.5, 1.7, DECK)).tinted((0.5, 0.4, 0.25))
        parts += [
            Prop(jetty, TIMBER, placed(polar(bearing, 2.4, -0.03), heading=bearing), WEATHERED),
            Prop(stores + coil, TIMBER),
        ]
    return parts


def moored(lake: Layout, x: ArrayLike, y: ArrayLike) -> Matrices:
    """Roughly broadside to the cameras."""
    at = lake.at(np.asarray(x), y) * (1, 1, 0)
    return placed(at, heading=np.sign(at[:, 1]) * draws(lake.rng, f"moored {len(at)}", len(at), 0.7, 1.2))


def rowing_boats(site: Site, lake: Layout, x: ArrayLike, y: ArrayLike) -> list[Prop]:
    paint, sheer = lake.rng.pick("paint", PAINTS), lerp(0.3, 0.9, site.identity.personality.angular)
    return [Prop(boats.rowing_boat(paint, sheer), TIMBER, moored(lake, x, y) @ placed((0.9, 0, 0)))]


def _staging(rng: Rng, widths: ArrayLike, every: int = 9) -> Mesh:
    """Planks of these `widths`, laid from the origin along x, on piles at `every` so many planks."""
    widths = np.asarray(widths)
    count = len(widths)
    x = 0.2 * np.arange(count)
    plank = shapes.box((1, 0.185, 0.05))
    plank = plank.mapped(plank.points[:, 1::-1] * (1, 3))
    at = vectors(x, draws(rng, "shift", count, -0.04, 0.04), DECK - 0.05 - draws(rng, "sag", count, 0, 0.008))
    planks = plank.placed(
        at, heading=np.pi / 2 + draws(rng, "skew", count, -0.004, 0.004), stretch=vectors(widths, 1, 1)
    )
    each = len(plank.vertices)
    planks = planks.mapped(planks.vertices["uv"] + x.repeat(each)[:, None] * 7.3)
    planks = planks.tinted(draws(rng, "tone", count, 0.6, 1.25).repeat(each)[:, None])
    chosen = np.linspace(0, count - 1, count // every + 1).astype(int)
    edges = vectors(x[chosen], (widths[chosen] / 2 - 0.08) * np.array([[-1], [1]]), 0)
    pile = shapes.lathe([(0.095, -0.1), (0.09, 0.15), (0.085, 0.66), (0.07, 0.69), (0, 0.69)], 9)
    pile = pile.tinted(0.25 + 0.8 * pile.points[:, 2:].clip(0))
    lean = draws(rng, "lean", 2 * len(chosen), -0.06, 0.06).reshape(2, -1)
    piles = pile.placed(edges, pitch=lean, bank=lean[::-1], stretch=vectors(1, 1, 1.05 + 3 * lean))
    return joined([planks, piles, shapes.tube(edges + vectors(0, 0, DECK - 0.14), 0.085, 4).tinted(0.5)])
