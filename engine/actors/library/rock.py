"""Rocks: a set of stones that scenes scatter one by one. One holds crystals in the song's profile."""

from dataclasses import replace
from typing import Any

import numpy as np
from manifold3d import Manifold
from numpy.typing import NDArray

from songstage.engine.actors.body import BODY, GLOW, TRIM
from songstage.engine.actors.body_plan import BodyPlan, Pieces, laid_out
from songstage.engine.actors.mesh.solids import gathered, painted, raised, resized, union
from songstage.engine.actors.shapes import Shapes
from songstage.engine.easing import GOLDEN_ANGLE, TAU, lerp
from songstage.engine.spec import Triple
from songstage.engine.transforms import vectors


def _on_sphere(angle: Any, up: Any) -> NDArray[np.float64]:
    return vectors(np.sqrt(1 - up**2) * np.cos(angle), np.sqrt(1 - up**2) * np.sin(angle), up)


def _stone(shop: Shapes, name: str, size: Triple, count: int = 22) -> Manifold:
    """The convex hull of a jittered Fibonacci lattice on an ellipsoid, the same at every level of detail."""
    rng, index = shop.rng.fork(name), np.arange(count)
    up = 1 - 2 * (index + lerp(0.2, 0.8, rng.field("up", index))) / count
    angle = GOLDEN_ANGLE * index + 0.7 * rng.field("round", index)
    points = _on_sphere(angle, up) * size * lerp(0.78, 1.0, rng.field("out", index))[:, None]
    return painted(Manifold.hull_points(points), BODY)


def _crag(shop: Shapes, name: str, size: Triple) -> Manifold:
    """One big stone, with smaller ones grown into it and, close up, chips knocked out."""
    rng = shop.rng.fork(name)

    def lump(index: int, girth: float, out: float) -> Manifold:
        angle = GOLDEN_ANGLE * index + rng.uniform("lumps", 0, TAU)
        place = out * np.multiply(size, _on_sphere(angle, rng.uniform(f"lump {index}", -0.7, 0.7)))
        return resized(_stone(shop, f"{name} {index}", size, 11), girth).translate(place)

    lumps = [lump(index, 0.68 - 0.07 * index, 0.5 + 0.04 * index) for index in range(4)]
    mass = [_stone(shop, name, size), *lumps]
    if shop.level:
        return gathered(mass if shop.level == 1 else mass[:3])
    return union(mass) - union(lump(index, 0.36, 1.02) for index in range(4, 7))


def _splinter(shop: Shapes) -> Manifold:
    """Long shards, sheared along one grain."""
    shards = [
        _stone(shop, f"splinter {index}", (1.6 - 0.3 * index, 0.27, 0.2), 9)
        .rotate((50 * index, 7 * index, 0))
        .translate((0.25 * (-1) ** index, 0.16 * np.cos(2.1 * index), 0.14 * np.sin(2.1 * index)))
        for index in range(3)
    ]
    return gathered(shards)


def _crystals(shop: Shapes, count: int, length: float) -> Manifold:
    shop, rng = replace(shop, level=1), shop.rng.fork("crystals")
    return union(
        shop.gem(0.12, 0.25, reach := length * (1 - 0.09 * index), TRIM if index % 3 == 2 else GLOW)
        .translate((0, 0, reach))
        .rotate((0, 38 * np.sqrt(index / 3), np.degrees(TAU * 0.382 * index + rng.uniform(f"{index}"))))
        for index in range(count)
    )


def stones(shop: Shapes) -> Pieces:
    hollow = raised(_stone(shop, "hollow", (0.6, 0.6, 0.6), 12), 0.66)
    whole = _stone(shop, "seam", (1.1, 0.75, 0.8))
    fault = painted(Manifold.cube((0.08, 3, 3), True), BODY).rotate((0, 20, 0))
    core = painted(resized(whole, 0.9) ^ fault.scale((2, 1, 1)), GLOW)
    return laid_out(
        boulder=_crag(shop, "boulder", (0.9, 0.75, 0.66)),
        slab=_crag(shop, "slab", (1.25, 0.5, 0.42)),
        splinter=_splinter(shop),
        geode=gathered(
            [_stone(shop, "geode", (0.9, 0.85, 0.8)) - hollow, _crystals(shop, (7, 5, 3)[shop.level], 0.8)]
        ),
        seam=whole - fault + core,
    )


PLANS = {"stones": BodyPlan(stones, (), {}, has_front=True)}
