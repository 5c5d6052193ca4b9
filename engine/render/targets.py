"""The textures that a frame passes through."""

import moderngl
import numpy as np
from numpy.typing import NDArray

from songstage.engine.render import textures

BLOOM_SHORT_SIDES = (180, 90, 45, 23, 12, 6)  # whatever the frame's size


class Targets:
    def __init__(
        self,
        context: moderngl.Context,
        size: tuple[int, int],
        soft_scale: float,
        shadow_size: tuple[int, int],
    ) -> None:
        self._context = context
        self._owned: list[moderngl.Texture | moderngl.Framebuffer] = []
        width, height = size

        def scaled(factor: float) -> tuple[int, int]:
            return max(1, round(width * factor)), max(1, round(height * factor))

        soft = scaled(soft_scale)
        self.named = {
            "noise": self._tiling(textures.billows()),
            "ridge_profile": self._tiling(textures.ridges()),
            "shadow_map": self._depth(shadow_size),
            "reflection": self._colour(soft),
            "depths": self._depth(size, compared=False),
            "normals": self._colour(size, nearest=True),
            "albedos": self._colour(size, "f1"),
            "edges": self._colour(size, "f1"),
            "backdrop": self._colour(soft),
            "occlusion": self._colour(scaled(soft_scale * 0.7), "f1"),
            "lit": self._colour(size),
            "defocused": self._colour(soft),
            "glare": self._colour(scaled(BLOOM_SHORT_SIDES[0] / min(size))),
            "finished": self._colour(size, "f1"),
        }
        self.pictures = self._colour(size), self._colour(size)
        self.bloom_down = [self._colour(scaled(side / min(size))) for side in BLOOM_SHORT_SIDES]
        self.bloom_up = [self._colour(level.size) for level in self.bloom_down[:-1]]
        self.planes = self._colour((-(-width // 8) * 2, height * 3 // 2), "f1")

        named = self.named
        self.shadow = self._framebuffer([], named["shadow_map"])
        self.mirror = self._framebuffer([named["reflection"]], self._depth(soft))
        self.gbuffer = self._framebuffer(
            [named["normals"], named["albedos"], named["edges"]], named["depths"]
        )

    def release(self) -> None:
        for resource in self._owned:
            resource.release()

    def _colour(self, size: tuple[int, int], dtype: str = "f2", *, nearest: bool = False) -> moderngl.Texture:
        texture = self._context.texture(size, 4, dtype=dtype)
        return self._own(texture, moderngl.NEAREST if nearest else moderngl.LINEAR)

    def _depth(self, size: tuple[int, int], *, compared: bool = True) -> moderngl.Texture:
        texture = self._context.depth_texture(size)
        texture.compare_func = "<=" if compared else ""
        return self._own(texture, moderngl.LINEAR if compared else moderngl.NEAREST)

    def _tiling(self, texels: NDArray[np.float16]) -> moderngl.Texture:
        texture = self._context.texture(texels.shape[1::-1], 4, texels, dtype="f2")
        self._owned.append(texture)
        return texture

    def _own(self, texture: moderngl.Texture, sampling: int) -> moderngl.Texture:
        texture.repeat_x = texture.repeat_y = False
        texture.filter = sampling, sampling
        self._owned.append(texture)
        return texture

    def _framebuffer(self, colours: list[moderngl.Texture], depth: moderngl.Texture) -> moderngl.Framebuffer:
        framebuffer = self._context.framebuffer(colours, depth)
        self._owned.append(framebuffer)
        return framebuffer
