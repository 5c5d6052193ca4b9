"""Instanced mesh drawing: one call for each visible piece and level of detail."""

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
GLOW_ALBEDO = 0.02  # darker than any paint, so that print_bodies.glsl can recognise a glowing face

# From bounding spheres, as centres (n, 3) and radii (n,), to whether a pass can see each.
Cull = Callable[[NDArray[Any], NDArray[Any]], NDArray[np.bool_]]


@dataclass(frozen=True)
class Instances:
    """A batch ready for upload, in metres relative to the camera."""

    batch: Batch
    rows: NDArray[Any]  # (instances, 21) float32, laid out as INSTANCE
    centres: NDArray[Any]  # (instances, 3), of the bounding spheres
    radii: NDArray[Any]
    paints: list[tuple[float, float, float, bool]]  # each material's albedo, and whether it glows


@dataclass
class Cost:
    """Totals for one sample of a frame, over all its passes."""

    draw_calls: int = 0
    triangles: int = 0


def instances_of(batch: Batch, origin: NDArray[Any], lighting: Lighting) -> Instances:
    """Packs a batch for the GPU. `origin` is the camera's world position, shaped (3,), in metres."""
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
    """A cache of vertex buffers. Each mesh is uploaded when it is first drawn."""

    def __init__(self, context: moderngl.Context) -> None:
        self.cost = Cost()
        self._context = context
        self._instances = context.buffer(reserve=INSTANCE.itemsize, dynamic=True)
        self._corners: dict[tuple[Piece, int], moderngl.Buffer] = {}
        self._arrays: dict[tuple[Piece, int, Program], moderngl.VertexArray] = {}

    def draw(self, program: Program, groups: Iterable[Instances], cull: Cull, coarser: int = 0) -> None:
        for group in groups:
            visible, piece = cull(group.centres, group.radii), group.batch.piece
            if not visible.any():
                continue
            levels = np.minimum(group.batch.level + coarser * (group.batch.level > 0), DETAIL_LEVELS - 1)
            if isinstance(paints := program.gl.get("paints", None), moderngl.Uniform):
                set_uniform(paints, group.paints)
            for level, mesh in enumerate(piece.meshes):
                rows = group.rows[visible & (levels == level)]
                if len(rows) and len(mesh):
                    self._instances.orphan(rows.nbytes)
                    self._instances.write(rows)
                    self._array(piece, level, program).render(vertices=len(mesh), instances=len(rows))
                    self.cost.draw_calls += 1
                    self.cost.triangles += len(rows) * len(mesh) // 3

    def begin_frame(self, batches: Iterable[Batch]) -> None:
        """Resets `cost`, and releases the meshes that are not in `batches`, so that memory stays bounded."""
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
    """The moderngl format and attribute names of `record`. Fields that the program ignores become padding."""
    sizes = {f"{prefix}_{name}": record[name].itemsize // 4 for name in record.names or ()}
    read = [name for name in sizes if program.gl.get(name, None) is not None]
    return " ".join(f"{size}{'f' if name in read else 'x'}4" for name, size in sizes.items()) + rate, *read
