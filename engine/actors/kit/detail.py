"""Levels of detail for strokes, by removing the least visible knots first."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from songstage.engine.actors.body import GLOW
from songstage.engine.actors.kit.shaping import copy_count, section
from songstage.engine.actors.kit.strokes import LEAN, PAINT, WIDTH, Stroke
from songstage.engine.actors.shapes import Shapes

REPAINT_COST = 0.3  # the weight of area that changes material, where area that is added or lost weighs 1
LOSS_COST = 2.0  # the weight of area that is lost with a whole stroke


def simplified(shop: Shapes, strokes: Sequence[Stroke], triangles: int) -> list[Stroke]:
    """Fits `strokes` to a triangle budget by line simplification (Visvalingam and Whyatt, 1993).

    Each step removes the knot, of any stroke, that loses the least area for each triangle saved.
    """
    knots = [stroke.knots for stroke in strokes]
    sides = [len(section(shop, stroke)[0]) for stroke in strokes]
    knot_costs = [2 * count * copy_count(shop, stroke) for count, stroke in zip(sides, strokes, strict=True)]
    losses = [_losses(stroke, stroke.knots) for stroke in strokes]
    while sum(cost * (len(each) - 2) for cost, each in zip(knot_costs, knots, strict=True)) > triangles:
        index = min(range(len(strokes)), key=lambda at: losses[at].min(initial=np.inf) / sides[at])
        knots[index] = _without(knots[index], 1 + int(losses[index].argmin()))
        losses[index] = _losses(strokes[index], knots[index])
    return [_as_broad(stroke, each) for stroke, each in zip(strokes, knots, strict=True) if len(each) > 2]


def _areas(knots: NDArray[Any]) -> NDArray[np.float64]:
    """The silhouette area (knot - 1,) of each span."""
    return np.hypot(*np.diff(knots[:, :WIDTH], axis=0).T) * (knots[1:, WIDTH] + knots[:-1, WIDTH])


def _losses(stroke: Stroke, knots: NDArray[Any]) -> NDArray[np.float64]:
    """The cost (knot - 2,) of removing each inner knot."""
    areas, breadth = _areas(knots), np.sqrt(max(stroke.depth, 1))
    if len(knots) <= 3:
        whole = LOSS_COST * breadth * _areas(stroke.knots).sum()
        return np.full(len(knots) - 2, np.inf if stroke.is_heart else whole)
    spans = np.diff(knots[:, :LEAN], axis=0)
    repainted = np.minimum(areas[:-1], areas[1:]) * (knots[:-2, PAINT] != knots[1:-1, PAINT])
    return breadth * np.linalg.norm(np.cross(spans[:-1], spans[1:]), axis=1) + REPAINT_COST * repainted


def _without(knots: NDArray[Any], index: int) -> NDArray[np.float64]:
    """Removes a knot. The merged span takes the larger span's material, but GLOW never spreads."""
    areas, paints = _areas(knots)[index - 1 : index + 1], knots[index - 1 : index + 1, PAINT]
    kept = np.delete(knots, index, axis=0)
    kept[index - 1, PAINT] = paints[np.argmax(np.where(paints == GLOW, -1, areas))]
    return kept


def _as_broad(stroke: Stroke, knots: NDArray[Any]) -> Stroke:
    """`stroke` with the simplified `knots`, widened to keep its silhouette area."""
    knots = knots.copy()
    most = 1.12 if stroke.turned else 1.5
    knots[:, WIDTH] *= np.clip(_areas(stroke.knots).sum() / _areas(knots).sum(), 0.75, most)
    return replace(stroke, knots=knots)
