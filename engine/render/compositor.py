"""Blends shader, particle and model layers over the lit picture. GL resources are allocated on first use."""

import io
from typing import Any

import moderngl
import numpy as np
from numpy.typing import NDArray

from songstage.engine.direction.card import Blend, SceneCard
from songstage.engine.errors import UserError
from songstage.engine.render import scene_uniforms
from songstage.engine.render.device import Device
from songstage.engine.render.glsl import locating_errors, source
from songstage.engine.render.meshes import Cost
from songstage.engine.render.passes import Passes
from songstage.engine.render.programs import ParticleProgram, PixelPass
from songstage.engine.render.view import View
from songstage.engine.scenes.sources import Sources, scene_source
from songstage.engine.scenes.stack import Bodies, ShaderLayer, Stack
from songstage.engine.scenes.take import Take

MIN_REDUCED_ROWS = 120  # pixels on the short side of a shader that is drawn at reduced size
Values = dict[str, Any]


class Compositor:
    """The `draw_` methods read the picture from `values["lit"]`, and store the resulting texture there."""

    def __init__(self, device: Device, size: tuple[int, int], shader_scale: float) -> None:
        self._device, self._size, self._shader_scale = device, size, shader_scale
        # `_scenes` caches what is built from scene files, and is emptied when those files change.
        self._passes, self._scenes = Passes(device), Passes(device)
        self._sources = Sources()
        self._uniforms: dict[int, Values] = {}  # this frame's uniforms, by the layer's id
        self._top: ShaderLayer | None = None

    def begin_frame(self, take: Take, stack: Stack, view: View, t: float, values: Values) -> None:
        """Adds the scene uniforms to `values`, and draws the reduced-size shaders once for all samples."""
        layers = [layer for layer in (stack.ground, *stack.layers) if isinstance(layer, ShaderLayer)]
        top = (stack.ground, *stack.layers)[-1]
        self._top = top if isinstance(top, ShaderLayer) else None
        if not layers:
            return
        if take.sources != self._sources:
            self._scenes.release()
            self._sources = take.sources
        self._take = take
        values |= scene_uniforms.shared_uniforms(take, stack, view, t)
        consumed = {name for layer in layers for name in layer.card.consumes}
        if "parts" in consumed:
            values |= scene_uniforms.part_uniforms(take.rhythm, t)
        if "spectrum" in consumed:
            values["spectrum_bands"] = self._row("spectrum", scene_uniforms.spectrum(take.rhythm, t))
        if "waveform" in consumed:
            values["waveform_samples"] = self._row("waveform", scene_uniforms.waveform(take.signals, t))
        self._uniforms = {id(it): self._layer_uniforms(it, t) for it in layers}
        for index, layer in enumerate(layers):
            if layer.card.kind == "shader" and (layer.card.size < 1 or layer.card.detail):
                self._uniforms[id(layer)]["soft"] = self._texture(index, self._reduced_size(layer.card))
                if "depth" not in layer.card.consumes:
                    self._draw_reduced(layer, values)

    def draw_ground(self, layer: ShaderLayer, values: Values) -> None:
        self._shade(layer, values["lit"], values, BOTTOM=1)

    def draw_layer(self, layer: ShaderLayer, values: Values, cost: Cost) -> None:
        if layer.card.kind == "shader":
            if "depth" in layer.card.consumes and "soft" in self._uniforms[id(layer)]:
                self._draw_reduced(layer, values)
            self._shade(layer, target := self._next_target(values), values, **_blend_define(layer.blend))
            values["lit"] = target
            return
        cost.draw_calls += 1
        cost.triangles += 2 * layer.card.count
        if layer.blend == "normal":  # fixed-function blending, which touches only the covered pixels
            self._draw_particles(layer, values["lit"], values, alpha=moderngl.ZERO)
        else:
            self._draw_particles(layer, self.cleared_scratch(), values, alpha=moderngl.ONE)
            self._blend(layer, values)

    def cleared_scratch(self) -> moderngl.Texture:
        """Clears and returns the scratch texture in which a single layer is drawn before it is blended."""
        drawn = self._texture("drawn", self._size)
        self._framebuffer(drawn).clear()
        return drawn

    def draw_bodies(self, layer: Bodies, values: Values) -> None:
        """Blends a model layer that has already been lit into the `cleared_scratch` texture."""
        self._blend(layer, values, BODIES=1)

    def smooth_edges(self, values: Values) -> None:
        """Antialiases the bodies in the G-buffer. Call it before the next model layer overwrites them."""
        self._filter("resolve", values)

    def coverage(self, values: Values) -> float:
        """The fraction of the last frame that its top layer covers, whatever its blend mode."""
        if not (layer := self._top):
            return 1.0
        drawn = self.cleared_scratch()
        if layer.card.kind == "shader":
            self._shade(layer, drawn, values, ALONE=1)
        else:
            self._draw_particles(layer, drawn, values, alpha=moderngl.ONE)
        return float(np.frombuffer(drawn.read(), np.float16)[3::4].mean(dtype=np.float64))

    def release(self) -> None:
        self._scenes.release()
        self._passes.release()

    def _draw_reduced(self, layer: ShaderLayer, values: Values) -> None:
        self._shade(layer, self._uniforms[id(layer)]["soft"], values | {"jitter": (0, 0)}, SOFT=1)

    def _shade(self, layer: ShaderLayer, target: moderngl.Texture, values: Values, **defines: object) -> None:
        card, uniforms = layer.card, self._uniforms[id(layer)]
        if "soft" in uniforms and "SOFT" not in defines:
            defines |= {"ENLARGED": 1, "DETAIL": card.detail}
        defines |= scene_uniforms.defines_of(self._take, card)

        def compiled() -> PixelPass:
            names, sources = self._files(card, "house.glsl")
            return PixelPass(
                self._device, names[-1], "f2", defines, None, [*names, "shader_layer.glsl"], sources
            )

        shader = self._scenes.cached((card.name, *defines.items()), compiled)
        shader.run(target, values | uniforms, (0, 0, target.width, target.height))

    def _draw_particles(
        self, layer: ShaderLayer, target: moderngl.Texture, values: Values, alpha: int
    ) -> None:
        card, context = layer.card, self._device.context
        defines = scene_uniforms.defines_of(self._take, card) | {"CONSUMES_DEPTH": 1}

        def compiled() -> ParticleProgram:
            names, sources = self._files(card, "particle.glsl", "house.glsl")
            vertex = source([*names, "particle_layer.glsl"], defines | {"VERTEX_STAGE": 1}, sources=sources)
            fragment = source([*names[:2], "particle_layer.glsl"], defines, sources=sources)
            with locating_errors(vertex, names[-1]):
                return ParticleProgram(self._device, vertex.text, fragment.text)

        particles = self._scenes.cached((card.name, *defines.items()), compiled)
        self._framebuffer(target).use()
        context.enable_only(moderngl.BLEND)
        rest = moderngl.ONE_MINUS_SRC_ALPHA
        context.blend_func = moderngl.ONE, rest, alpha, rest  # type: ignore[assignment]
        particles.run(values | self._uniforms[id(layer)] | {"target_size": target.size}, 2 * card.count)

    def _blend(self, layer: ShaderLayer | Bodies, values: Values, **defines: object) -> None:
        values |= {"drawn": self._texture("drawn", self._size), "opacity": layer.opacity}
        self._filter("drawn_layer", values, **defines, **_blend_define(layer.blend))

    def _filter(self, name: str, values: Values, **defines: Any) -> None:
        self._passes.values = values
        self._passes.run(name, target := self._next_target(values), **defines)
        values["lit"] = target

    def _files(self, card: SceneCard, *headers: str) -> tuple[list[str], Sources]:
        """The shader files to join, in order: `headers`, the card's declarations, and the scene."""
        declared = f"the card of {card.name}"
        own = {**self._sources.own, declared: scene_uniforms.declarations(card).encode()}
        return [*headers, declared, scene_source(card.name)], Sources(own)

    def _reduced_size(self, card: SceneCard) -> tuple[int, int]:
        scale = min(max(self._shader_scale * card.size, MIN_REDUCED_ROWS / min(self._size)), 1)
        return round(self._size[0] * scale), round(self._size[1] * scale)

    def _next_target(self, values: Values) -> moderngl.Texture:
        """The ping-pong texture that does not hold the picture: a pass cannot read what it writes."""
        first = self._texture("first", self._size)
        return self._texture("second", self._size) if values["lit"] is first else first

    def _texture(self, name: object, size: tuple[int, int], dtype: str = "f2") -> moderngl.Texture:
        def made() -> moderngl.Texture:
            texture = self._device.context.texture(size, 4, dtype=dtype)
            texture.repeat_x = texture.repeat_y = False
            return texture

        return self._passes.cached((name, size), made)

    def _row(self, name: str, texels: NDArray[np.float32]) -> moderngl.Texture:
        """A texture of one row, filled with `texels` shaped (texel, 4)."""
        texture = self._texture(name, (len(texels), 1), "f4")
        texture.write(texels)
        return texture

    def _framebuffer(self, texture: moderngl.Texture) -> moderngl.Framebuffer:
        return self._passes.cached(texture.glo, lambda: self._device.context.framebuffer([texture]))

    def _layer_uniforms(self, layer: ShaderLayer, t: float) -> Values:
        scene, textures = scene_source(layer.card.name), layer.card.textures
        images = {name: self._image(self._sources.find(file, scene)) for name, file in textures.items()}
        return scene_uniforms.layer_uniforms(self._take, layer, t) | images

    def _image(self, file: str) -> moderngl.Texture:
        return self._scenes.cached(file, lambda: self._device.context.texture(*_decode(file, self._sources)))


def _blend_define(blend: Blend) -> dict[str, object]:
    return {f"BLEND_{blend.upper().replace('-', '_')}": 1}


def _decode(file: str, sources: Sources) -> tuple[tuple[int, int], int, bytes]:
    from PIL import Image

    try:
        image = Image.open(io.BytesIO(sources.content(file))).convert("RGBA")
    except (OSError, ValueError, Image.DecompressionBombError):
        raise UserError(f"{file} is damaged, too large, or not an image") from None
    return image.size, 4, image.tobytes()
