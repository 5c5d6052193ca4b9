"""Laying shader, particle and model layers over the lit picture. It makes nothing until it meets a layer."""

import io
from typing import Any

import moderngl
import numpy as np

from songstage.engine.direction.card import Blend, SceneCard
from songstage.engine.errors import UserError
from songstage.engine.render.device import Device
from songstage.engine.render.glsl import blaming, source
from songstage.engine.render.meshes import Cost
from songstage.engine.render.passes import Passes
from songstage.engine.render.programs import PixelPass, Scatter
from songstage.engine.render.scene_uniforms import (
    REACH,
    declarations,
    house_defines,
    house_uniforms,
    sheet_uniforms,
    waveform,
)
from songstage.engine.render.view import View
from songstage.engine.scenes.sources import Sources, scene_source
from songstage.engine.scenes.stack import Bodies, Sheet, Stack
from songstage.engine.scenes.take import Take

FEWEST_SOFT_ROWS = 120
Values = dict[str, Any]


class Compositor:
    """Each method that lays something reads `values["lit"]`, and leaves the result there."""

    def __init__(self, device: Device, size: tuple[int, int], shader_scale: float) -> None:
        self._device, self._size, self._shader_scale = device, size, shader_scale
        # The second holds what is made from the scenes' files, and lets go of it when they change.
        self._passes, self._scenes = Passes(device), Passes(device)
        self._sources = Sources()
        self._own: dict[int, Values] = {}  # each sheet's uniforms in this frame
        self._top: Sheet | None = None

    def begin_frame(self, take: Take, stack: Stack, view: View, t: float, values: Values) -> None:
        """Draws the shaders of reduced size, which all of a frame's samples then share."""
        sheets = [layer for layer in (stack.ground, *stack.layers) if isinstance(layer, Sheet)]
        top = (stack.ground, *stack.layers)[-1]
        self._top = top if isinstance(top, Sheet) else None
        if not sheets:
            return
        if take.sources != self._sources:
            self._scenes.release()
            self._sources = take.sources
        self._take = take
        values |= house_uniforms(take, stack, view, t)
        if any("waveform" in sheet.card.consumes for sheet in sheets):
            values["waveform_samples"] = self._texture("waveform", (2 * REACH + 1, 1), "f4")
            values["waveform_samples"].write(waveform(take.signals, t))
        self._own = {id(it): sheet_uniforms(take, it, t) | self._images(it.card) for it in sheets}
        for place, sheet in enumerate(sheets):
            if sheet.card.kind == "shader" and (sheet.card.size < 1 or sheet.card.detail):
                self._own[id(sheet)]["soft"] = self._texture(place, self._reduced(sheet.card))
                if "depth" not in sheet.card.consumes:
                    self._soften(sheet, values)

    def lay_ground(self, sheet: Sheet, values: Values) -> None:
        self._shade(sheet, values["lit"], values, BOTTOM=1)

    def lay_sheet(self, sheet: Sheet, values: Values, cost: Cost) -> None:
        if sheet.card.kind == "shader":
            if "depth" in sheet.card.consumes and "soft" in self._own[id(sheet)]:
                self._soften(sheet, values)
            self._shade(sheet, target := self._spare(values), values, **_define(sheet.blend))
            values["lit"] = target
            return
        cost.draw_calls += 1
        cost.triangles += 2 * sheet.card.count
        if sheet.blend == "normal":  # which the hardware can do, on just the pixels that are touched
            self._scatter(sheet, values["lit"], values, alpha=moderngl.ZERO)
        else:
            self._scatter(sheet, self.cleared(), values, alpha=moderngl.ONE)
            self._blend(sheet, values)

    def cleared(self) -> moderngl.Texture:
        """A texture for one layer to be drawn in."""
        drawn = self._texture("drawn", self._size)
        self._framebuffer(drawn).clear()
        return drawn

    def lay_bodies(self, layer: Bodies, values: Values) -> None:
        """Those that have been lit into the `cleared` texture."""
        self._blend(layer, values, BODIES=1)

    def smooth_edges(self, values: Values) -> None:
        """Of the bodies in the G-buffer, before others take their place."""
        self._filter("resolve", values)

    def coverage(self, values: Values) -> float:
        """The share of the frame last drawn that its top layer covers, whatever its blend."""
        if not (sheet := self._top):
            return 1.0
        drawn = self.cleared()
        if sheet.card.kind == "shader":
            self._shade(sheet, drawn, values, ALONE=1)
        else:
            self._scatter(sheet, drawn, values, alpha=moderngl.ONE)
        return float(np.frombuffer(drawn.read(), np.float16)[3::4].mean(dtype=np.float64))

    def release(self) -> None:
        self._scenes.release()
        self._passes.release()

    def _soften(self, sheet: Sheet, values: Values) -> None:
        self._shade(sheet, self._own[id(sheet)]["soft"], values | {"jitter": (0, 0)}, SOFT=1)

    def _shade(self, sheet: Sheet, target: moderngl.Texture, values: Values, **defines: object) -> None:
        card, own = sheet.card, self._own[id(sheet)]
        if "soft" in own and "SOFT" not in defines:
            defines |= {"ENLARGED": 1, "DETAIL": card.detail}
        defines |= house_defines(self._take, card)

        def compiled() -> PixelPass:
            names, sources = self._files(card, "house.glsl")
            return PixelPass(
                self._device, names[-1], "f2", defines, None, [*names, "shader_layer.glsl"], sources
            )

        shader = self._scenes.kept((card.name, *defines.items()), compiled)
        shader.run(target, values | own, (0, 0, target.width, target.height))

    def _scatter(self, sheet: Sheet, target: moderngl.Texture, values: Values, alpha: int) -> None:
        card, context = sheet.card, self._device.context
        defines = house_defines(self._take, card) | {"CONSUMES_DEPTH": 1}

        def compiled() -> Scatter:
            names, sources = self._files(card, "particle.glsl", "house.glsl")
            vertex = source([*names, "particle_layer.glsl"], defines | {"VERTEX_STAGE": 1}, sources=sources)
            fragment = source([*names[:2], "particle_layer.glsl"], defines, sources=sources)
            with blaming(vertex, names[-1]):
                return Scatter(self._device, vertex.text, fragment.text)

        particles = self._scenes.kept((card.name, *defines.items()), compiled)
        self._framebuffer(target).use()
        context.enable_only(moderngl.BLEND)
        rest = moderngl.ONE_MINUS_SRC_ALPHA
        context.blend_func = moderngl.ONE, rest, alpha, rest  # type: ignore[assignment]
        particles.run(values | self._own[id(sheet)] | {"target_size": target.size}, 2 * card.count)

    def _blend(self, layer: Sheet | Bodies, values: Values, **defines: object) -> None:
        values |= {"drawn": self._texture("drawn", self._size), "opacity": layer.opacity}
        self._filter("drawn_layer", values, **defines, **_define(layer.blend))

    def _filter(self, name: str, values: Values, **defines: Any) -> None:
        self._passes.values = values
        self._passes.run(name, target := self._spare(values), **defines)
        values["lit"] = target

    def _files(self, card: SceneCard, *house: str) -> tuple[list[str], Sources]:
        """The house's files, what the card stands for, and the scene's own."""
        declared = f"the card of {card.name}"
        own = {**self._sources.own, declared: declarations(card).encode()}
        return [*house, declared, scene_source(card.name)], Sources(own)

    def _reduced(self, card: SceneCard) -> tuple[int, int]:
        scale = min(max(self._shader_scale * card.size, FEWEST_SOFT_ROWS / min(self._size)), 1)
        return round(self._size[0] * scale), round(self._size[1] * scale)

    def _spare(self, values: Values) -> moderngl.Texture:
        """A pass cannot read the texture that it writes, so two take turns."""
        first = self._texture("first", self._size)
        return self._texture("second", self._size) if values["lit"] is first else first

    def _texture(self, name: object, size: tuple[int, int], dtype: str = "f2") -> moderngl.Texture:
        def made() -> moderngl.Texture:
            texture = self._device.context.texture(size, 4, dtype=dtype)
            texture.repeat_x = texture.repeat_y = False
            return texture

        return self._passes.kept((name, size), made)

    def _framebuffer(self, texture: moderngl.Texture) -> moderngl.Framebuffer:
        return self._passes.kept(texture.glo, lambda: self._device.context.framebuffer([texture]))

    def _images(self, card: SceneCard) -> Values:
        files = {it: self._sources.find(file, scene_source(card.name)) for it, file in card.textures.items()}
        return {name: self._image(file) for name, file in files.items()}

    def _image(self, file: str) -> moderngl.Texture:
        return self._scenes.kept(file, lambda: self._device.context.texture(*_decoded(file, self._sources)))


def _define(blend: Blend) -> dict[str, object]:
    return {f"BLEND_{blend.upper().replace('-', '_')}": 1}


def _decoded(file: str, sources: Sources) -> tuple[tuple[int, int], int, bytes]:
    from PIL import Image

    try:
        image = Image.open(io.BytesIO(sources.content(file))).convert("RGBA")
    except (OSError, ValueError, Image.DecompressionBombError):
        raise UserError(f"{file} is damaged, too large, or not an image") from None
    return image.size, 4, image.tobytes()
