"""A form's assembly as rows of primitives, from which come both a mesh and a distance field."""

from typing import Any, NamedTuple, get_args

import numpy as np
from manifold3d import Manifold

from songstage.engine.actors.body import BODY, GLOW, TRIM
from songstage.engine.actors.solids import around, painted, raised, resized, skin, union
from songstage.engine.actors.workshop import Workshop, polygon
from songstage.engine.curves import lerp
from songstage.engine.look.form import Assembly, Form, Part, Shape
from songstage.engine.transforms import vectors

MOST_ROWS, MOST_TIERS = 12, 4  # as in assembly_field.glsl, which numbers the shapes in this order:
SHAPES = (*get_args(Shape), "column")
SEGMENTS = (24, 12, 4)  # round a curved primitive, at each level of detail
CAPSULE_CAP = 0.4  # of a capsule's half height


class Row(NamedTuple):
    """One primitive, repeated round the z axis, and added to or cut from the rows before it."""

    shape: str
    carves: bool
    size: tuple[float, ...]
    centre: tuple[float, ...]
    copies: int = 1
    turn: float = 0.0  # degrees round the z axis to the first copy


def rows_of(form: Form) -> list[Row]:
    """A blended part brings a second row: the web that ties it to the core. No parts leave the profile."""
    if not form.assembly.parts:
        girth = lerp(0.5, 0.3, form.profile.elongation)
        return [Row("column", False, (girth, girth, 1), (0, 0, 0))]
    rows = []
    for part in form.assembly.parts:
        rows.append(row_of(form.assembly, part))
        if part.join == "blend":
            centre = np.array(part.centre)
            size = 0.7 * np.array(part.size) + 0.4 * np.abs(centre)
            rows.append(rows[-1]._replace(size=tuple(size), centre=tuple(0.6 * centre)))
    return rows


def row_of(assembly: Assembly, part: Part) -> Row:
    repeats = {"none": (1, 0), "radial": (assembly.order, 0)}.get(assembly.symmetry, (2, 90))
    copies, turn = repeats if any(part.centre[:2]) else (1, 0)
    return Row(part.shape, part.join == "carve", part.size, part.centre, copies, turn)


def tiers_of(assembly: Assembly) -> list[tuple[float, float]]:
    """The scale and height of each copy of the whole."""
    if assembly.symmetry != "stack" or not assembly.parts:
        return [(1, 0)]
    return [
        (0.8 * 0.6**tier, 1.925 * (1 - 0.6**tier) - 0.2) for tier in range(min(assembly.order, MOST_TIERS))
    ]


def assembly_solid(shop: Workshop) -> Manifold:
    """The mesh that the distance field equals: the core is body, what is joined on is trim, and cuts glow."""
    if not shop.form.assembly.parts:
        return _column(shop).scale(rows_of(shop.form)[0].size)
    shape = Manifold()
    for index, row in enumerate(rows_of(shop.form)):
        if row.carves:
            shape -= row_solid(shop, row, GLOW)
        else:
            shape += row_solid(shop, row, TRIM if index else BODY)
    return union(raised(resized(shape, scale), height) for scale, height in tiers_of(shop.form.assembly))


def field_uniforms(form: Form) -> dict[str, Any]:
    """The uniforms of shaders/assembly_field.glsl."""
    rows, tiers = rows_of(form), tiers_of(form.assembly)

    def padded(values: list[Any], length: int = MOST_ROWS) -> list[Any]:
        return values + values[-1:] * (length - len(values))

    return {
        "assembly_counts": (len(rows), len(tiers), form.profile.sides),
        "assembly_kinds": padded([(SHAPES.index(row.shape), int(row.carves), row.copies) for row in rows]),
        "assembly_sizes": padded([row.size for row in rows]),
        "assembly_places": padded([(*row.centre, np.radians(row.turn)) for row in rows]),
        "assembly_tiers": padded(tiers, MOST_TIERS),
    }


def row_solid(shop: Workshop, row: Row, material: int) -> Manifold:
    placed = painted(_primitive(shop, row), material).translate(row.centre).rotate((0, 0, row.turn))
    return around(placed, row.copies)


def _column(shop: Workshop) -> Manifold:
    """The profile, extruded, and lit at the top."""
    sides = min(shop.profile.sides, 5) if shop.level == 2 else shop.profile.sides
    return shop.lathe([(-1, 1, BODY), (0.75, 1, GLOW), (1, 1, GLOW)], polygon(sides))


def _primitive(shop: Workshop, row: Row) -> Manifold:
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
