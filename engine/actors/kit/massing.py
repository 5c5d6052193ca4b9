"""The massing: a kit base, deformed by the profile and with the assembly's accents added."""

from dataclasses import replace

import numpy as np
from manifold3d import Manifold

from songstage.engine.actors.kit.accents import accent_strokes, carving, collar
from songstage.engine.actors.kit.assembly import assembly_solid
from songstage.engine.actors.kit.bases import BASES
from songstage.engine.actors.kit.detail import simplified
from songstage.engine.actors.kit.model import model_base
from songstage.engine.actors.kit.shaping import broadest_stretch, hollowed, notched, smoothed, solids_of
from songstage.engine.actors.kit.strokes import Base
from songstage.engine.actors.mesh.solids import extent_of, gathered, raised, resized, union
from songstage.engine.actors.shapes import Shapes
from songstage.engine.easing import lerp

TRIANGLES = (700, 110, 32)  # the most that a massing has at each level of detail
SMOOTH_TRIANGLES = 2800  # and in the lead, at the finest
WIDEST = 0.8  # the greatest radius, at a height of 2
SLANT = 0.22  # the shear at full tilt: z for each unit of y


def massing(shop: Shapes, height: float) -> Manifold:
    """The massing, `height` tall, centred on the origin and facing along x. All levels use level 0's fit."""
    finest = _posed(replace(shop, level=0))
    points = finest.to_mesh64().vert_properties
    low, high = points[:, 2].min(), points[:, 2].max()
    girth = min(1, WIDEST * (high - low) / 2 / np.hypot(points[:, 0], points[:, 1]).max())
    shape = _posed(shop) if shop.level else finest
    return resized(raised(shape, -(low + high) / 2).scale((girth, girth, 1)), height / (high - low))


def hull(shop: Shapes, length: float, width: float, height: float) -> Manifold:
    """The massing laid with its top along x, and stretched to `length`, `width` and `height` in x, y, z."""
    extent = extent_of(massing(replace(shop, level=0), 1))
    return massing(shop, 1).scale(np.divide((height, width, length), extent)).rotate((0, 90, 0))


def _posed(shop: Shapes) -> Manifold:
    if isinstance(shop.kit, Manifold):
        shape = model_base(shop, shop.kit, TRIANGLES[shop.level])
    elif shop.form.assembly.parts:
        shape = _drawn(shop, BASES[shop.kit])
    else:
        return assembly_solid(shop)
    girth = lerp(1.22, 0.86, shop.profile.elongation)
    return shape.transform([[girth, 0, 0, 0], [0, girth, 0, 0], [0, SLANT * shop.profile.tilt, 1, 0]])


def _drawn(shop: Shapes, base: Base) -> Manifold:
    base = replace(base, strokes=[hollowed(stroke, shop.profile) for stroke in base.strokes])
    strokes = [*base.strokes, *accent_strokes(shop, base)]
    if shop.level:
        # Left to overlap: the seams of a union would cost more triangles than the strokes themselves.
        kept = simplified(shop, strokes, TRIANGLES[shop.level])
        return gathered([each for stroke in kept for each in solids_of(shop, stroke)])
    strokes = [smoothed(stroke, shop.profile) for stroke in strokes]
    for index, plain in enumerate(base.strokes[: base.notched]):
        strokes[index] = notched(strokes[index], shop.profile, base.stretch or broadest_stretch(plain))
    ring, cut = collar(shop, base), carving(shop, base)
    most = SMOOTH_TRIANGLES if shop.smooth else TRIANGLES[0]
    allowance = most - ring.num_tri()
    while True:
        kept = simplified(shop, strokes, allowance)
        shape = union(each for stroke in kept for each in solids_of(shop, stroke)) - cut + ring
        if shape.num_tri() <= most:
            return shape
        allowance -= max(20, (shape.num_tri() - most) // 2)
