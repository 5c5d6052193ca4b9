"""Adds an assembly's parts to a base: at most one round its waist, one at an end and one cut into it."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from manifold3d import Manifold
from numpy.typing import NDArray

from songstage.engine.actors.body import GLOW, TRIM
from songstage.engine.actors.kit.assembly import row_solid
from songstage.engine.actors.kit.assembly_rows import row_of
from songstage.engine.actors.kit.strokes import OUT, UP, WIDTH, Base, Copies, Stroke, gem, rib
from songstage.engine.actors.mesh.solids import raised, union
from songstage.engine.actors.shapes import Shapes
from songstage.engine.easing import lerp
from songstage.engine.look.form import Part

GAP = 0.05  # between a base and the accents that float beside it


def accent_strokes(shop: Shapes, base: Base) -> list[Stroke]:
    """Fins at the waist, and a finial or a keel on the axis."""
    strokes = []
    if (part := _at_waist(shop)) and part.shape != "torus" and base.waist is not None:
        length = 0.5 * part.size[2]
        out = _reach(base.strokes, base.waist, 0.6 * length) + 2 * GAP
        copies: Copies = "ring" if shop.form.assembly.symmetry == "radial" else "pair"
        spine = (out - GAP, -length, 0), (out + 0.03, -0.2 * length, 0.045), (out + 0.07, length, 0)
        if out < 0.6 and base.waist - length > -1:
            strokes.append(rib(*spine, copies=copies, paint=TRIM).rolled(0, (0, base.waist)))
    ends = (part for part in _added(shop) if part.shape != "torus" and not any(part.centre[:2]))
    if part := next(ends, None):
        side = 1 if part.centre[2] > 0 else -1
        out, up, width = _traces(base.strokes)
        tip = (side * up + width * (out > 0))[out - width < 0.14].max()
        radius, length = 0.5 * part.size[0], 0.1 + 0.15 * part.size[2]
        above, below = (length, radius)[::side]
        strokes.append(gem(side * (tip + 0.5 * GAP + radius), radius, above, below))
    return strokes


def collar(shop: Shapes, base: Base) -> Manifold:
    """A ring that floats round the waist, tilted by the profile, or two for a stack. May be empty."""
    part = _at_waist(shop)
    if not part or part.shape != "torus" or base.waist is None:
        return Manifold()
    radius = max(_reach(base.strokes, base.waist, 0.12) + 2 * GAP, 0.26)
    ring = replace(shop, level=1).hoop(radius, 0.4 * part.size[2], 0.4 * part.size[2], outside=TRIM)
    heights = (-0.05, 0.05) if shop.form.assembly.symmetry == "stack" and radius < 0.3 else (0,)
    rings = union(raised(ring, height) for height in heights)
    return raised(rings.rotate((14 * shop.profile.tilt, 0, 0)), base.waist)


def carving(shop: Shapes, base: Base) -> Manifold:
    """The solid to subtract from the base to leave a glowing window. May be empty."""
    part = next((part for part in shop.form.assembly.parts if part.join == "carve"), None)
    if not part or base.face is None:
        return Manifold()
    wall = _reach(base.strokes[:1], base.face, 0)
    size = (0.6 * wall, min(part.size[1], 0.25 * wall), min(0.6 * part.size[2], 0.2))
    row = row_of(shop.form.assembly, part)._replace(size=size, centre=(wall, 0, base.face), turn=0)
    return row_solid(replace(shop, level=2), row, GLOW)


def _added(shop: Shapes) -> list[Part]:
    return [part for part in shop.form.assembly.parts[1:] if part.join != "carve"]


def _at_waist(shop: Shapes) -> Part | None:
    return next((part for part in _added(shop) if part.shape == "torus" or any(part.centre[:2])), None)


def _reach(strokes: Sequence[Stroke], height: float, margin: float) -> float:
    """How far the strokes stand from the axis within `margin` of a height."""
    out, up, width = _traces(strokes)
    return float((out + width)[np.abs(up - height) <= margin + 0.03].max(initial=0))


def _traces(strokes: Sequence[Stroke]) -> NDArray[np.float64]:
    """(3, sample): distance from the axis, height and width, at close steps along the strokes."""
    share = np.linspace(0, 1, 32)[:, None, None]
    spans = [lerp(stroke.knots[:-1], stroke.knots[1:], share).reshape(-1, 5) for stroke in strokes]
    knots = np.concatenate(spans)
    return np.array([np.abs(knots[:, OUT]), knots[:, UP], knots[:, WIDTH]])
