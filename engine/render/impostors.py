"""Drawing all of a frame's impostors, with one call in each pass."""

from typing import Any

import moderngl
import numpy as np

from songstage.engine.render.atlas import LENS, Atlas, AtlasFigure
from songstage.engine.render.device import Device
from songstage.engine.render.meshes import Cost, layout_of
from songstage.engine.render.programs import Program, Uniforms, mesh_program
from songstage.engine.render.view import View
from songstage.engine.scenes.groups.impostors import HEADINGS, Impostors

CARD = np.dtype(
    [
        *((name, "f4", 3) for name in ("centre", "dye")),
        ("covered", "f4", 4),
        *((name, "f4") for name in ("height", "heading", "row", "glow", "solidity")),
    ]
)
TILE_SHARE, LARGEST_TILE = 1 / 6, 96  # of the frame's short side, which the nearest card spans; and pixels


class ImpostorCards:
    def __init__(self, device: Device, short_side: int) -> None:
        self._device, self._tile = device, min(round(TILE_SHARE * short_side), LARGEST_TILE)
        self._cards, self._count = device.context.buffer(reserve=CARD.itemsize, dynamic=True), 0
        self._passes: dict[str, tuple[Program, moderngl.VertexArray]] = {}
        self._atlas: Atlas | None = None

    def begin_frame(self, impostors: Impostors | None, view: View, values: Uniforms) -> None:
        self._count = len(impostors.posed) if impostors else 0
        if not impostors or not self._count:
            return
        weights = (round(values[f"{it}_weight"] * LENS / view.lens.min(), 7) for it in ("crease", "outline"))
        atlas = self._atlas_of(AtlasFigure(impostors.figures, impostors.elevation, *weights))
        posed, cards = impostors.posed, np.empty(self._count, CARD)
        cards["centre"] = posed.feet + np.outer(posed.height, (0, 0, 0.5)) - view.origin
        rows = atlas.rows_for(posed, view.lighting)
        cards["row"], cards["covered"], cards["solidity"] = rows, atlas.covered[rows], impostors.solidity
        for name in ("dye", "height", "heading", "glow"):
            cards[name] = getattr(posed, name)
        self._cards.orphan(cards.nbytes)
        self._cards.write(cards)

    def draw(self, name: str, values: dict[str, Any], cost: Cost) -> None:
        """Into the target of the pass of that name, which is in use."""
        if not self._count or not self._atlas:
            return
        context = self._device.context
        if name not in self._passes:
            program = mesh_program(self._device, "impostor.glsl", HEADINGS=HEADINGS, **{name.upper(): 1})
            content = [(self._cards, *layout_of(program, CARD, "card", "/i"))]
            self._passes[name] = program, context.vertex_array(program.gl, content)
        program, array = self._passes[name]
        program.bind(values | self._atlas.uniforms)
        context.disable(moderngl.CULL_FACE)
        array.render(moderngl.TRIANGLE_STRIP, vertices=4, instances=self._count)
        cost.draw_calls += 1
        cost.triangles += 2 * self._count

    def release(self) -> None:
        for program, array in self._passes.values():
            array.release()
            program.gl.release()
        self._cards.release()
        if self._atlas:
            self._atlas.release()

    def _atlas_of(self, sitting: AtlasFigure) -> Atlas:
        if self._atlas is None or len(self._atlas.sitting.figures) != len(sitting.figures):
            if self._atlas:
                self._atlas.release()
            self._atlas = Atlas(self._device, sitting, self._tile)
        self._atlas.seat(sitting)
        return self._atlas
