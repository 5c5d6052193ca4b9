"""Instanced drawing: one call for each piece and level of detail in sight."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import moderngl
import numpy as np
from numpy.typing import NDArray

from songstage.engine.actors.body import CORNER, DETAIL_LEVELS, Piece
from songstage.engine.look.lighting import Lighting
from songstage.engine.render.programs import Program
from songstage.engine.scenes.frame import Batch

INSTANCE = np.dtype([("x", "f4", 4), ("y", "f4", 4), ("z", "f4", 4), ("lamp", "f4", 4), ("glow", "f4")])

Sight = Callable[[NDArray[Any], NDArray[Any]], NDArray[np.bool_]]  # which bounding spheres a pass can see


@dataclass(frozen=True)
class Instances:
    """A batch as the GPU takes it: single precision, relative to the camera."""

    piece: Piece
    rows: NDArray[Any]
    centres: NDArray[Any]
    radii: NDArray[Any]
    level: NDArray[Any]
    paints: list[tuple[float, ...]]
    casts_shadow: bool


def instances_of(batch: Batch, origin: NDArray[Any], lighting: Lighting) -> Instances:
    centres = batch.matrices[:, :3, 3] - origin
    rows = np.empty((len(centres), INSTANCE.itemsize // 4), np.float32)
    rows[:, :12] = batch.matrices[:, :3].reshape(-1, 12)
    rows[:, 3:12:4] = centres
    rows[:, 12:16] = batch.lamp - (*origin, 0)
    rows[:, 16] = batch.glow
    radii = batch.piece.radius * np.linalg.norm(batch.matrices[:, 0, :3], axis=1)
    paints = {
        "body": (*lighting.body_colour, 0),
        "trim": (*lighting.trim_colour, 0),
        "glow": (0.02, 0.02, 0.02, 1),
    }
    return Instances(
        batch.piece,
        rows,
        centres,
        radii,
        batch.level,
        [paints[name] for name in batch.paints],
        batch.casts_shadow,
    )


class Meshes:
    """The meshes of one take on the GPU, each uploaded when it is first drawn."""

    def __init__(self, context: moderngl.Context) -> None:
        self._context = context
        self._instances = context.buffer(reserve=INSTANCE.itemsize, dynamic=True)
        self._corners: dict[tuple[Piece, int], moderngl.Buffer] = {}
        self._arrays: dict[tuple[Piece, int, Program], moderngl.VertexArray] = {}

    def draw(self, program: Program, groups: Iterable[Instances], sight: Sight, coarser: int = 0) -> None:
        for group in groups:
            seen = sight(group.centres, group.radii)
            levels = np.minimum(group.level + coarser * (group.level > 0), DETAIL_LEVELS - 1)
            if isinstance(paints := program.gl.get("paints", None), moderngl.Uniform):
                paints.value = group.paints
            for level, mesh in enumerate(group.piece.meshes):
                rows = group.rows[seen & (levels == level)]
                if len(rows) and len(mesh):
                    self._instances.orphan(rows.nbytes)
                    self._instances.write(rows)
                    self._array(group.piece, level, program).render(vertices=len(mesh), instances=len(rows))

    def forget(self) -> None:
        for array in self._arrays.values():
            array.release()
        for buffer in self._corners.values():
            buffer.release()
        self._arrays, self._corners = {}, {}

    def release(self) -> None:
        self.forget()
        self._instances.release()

    def _array(self, piece: Piece, level: int, program: Program) -> moderngl.VertexArray:
        if (piece, level) not in self._corners:
            self._corners[piece, level] = self._context.buffer(piece.meshes[level].tobytes())
        if (piece, level, program) not in self._arrays:
            content = [
                (self._corners[piece, level], *_layout(program, CORNER, "corner", "/v")),
                (self._instances, *_layout(program, INSTANCE, "instance", "/i")),
            ]
            self._arrays[piece, level, program] = self._context.vertex_array(program.gl, content)
        return self._arrays[piece, level, program]


def _layout(program: Program, record: np.dtype[Any], prefix: str, rate: str) -> tuple[str, ...]:
    """A moderngl format and attribute names, stepping over the fields that the program does not read."""
    sizes = {f"{prefix}_{name}": record[name].itemsize // 4 for name in record.names or ()}
    read = [name for name in sizes if program.gl.get(name, None) is not None]
    return " ".join(f"{size}{'f' if name in read else 'x'}4" for name, size in sizes.items()) + rate, *read
