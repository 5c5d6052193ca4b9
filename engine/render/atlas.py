"""The texture atlas of impostors: a row of tiles for each pose of each figure, and a column for each heading.

Rows are drawn on first use by the G-buffer shader. They hold normals and materials, and are lit later.
"""

import math
from dataclasses import dataclass, replace
from typing import Any

import moderngl
import numpy as np
from numpy.typing import NDArray

from songstage.engine.actors.characters.figure import Figure
from songstage.engine.actors.spec import Paint
from songstage.engine.easing import TAU
from songstage.engine.look.lighting import Lighting
from songstage.engine.render.budget import ATLAS_BYTES
from songstage.engine.render.device import Device
from songstage.engine.render.meshes import Meshes, instances_of
from songstage.engine.render.programs import mesh_program
from songstage.engine.scenes.groups.bodies import bodies_of
from songstage.engine.scenes.groups.impostors import FIRST_POSE_OF, HEADINGS, POSES_OF, Posed
from songstage.engine.spec import Triple
from songstage.engine.transforms import vectors

SHEETS = ("atlas_shape", "atlas_paint", "atlas_edges")  # the textures that impostor.glsl reads
ROWS_PER_FIGURE = int(POSES_OF.sum())
SPAN = 1.4  # a tile's side, in figure heights
MAX_GLOW = 1.5  # the largest glow that a texel can hold
LENS = 0.5  # tangent of half the field of view for which line widths are baked
# Metres. Figures are drawn tiny and far away, so the view is nearly orthographic while depth stays precise.
HEIGHT, DISTANCE = 0.002, 2.0
MARKERS: tuple[Paint | Triple, ...] = ((1, 0, 0), (0, 1, 0), "glow")  # colours that encode the materials


@dataclass(frozen=True)
class AtlasKey:
    """Everything that the atlas's texels depend on. Angles and line weights are in radians."""

    figures: tuple[Figure, ...]
    elevation: float
    crease_weight: float
    outline_weight: float


class Atlas:
    """Tiles are `tile` pixels square, or smaller if ATLAS_BYTES or GL's texture size requires it."""

    def __init__(self, device: Device, key: AtlasKey, tile: int) -> None:
        self._device, self._context = device, (context := device.context)
        self._program, self._meshes = mesh_program(device, "gbuffer.glsl", ATLAS=1), Meshes(context)
        self.key, rows = key, ROWS_PER_FIGURE * len(key.figures)
        largest_tile = math.isqrt(ATLAS_BYTES // (4 * len(SHEETS) * HEADINGS * rows))
        self._tile = tile = min(tile, largest_tile, context.info["GL_MAX_TEXTURE_SIZE"] // rows)
        self._drawn = np.zeros(rows, bool)
        self.covered = np.zeros((rows, 4))  # each row's bounding box in texels: left, top, right, bottom
        strip = HEADINGS * tile, tile
        self._sheets = [context.texture((strip[0], rows * tile), 4) for _ in SHEETS]
        self._strips = [context.texture(strip, 4) for _ in SHEETS]
        self._depth = context.depth_renderbuffer(strip)
        self._target = context.framebuffer(self._strips, self._depth)

    @property
    def uniforms(self) -> dict[str, Any]:
        return {
            **dict(zip(SHEETS, self._sheets, strict=True)),
            "atlas_elevation": self.key.elevation,
            "atlas_glow": MAX_GLOW,
            "atlas_lens": LENS,
            "tile_pixels": self._tile,
            "tile_span": SPAN,
        }

    def set_key(self, key: AtlasKey) -> None:
        """Marks every row stale if `key` differs. The number of figures must not change."""
        if key != self.key:
            self.key, self._drawn[:] = key, False

    def rows_for(self, posed: Posed, lighting: Lighting) -> NDArray[Any]:
        """The atlas row of each citizen's nearest pose, shaped (citizens,). Missing rows are drawn."""
        poses = POSES_OF[posed.clip]
        pose = np.round(posed.phase * poses).astype(int) % poses
        rows = ROWS_PER_FIGURE * posed.figure + FIRST_POSE_OF[posed.clip] + pose
        for index, row in enumerate(rows):
            if not self._drawn[row]:
                self._draw(row, replace(posed, phase=pose / poses)[np.full(HEADINGS, index)], lighting)
                self._drawn[row] = True
        return rows

    def release(self) -> None:
        textures = (*self._strips, *self._sheets)
        self._device.release(self._meshes, self._program.gl, self._target, self._depth, *textures)

    def _draw(self, row: int, copies: Posed, lighting: Lighting) -> None:
        cos, sin = np.cos(self.key.elevation), np.sin(self.key.elevation)
        axes = np.array([(0, -1, 0), (sin, 0, cos), (cos, 0, -sin)])
        column, ones = np.arange(HEADINGS), np.ones(HEADINGS)
        copies = replace(
            copies,
            feet=DISTANCE * axes[2] + HEIGHT * vectors(0, SPAN * ((HEADINGS - 1) / 2 - column), -0.5),
            heading=TAU * column / HEADINGS,
            height=HEIGHT * ones,
            glow=ones,
        )
        batches = [replace(it, paints=MARKERS, dye=None) for it in bodies_of(self.key.figures, copies)]
        half_tile = SPAN * HEIGHT / DISTANCE / 2
        self._target.use()
        self._target.clear()
        self._context.enable_only(moderngl.DEPTH_TEST | moderngl.CULL_FACE)
        self._context.depth_func, self._context.front_face = "<", "cw"
        self._program.bind(
            dict(zip(("camera_right", "camera_up", "camera_forward"), axes, strict=True))
            | {"lens": (HEADINGS * half_tile, half_tile), "pixel_angle": 2 * half_tile / self._tile}
            | {"jitter": (0, 0), "camera_height": 2 * DISTANCE, "sight": 1e6, "gloss": 0}
            | {"atlas_glow": MAX_GLOW, "atlas_distance": DISTANCE, "half_tile_depth": SPAN * HEIGHT / 2}
            | {"crease_weight": self.key.crease_weight, "outline_weight": self.key.outline_weight}
        )
        groups = [instances_of(batch, np.zeros(3), lighting) for batch in batches]
        self._meshes.begin_frame(batches)
        self._meshes.draw(self._program, groups, lambda _, radii: radii > 0)
        strips = {name: strip.read() for name, strip in zip(SHEETS, self._strips, strict=True)}
        for sheet, strip in zip(self._sheets, strips.values(), strict=True):
            sheet.write(strip, (0, int(row) * self._tile, sheet.width, self._tile))
        cover = np.frombuffer(strips["atlas_paint"], np.uint8)[::4].reshape(self._tile, HEADINGS, self._tile)
        y, _, x = cover.nonzero()
        self.covered[row] = (x.min(), y.min(), x.max() + 1, y.max() + 1) if len(x) else 0
