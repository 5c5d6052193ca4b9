"""Uses a user's model as a kit base: simplified to a massing's budget, with a glowing gem above it."""

from functools import partial
from typing import Any

import numpy as np
from manifold3d import Manifold
from numpy.typing import NDArray

from songstage.engine.actors.body import BODY, GLOW
from songstage.engine.actors.kit.detail import simplified
from songstage.engine.actors.kit.shaping import solids_of
from songstage.engine.actors.kit.strokes import LEAN, Stroke, heart, rib
from songstage.engine.actors.mesh.solids import extent_of, gathered, raised, union, unpacked
from songstage.engine.actors.mesh.surface import reduced
from songstage.engine.actors.shapes import Shapes, polygon
from songstage.engine.easing import TAU, lerp, ramp

SLICES = 9  # through a model, to trace its silhouette
SHRUNK = 0.8  # a reduced mesh that spans less than this share of the model has lost too much


def model_base(shop: Shapes, model: Manifold, triangles: int) -> Manifold:
    """`model` in at most `triangles`. At level 2, or if simplifying fails, a stroke traces its outline."""
    points, faces, _ = unpacked(model)
    tall = 1 / np.abs(points[:, 2]).max()
    wide = min(tall, 0.7 / np.hypot(points[:, 0], points[:, 1]).max())
    fit = (wide, wide, tall)
    light = heart(1.22, 0.15, 0.26, 0.19)
    lamp = solids_of(shop, light)[0]
    allowance = triangles - lamp.num_tri()
    if shop.level < 2:
        # Cuts add triangles, so they are tried on ever coarser copies, and given up if none has room.
        attempts = ((1, False),) if shop.level else ((0.8, True), (0.55, True), (0.35, True), (1, False))
        for share, cut in attempts:
            shape = reduced(model, int(share * allowance))
            if shape.is_empty() or (extent_of(shape) < SHRUNK * extent_of(model)).any():
                continue
            shape = shape.scale(fit).warp_batch(partial(_faceted, shop))
            shape = _cut(shop, union(shape.decompose())) if cut else shape
            if 0 < shape.num_tri() <= allowance:
                return gathered([shape, lamp])
    strokes = simplified(shop, [_traced(fit * points[faces]), light], triangles)
    return gathered([solids_of(shop, stroke)[0] for stroke in strokes])


def _faceted(shop: Shapes, points: NDArray[Any]) -> NDArray[Any]:
    """Presses circles round the axis toward the profile's polygon, the more so the less round it is."""
    half_side = TAU / shop.profile.sides / 2
    off_middle = np.arctan2(points[:, 1], points[:, 0]) % (2 * half_side) - half_side
    pressed = lerp(1, np.cos(half_side / 2) / np.cos(off_middle), 0.4 * (1 - shop.profile.roundness))
    return np.column_stack([points[:, :2] * pressed[:, None], points[:, 2]])


def _cut(shop: Shapes, shape: Manifold) -> Manifold:
    """Cuts thin glowing slots for the profile's notches, and a window if the profile is hollow."""
    profile = shop.profile
    thickness = lerp(0.015, 0.04, profile.notch_depth)
    for notch in range((profile.notch_count + 1) // 2):
        layer = shop.lathe([(-thickness, 3, GLOW), (thickness, 3, GLOW)], polygon(4))
        shape -= raised(layer, -0.4 - 0.16 * notch)
    if size := ramp(0.35, 1, profile.hollow):
        radius = lerp(0.1, 0.25, size) * min(extent_of(shape)[1], 1)
        window = shop.lathe([(-2, radius, GLOW), (2, radius, GLOW)], polygon(profile.sides))
        shape -= raised(window.rotate((0, 90, 0)), 0.1)
    return shape


def _traced(corners: NDArray[np.float64]) -> Stroke:
    """One stroke that is as wide as the model at each height."""
    share = np.linspace(0, 1, 2 * SLICES)[:, None, None, None]
    x, y, z = lerp(corners, np.roll(corners, 1, axis=1), share).reshape(-1, 3).T
    spine = []
    for height in np.linspace(-0.92, 0.92, SLICES):
        if len(across := y[np.abs(z - height) < 1 / SLICES]):
            spine.append(((across.min() + across.max()) / 2, height, max(np.ptp(across) / 2, 0.03)))
    depth = float(np.clip(np.ptp(x) / np.ptp(y), 0.2, 5))
    stroke = rib((spine[0][0], -1, 0), *spine, (spine[-1][0], 1, 0), paint=BODY, depth=depth)
    stroke.knots[:, LEAN] = 0
    return stroke
