"""The render targets of a frame, and the textures that its shaders sample."""

import math
from itertools import cycle

import moderngl

from songstage.engine.look.lighting import Lighting
from songstage.engine.render import textures
from songstage.engine.render.device import Device
from songstage.engine.render.passes import Resource
from songstage.engine.render.tiles import grid_of

BLOOM_SHORT_SIDES = (180, 90, 45, 23, 12, 6)  # pixels; fixed, so bloom is the same at any frame size
GBUFFER = ("normals", "albedos", "edges", "depths", "finishes")  # in the order that gbuffer.glsl writes them


class Targets:
    """Frames are drawn at `size`, and shrunk to `delivered`. Sizes are (width, height) in pixels."""

    def __init__(
        self,
        device: Device,
        size: tuple[int, int],
        delivered: tuple[int, int],
        soft_scale: float,
        shadow_size: tuple[int, int],
    ) -> None:
        self._device, self._context = device, (context := device.context)
        self._owned: list[Resource] = []
        self._landscapes: dict[str, moderngl.Texture] = {}
        width, height = size

        def scaled(factor: float) -> tuple[int, int]:
            return max(1, round(width * factor)), max(1, round(height * factor))

        soft = scaled(soft_scale)
        self.named = named = {
            "billows": self._tiling(textures.billows()),
            "shadow_map": self._clamped(context.depth_texture(shadow_size)),
            "reflection": self._colour(soft),
            "normals": self._colour(size, sampling=moderngl.NEAREST),
            "albedos": self._colour(size, "f1"),
            "edges": self._colour(size, "f1"),
            "finishes": self._colour(size, "f1"),
            "blurred_reflection": self._colour(soft),
            "key_in_air": self._colour(scaled(soft_scale * 0.7)),
            "beams": self._colour(scaled(soft_scale * 0.7)),
            "depths": self._clamped(context.texture(size, 1, dtype="f4"), moderngl.NEAREST),
            "tile_cover": self._colour(grid_of(size), "f1"),
            "backdrop": self._colour(soft),
            "occlusion": self._colour(scaled(soft_scale * 0.7), "f1"),
            "lit": self._colour(size),
            "roughly_defocused": self._colour(scaled(soft_scale * 0.75)),
            "defocused": self._colour(scaled(soft_scale * 0.75)),
            "glare": self._colour(scaled(BLOOM_SHORT_SIDES[0] / min(size))),
            "finished": self._colour(size, "f1"),
        }
        self.pictures = self._colour(size), self._colour(size)
        self.bloom_down = [self._colour(scaled(side / min(size))) for side in BLOOM_SHORT_SIDES[1:]]
        self.highlights = self._colour(named["glare"].size), self._colour(named["glare"].size)
        self.bloom_up = [self._colour(level.size) for level in self.bloom_down[:-1]]
        named["shafts"] = self._colour(self.bloom_down[0].size)
        named["delivered"] = named["finished"] if delivered == size else self._colour(delivered, "f1")
        self.planes = self._colour((math.ceil(delivered[0] / 4), delivered[1] * 3 // 2), "f1")
        buffers = [context.buffer(reserve=4 * math.prod(self.planes.size), dynamic=True) for _ in range(2)]
        self.readback_buffers = cycle(buffers)

        self.body_mask = named["body_mask"] = self._clamped(context.depth_texture(size))
        mirror_depth = context.depth_renderbuffer(soft)
        self.shadow = context.framebuffer([], named["shadow_map"])
        self.mirror = context.framebuffer([named["reflection"]], mirror_depth)
        self.gbuffer = context.framebuffer([named[name] for name in GBUFFER], self.body_mask)
        # The other attachments are read only where there is a body, and need no clearing.
        self.gbuffer_to_clear = context.framebuffer([named["edges"], named["depths"]], self.body_mask)
        self.blended = context.framebuffer([named["lit"]], self.body_mask)
        self.blended.depth_mask = False
        self._owned += [self.blended]
        self._owned += [*buffers, self.gbuffer_to_clear, mirror_depth, self.shadow, self.mirror, self.gbuffer]

    def landscape(self, lighting: Lighting) -> dict[str, moderngl.Texture]:
        """The textures of one world's ground and skyline, each uploaded when it is first needed."""
        if lighting.ground not in self._landscapes:
            self._landscapes[lighting.ground] = self._tiling(textures.ground(lighting.ground))
        if lighting.skyline not in self._landscapes:
            self._landscapes[lighting.skyline] = self._tiling(textures.ridges(lighting.skyline))
        ground, ridges = self._landscapes[lighting.ground], self._landscapes[lighting.skyline]
        return {"ground_texture": ground, "ridge_profile": ridges}

    def release(self) -> None:
        self._device.release(*self._owned)

    def colour(self, size: tuple[int, int], dtype: str) -> moderngl.Texture:
        """A further target, which is released with the others."""
        return self._colour(size, dtype)

    def _colour(
        self, size: tuple[int, int], dtype: str = "f2", sampling: int = moderngl.LINEAR
    ) -> moderngl.Texture:
        return self._clamped(self._context.texture(size, 4, dtype=dtype), sampling)

    def _clamped(self, texture: moderngl.Texture, sampling: int = moderngl.LINEAR) -> moderngl.Texture:
        texture.repeat_x = texture.repeat_y = False
        texture.filter = sampling, sampling
        self._owned.append(texture)
        return texture

    def _tiling(self, texels: textures.Texels) -> moderngl.Texture:
        texture = self._context.texture(texels.shape[1::-1], 4, texels, dtype="f2")
        self._owned.append(texture)
        return texture
