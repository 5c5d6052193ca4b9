"""Instanced drawing: one call for each piece and level of detail in sight."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import moderngl
import numpy as np
from numpy.typing import NDArray

from songstage.engine.actors.body import CORNER, DETAIL_LEVELS, Piece
from songstage.engine.look.lighting import Lighting
from songstage.engine.render.programs import Program, set_uniform
from songstage.engine.scenes.frame import Batch

INSTANCE = np.dtype(
    [
        *((name, "f4", 4) for name in ("x", "y", "z", "lamp")),
        ("glow", "f4"),
        ("sinks", "f4"),
        ("dye", "f4", 3),
    ]
)
GLOW_ALBEDO = 0.02  # darker than any paint, which is how a printed world knows a glowing face

Sight = Callable[[NDArray[Any], NDArray[Any]], NDArray[np.bool_]]  # which bounding spheres a pass can see


@dataclass(frozen=True)
class Instances:
    """A batch as the GPU takes it: single precision, relative to the camera."""

    batch: Batch
    rows: NDArray[Any]
    centres: NDArray[Any]
    radii: NDArray[Any]
    paints: list[tuple[float, float, float, bool]]


@dataclass
class Cost:
    """What the meshes of a frame took to draw, over all the passes of one sample."""

    draw_calls: int = 0
    triangles: int = 0


def instances_of(batch: Batch, origin: NDArray[Any], lighting: Lighting) -> Instances:
    centres = batch.matrices[:, :3, 3] - origin
    rows = np.empty((len(centres), INSTANCE.itemsize // 4), np.float32)
    rows[:, :12] = batch.matrices[:, :3].reshape(-1, 12)
    rows[:, 3:12:4] = centres
    rows[:, 12:16] = batch.lamp - (*origin, 0)
    rows[:, 16] = batch.glow
    rows[:, 17] = batch.sinks
    radii = batch.piece.radius * np.linalg.norm(batch.matrices[:, :3, :3], axis=1).max(axis=1)
    albedos = {"body": lighting.body_colour, "trim": lighting.trim_colour, "glow": (GLOW_ALBEDO,) * 3}
    paints = [
        (*(albedos[paint] if isinstance(paint, str) else paint), paint == "glow") for paint in batch.paints
    ]
    rows[:, 18:] = paints[0][:3] if batch.dye is None else batch.dye
    return Instances(batch, rows, centres, radii, paints)


class Meshes:
    """The meshes on the GPU, each uploaded when it is first drawn."""

    def __init__(self, context: moderngl.Context) -> None:
        self.cost = Cost()
        self._context = context
        self._instances = context.buffer(reserve=INSTANCE.itemsize, dynamic=True)
        self._corners: dict[tuple[Piece, int], moderngl.Buffer] = {}
        self._arrays: dict[tuple[Piece, int, Program], moderngl.VertexArray] = {}

    def draw(self, program: Program, groups: Iterable[Instances], sight: Sight, coarser: int = 0) -> None:
        for group in groups:
            seen, piece = sight(group.centres, group.radii), group.batch.piece
            if not seen.any():
                continue
            levels = np.minimum(group.batch.level + coarser * (group.batch.level > 0), DETAIL_LEVELS - 1)
            if isinstance(paints := program.gl.get("paints", None), moderngl.Uniform):
                set_uniform(paints, group.paints)
            for level, mesh in enumerate(piece.meshes):
                rows = group.rows[seen & (levels == level)]
                if len(rows) and len(mesh):
                    self._instances.orphan(rows.nbytes)
                    self._instances.write(rows)
                    self._array(piece, level, program).render(vertices=len(mesh), instances=len(rows))
                    self.cost.draw_calls += 1
                    self.cost.triangles += len(rows) * len(mesh) // 3

    def begin_frame(self, batches: Iterable[Batch]) -> None:
        """Lets go of the meshes that are no longer there, so that a long flight holds only what is near."""
        self.cost = Cost()
        wanted = {batch.piece for batch in batches}
        for array in [key for key in self._arrays if key[0] not in wanted]:
            self._arrays.pop(array).release()
        for buffer in [key for key in self._corners if key[0] not in wanted]:
            self._corners.pop(buffer).release()

    def release(self) -> None:
        self.begin_frame([])
        self._instances.release()

    def _array(self, piece: Piece, level: int, program: Program) -> moderngl.VertexArray:
        if (piece, level) not in self._corners:
            self._corners[piece, level] = self._context.buffer(piece.meshes[level].tobytes())
        if (piece, level, program) not in self._arrays:
            content = [
                (self._corners[piece, level], *layout_of(program, CORNER, "corner", "/v")),
                (self._instances, *layout_of(program, INSTANCE, "instance", "/i")),
            ]
            self._arrays[piece, level, program] = self._context.vertex_array(program.gl, content)
        return self._arrays[piece, level, program]


def layout_of(program: Program, record: np.dtype[Any], prefix: str, rate: str) -> tuple[str, ...]:
    """A moderngl format and attribute names, stepping over the fields that the program does not read."""
    sizes = {f"{prefix}_{name}": record[name].itemsize // 4 for name in record.names or ()}
    read = [name for name in sizes if program.gl.get(name, None) is not None]
    return " ".join(f"{size}{'f' if name in read else 'x'}4" for name, size in sizes.items()) + rate, *read
