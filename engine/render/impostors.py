"""Draws distant figures as camera-facing cards from the atlas, with one instanced call per pass."""

from typing import Any

import moderngl
import numpy as np

from songstage.engine.render.atlas import LENS, Atlas, AtlasKey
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
TILE_SHARE, LARGEST_TILE = 1 / 6, 96  # a tile's side: a fraction of the short side, capped in pixels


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
        key = AtlasKey(impostors.figures, impostors.elevation, *weights)
        if self._atlas and len(self._atlas.key.figures) != len(key.figures):
            self._atlas.release()
            self._atlas = None
        atlas = self._atlas = self._atlas or Atlas(self._device, key, self._tile)
        atlas.set_key(key)
        posed, cards = impostors.posed, np.empty(self._count, CARD)
        cards["centre"] = posed.feet + np.outer(posed.height, (0, 0, 0.5)) - view.origin
        rows = atlas.rows_for(posed, view.lighting)
        cards["row"], cards["covered"], cards["solidity"] = rows, atlas.covered[rows], impostors.solidity
        for name in ("dye", "height", "heading", "glow"):
            cards[name] = getattr(posed, name)
        self._cards.orphan(cards.nbytes)
        self._cards.write(cards)

    def draw(self, name: str, values: dict[str, Any], cost: Cost) -> None:
        """Draws into the bound framebuffer. `name` is the pass: gbuffer, shadow or mirror."""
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
