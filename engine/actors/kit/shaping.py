"""Deforms strokes by a profile, and sweeps them into solids."""

from dataclasses import replace
from typing import Any

import numpy as np
from manifold3d import Manifold
from numpy.typing import NDArray
from scipy.interpolate import PchipInterpolator

from songstage.engine.actors.body import GLOW, TRIM
from songstage.engine.actors.kit.strokes import LEAN, OUT, PAINT, UP, WIDTH, Stroke
from songstage.engine.actors.mesh.solids import skin
from songstage.engine.actors.shapes import Shapes, along_edges, polygon, rounded_off
from songstage.engine.actors.spec import Z
from songstage.engine.easing import TAU, lerp, ramp
from songstage.engine.look.form import Profile
from songstage.engine.transforms import apply, rotation, vectors

CURVE_STEP = 0.14  # the distance between the knots of a smoothed stroke
SWIRL = 0.7  # radians for each unit of height, by which full tilt winds a ring of ribs round the axis
# A rib's section for each number of sides: out, across, and whether the side to the next point is lining.
KEELS = {
    3: np.array([(1, 0, 0), (-1, 0.9, 1), (-1, -0.9, 0)]),
    4: np.array([(1, 0, 0), (-0.25, 1, 1), (-1, 0, 1), (-0.25, -1, 0)]),
    5: np.array([(1, 0, 0), (0.1, 1, 0), (-1, 0.45, 1), (-1, -0.45, 0), (0.1, -1, 0)]),
    6: np.array([(1, 0, 0), (0.45, 0.8, 0), (-0.45, 0.8, 1), (-1, 0, 1), (-0.45, -0.8, 0), (0.45, -0.8, 0)]),
}


def hollowed(stroke: Stroke, profile: Profile) -> Stroke:
    """Scales the widths by `profile.hollow`: the higher, the slimmer the ribs and the larger the heart."""
    knots = stroke.knots.copy()
    width = knots[:, WIDTH]
    if stroke.is_heart:
        width *= lerp(0.9, 1.15, profile.hollow)
    elif stroke.turned:
        width[:] = width.max() * (width / width.max()) ** lerp(0.8, 1.22, profile.hollow)
    else:
        width *= lerp(1.22, 0.84, profile.hollow)
    return replace(stroke, knots=knots)


def smoothed(stroke: Stroke, profile: Profile) -> Stroke:
    """Bends the spans, by `profile.roundness`, toward a monotone cubic (Fritsch and Butland, 1984)."""
    bow = ramp(0.25, 0.6, profile.roundness)
    if bow < 0.25:
        return stroke
    along = _along(stroke)
    if stroke.straight:
        cuts = 0.2 * bow * np.diff(along).clip(max=0.5)
        places = np.column_stack([along[1:-1] - cuts[:-1], along[1:-1] + cuts[1:]])
        return replace(stroke, knots=_knots_at(stroke, np.append(0, np.append(places, along[-1]))))
    steps = np.maximum(np.round(np.diff(along) / CURVE_STEP), 1).astype(int)
    spans = (np.linspace(along[at], along[at + 1], count, endpoint=False) for at, count in enumerate(steps))
    places = np.concatenate([*spans, along[-1:]])
    knots = _knots_at(stroke, places)
    knots[:, :LEAN] = lerp(knots[:, :LEAN], PchipInterpolator(along, stroke.knots[:, :LEAN])(places), bow)
    knots[[0, -1]] = stroke.knots[[0, -1]]
    return replace(stroke, knots=knots)


