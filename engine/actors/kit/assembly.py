"""Builds a form's assembly as a solid, of the same shape as its distance field."""

from manifold3d import Manifold

from songstage.engine.actors.body import BODY, GLOW, TRIM
from songstage.engine.actors.kit.assembly_rows import CAPSULE_CAP, PrimitiveRow, rows_of, tiers_of
from songstage.engine.actors.mesh.solids import around, painted, raised, resized, skin, union
from songstage.engine.actors.shapes import Shapes, polygon
from songstage.engine.transforms import vectors

SEGMENTS = (24, 12, 4)  # round a curved primitive, at each level of detail


def assembly_solid(shop: Shapes) -> Manifold:
    """The assembly, about 2 tall. Its core is BODY, its added parts are TRIM, and its cuts are GLOW."""
    if not shop.form.assembly.parts:
        return _column(shop).scale(rows_of(shop.form)[0].size)
    shape = Manifold()
    for index, row in enumerate(rows_of(shop.form)):
        if row.carves:
            shape -= row_solid(shop, row, GLOW)
        else:
            shape += row_solid(shop, row, TRIM if index else BODY)
    return union(raised(resized(shape, scale), height) for scale, height in tiers_of(shop.form.assembly))


def row_solid(shop: Shapes, row: PrimitiveRow, material: int) -> Manifold:
    placed = painted(_primitive(shop, row), material).translate(row.centre).rotate((0, 0, row.turn))
    return around(placed, row.copies)


def _column(shop: Shapes) -> Manifold:
    """The profile, extruded, and lit at the top."""
    sides = min(shop.profile.sides, 5) if shop.level == 2 else shop.profile.sides
    return shop.lathe([(-1, 1, BODY), (0.75, 1, GLOW), (1, 1, GLOW)], polygon(sides))


def _primitive(shop: Shapes, row: PrimitiveRow) -> Manifold:
    segments, profile = SEGMENTS[shop.level], polygon(shop.profile.sides)
    if row.shape == "torus":
        (x, y), (out, up) = polygon(segments).T[..., None], row.size[2] * polygon(max(segments // 3, 3)).T
        return skin(vectors(x * (row.size[0] + out), y * (row.size[0] + out), up), BODY, looped=True)
    if row.shape == "box":
        unit = Manifold.cube((2, 2, 2), center=True)
    elif row.shape == "prism":
        unit = shop.lathe([(-1, 0, BODY), (0, 1, BODY), (1, 0, BODY)], profile)
    elif row.shape == "sphere":
        unit = Manifold.sphere(1, segments)
    else:
        cap = Manifold.sphere(1, segments).scale((1, 1, CAPSULE_CAP))
        unit = Manifold.batch_hull([raised(cap, 1 - CAPSULE_CAP), raised(cap, CAPSULE_CAP - 1)])
    return unit.scale(row.size)
