"""Runs full-screen shader passes by name, and caches their programs."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, Protocol, TypeVar

import moderngl

from songstage.engine.render.device import Device
from songstage.engine.render.programs import Mask, PixelPass, Region
from songstage.engine.render.tiles import Tiles


class Resource(Protocol):
    def release(self) -> None: ...


R = TypeVar("R", bound=Resource)


class Passes:
    """`values` holds the frame's uniforms and textures. Each shader variant is compiled on first use."""

    def __init__(self, device: Device) -> None:
        self.values: dict[str, Any] = {}
        self._device = device
        self._cache: dict[Hashable, Any] = {}

    def run(
        self,
        name: str,
        target: moderngl.Texture | None = None,
        where: Region | Tiles | None = None,
        mask: Mask | None = None,
        **defines: Any,
    ) -> None:
        """Runs NAME.glsl over `where` in `target`: by default, all of the texture `values[name]`."""
        target, tiled = target or self.values[name], isinstance(where, Tiles)
        if isinstance(where, Tiles) and not where.selected.any():
            return
        key = (name, tiled, mask, *(define for define in defines.items() if define[1] is not False))
        compiled = self.cached(
            key, lambda: PixelPass(self._device, f"{name}.glsl", target.dtype, defines, mask, tiled=tiled)
        )
        compiled.run(target, self.values, where or (0, 0, target.width, target.height))

    def cached(self, key: Hashable, make: Callable[[], R]) -> R:
        """Returns the resource stored under `key`, calling `make` on first use. It lives until `release`."""
        if key not in self._cache:
            self._cache[key] = make()
        return self._cache[key]

    def accumulation_target(self, pair: Sequence[moderngl.Texture], sample: int) -> moderngl.Texture:
        """Sets accumulate.glsl's uniforms for a running mean, and returns which of `pair` to write."""
        self.values |= {"earlier": pair[1 - sample % 2], "sample_share": 1 / (sample + 1)}
        return pair[sample % 2]

    def release(self) -> None:
        """Empties the cache. The object stays usable."""
        while self._cache:
            self._device.release(self._cache.popitem()[1])