def notched(stroke: Stroke, profile: Profile, stretch: tuple[float, float]) -> Stroke:
    """Adds glowing grooves to a turned stroke, or barbs to a rib, within `stretch`: shares of its length."""
    count = min(profile.notch_count, 1 + profile.notch_count // 2)
    if not count:
        return stroke
    along = _along(stroke)
    room = along[-1] * (stretch[1] - stretch[0])
    count = min(count, max(1, int(room / 0.1)))
    pitch = min(room / count, 0.16 if stroke.turned else 0.24)
    centres = along[-1] * np.mean(stretch) + pitch * (np.arange(count) - (count - 1) / 2)
    # Barbs on a whole ring of ribs look cluttered, so they are shallower.
    cut = lerp(0.25, 0.7, profile.notch_depth) * (0.45 if stroke.copies == "ring" else 1)
    groove = [(-0.034, 1, TRIM), (-0.022, 1 - 0.6 * cut, GLOW), (0.014, 1 - 0.6 * cut, TRIM), (0.034, 1, -1)]
    barb = [(-0.01, 1 + 0.4 * cut, TRIM), (0.01, 1 - 0.35 * cut, -1)]
    offsets, widths, paints = np.transpose(groove if stroke.turned else barb)
    places = centres[:, None] + offsets
    notches = _knots_at(stroke, places.ravel()).reshape(*places.shape, -1)
    if not stroke.turned and np.ptp(stroke.knots[:, LEAN]) > 0:  # a bent rib keeps its inner edge
        shift, lean = notches[..., WIDTH] * (widths - 1), notches[..., LEAN]
        notches[..., OUT] += shift * np.cos(lean)
        notches[..., UP] -= shift * np.sin(lean)
    notches[..., WIDTH] *= widths
    notches[:, :-1, PAINT] = paints[:-1]
    clear = np.abs(along[:, None] - centres).min(axis=1) > (0.05 if stroke.turned else 0.3 * pitch)
    clear[[0, -1]] = True
    order = np.argsort(np.append(along[clear], places))
    return replace(stroke, knots=np.concatenate([stroke.knots[clear], *notches])[order])


def broadest_stretch(stroke: Stroke) -> tuple[float, float]:
    """Where notches show best: the middle of a rib, or the largest wall of a turned stroke."""
    if not stroke.turned:
        return 0.35, 0.8
    along, knots = _along(stroke), stroke.knots
    wall = int(np.argmax(np.abs(np.diff(knots[:, UP])) * (knots[1:, WIDTH] + knots[:-1, WIDTH])))
    start, end = along[wall : wall + 2] / along[-1]
    return lerp(start, end, 0.15), lerp(start, end, 0.85)


def copy_count(shop: Shapes, stroke: Stroke) -> int:
    sides = shop.profile.sides
    ring = min(sides if sides < 7 else sides - 2, 3 if shop.level == 2 else 6)
    return {"one": 1, "pair": 2, "ring": ring}[stroke.copies]


def section(shop: Shapes, stroke: Stroke) -> tuple[NDArray[Any], NDArray[Any]]:
    """The cross-section (side, 2) as out and across, and which of its sides (side,) take the lining."""
    if not stroke.turned:
        keel = KEELS[3 if shop.level else min(shop.profile.sides, 4 if stroke.copies == "ring" else 6)]
        return keel[:, :2], keel[:, 2] > 0
    slender = stroke.knots[:, WIDTH].max() < 0.17 or stroke.copies != "one"
    sides = min(shop.profile.sides, (5 if slender else 8, 4 if slender else 5, 3)[shop.level])
    points = polygon(sides)
    if shop.level == 0 and sides < 5 and not slender:
        cut = lerp(0.1, 0.25, shop.profile.roundness)
        points = along_edges(points, cut, 1 - cut)
    if shop.smooth:
        points = rounded_off(points, 2 if shop.rounded and not slender else 1)
    # Mean width is perimeter / pi (Cauchy's formula), so equal perimeters give equally wide silhouettes.
    perimeter = np.linalg.norm(points - np.roll(points, 1, axis=0), axis=1).sum()
    return points[:, ::-1] * 5.8 / perimeter, np.zeros(len(points), bool)


def solids_of(shop: Shapes, stroke: Stroke) -> list[Manifold]:
    """Sweeps the cross-section along the stroke: one solid for each copy, facing along x."""
    points, lined = section(shop, stroke)
    out, up, width, lean, paint = stroke.knots.T[..., None]
    count = copy_count(shop, stroke)
    # Fewer ribs are broader, so that a ring of them is about as dense at any count.
    breadth = stroke.depth * (np.sqrt(4 / count) if stroke.copies == "ring" and not stroke.turned else 1)
    reach, across = width * points[:, 0], width * breadth * points[:, 1]
    rings = vectors(across, out + reach * np.cos(lean), up - reach * np.sin(lean))
    if stroke.copies == "ring":
        rings = apply(rotation(Z, SWIRL * shop.profile.tilt * up - TAU / 4), rings)
    elif stroke.copies == "pair":
        rings = apply(rotation(Z, 0.3 * SWIRL * shop.profile.tilt * up), rings)
    materials = paint if stroke.lining is None else np.where(lined, stroke.lining, paint)
    shape = skin(rings, materials.astype(int))
    return [shape.rotate((0, 0, stroke.azimuth + 360 * index / count)) for index in range(count)]


def _along(stroke: Stroke) -> NDArray[np.float64]:
    return np.append(0, np.cumsum(np.linalg.norm(np.diff(stroke.knots[:, :LEAN], axis=0), axis=1)))


def _knots_at(stroke: Stroke, places: NDArray[Any]) -> NDArray[np.float64]:
    along = _along(stroke)
    knots = np.column_stack([np.interp(places, along, column) for column in stroke.knots.T])
    knots[:, PAINT] = stroke.knots[np.searchsorted(along, places, side="right") - 1, PAINT]
    return knots
