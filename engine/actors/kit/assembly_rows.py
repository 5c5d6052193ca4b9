"""A form's assembly as rows of primitives, from which come both a mesh and a distance field."""

from typing import Any, NamedTuple, get_args

import numpy as np

from songstage.engine.easing import lerp
from songstage.engine.look.form import Assembly, Form, Part, Shape

MOST_ROWS, MOST_TIERS = 12, 4
SHAPES = (*get_args(Shape), "column")
CAPSULE_CAP = 0.4  # of a capsule's half height

# What shaders/lib/assembly_field.glsl is compiled with.
FIELD_DEFINES = {"MOST_ROWS": MOST_ROWS, "MOST_TIERS": MOST_TIERS, "CAPSULE_CAP": CAPSULE_CAP} | {
    shape.upper(): number for number, shape in enumerate(SHAPES)
}


class PrimitiveRow(NamedTuple):
    """One primitive, repeated round the z axis, and added to or cut from the rows before it."""

    shape: str
    carves: bool
    size: tuple[float, ...]
    centre: tuple[float, ...]
    copies: int = 1
    turn: float = 0.0  # degrees round the z axis to the first copy


def rows_of(form: Form) -> list[PrimitiveRow]:
    """A blended part gets a second row, which joins it to the core. No parts give one plain column."""
    if not form.assembly.parts:
        girth = lerp(0.5, 0.3, form.profile.elongation)
        return [PrimitiveRow("column", False, (girth, girth, 1), (0, 0, 0))]
    rows = []
    for part in form.assembly.parts:
        rows.append(row_of(form.assembly, part))
        if part.join == "blend":
            centre = np.array(part.centre)
            size = 0.7 * np.array(part.size) + 0.4 * np.abs(centre)
            rows.append(rows[-1]._replace(size=tuple(size), centre=tuple(0.6 * centre)))
    return rows


def row_of(assembly: Assembly, part: Part) -> PrimitiveRow:
    repeats = {"none": (1, 0), "radial": (assembly.order, 0)}.get(assembly.symmetry, (2, 90))
    copies, turn = repeats if any(part.centre[:2]) else (1, 0)
    return PrimitiveRow(part.shape, part.join == "carve", part.size, part.centre, copies, turn)


def tiers_of(assembly: Assembly) -> list[tuple[float, float]]:
    """The scale and height of each copy of the whole assembly. Only a stack has more than one."""
    if assembly.symmetry != "stack" or not assembly.parts:
        return [(1, 0)]
    return [
        (0.8 * 0.6**tier, 1.925 * (1 - 0.6**tier) - 0.2) for tier in range(min(assembly.order, MOST_TIERS))
    ]


def field_uniforms(form: Form) -> dict[str, Any]:
    """The uniforms of shaders/lib/assembly_field.glsl."""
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
