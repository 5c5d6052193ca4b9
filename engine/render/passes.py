"""Running per-pixel functions by name, over the values of one frame."""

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
    """Each variant of a shader is compiled when it is first run."""

    def __init__(self, device: Device) -> None:
        self.values: dict[str, Any] = {}
        self._device = device
        self._kept: dict[Hashable, Any] = {}

    def run(
        self,
        name: str,
        target: moderngl.Texture | None = None,
        where: Region | Tiles | None = None,
        mask: Mask | None = None,
        **defines: Any,
    ) -> None:
        """Runs a shader over `target`, which by default is the texture of the same name."""
        target, tiled = target or self.values[name], isinstance(where, Tiles)
        if isinstance(where, Tiles) and not where.chosen.any():
            return
        key = (name, tiled, mask, *(define for define in defines.items() if define[1] is not False))
        compiled = self.kept(
            key, lambda: PixelPass(self._device, f"{name}.glsl", target.dtype, defines, mask, tiled=tiled)
        )
        compiled.run(target, self.values, where or (0, 0, target.width, target.height))

    def kept(self, key: Hashable, make: Callable[[], R]) -> R:
        """A program, or something that it reads, made once and kept until `release`."""
        if key not in self._kept:
            self._kept[key] = make()
        return self._kept[key]

    def averaging(self, pair: Sequence[moderngl.Texture], sample: int) -> moderngl.Texture:
        """The one of a pair in which to average this sample with those in the other."""
        self.values |= {"earlier": pair[1 - sample % 2], "sample_share": 1 / (sample + 1)}
        return pair[sample % 2]

    def release(self) -> None:
        """It can be used again, and then compiles afresh."""
        while self._kept:
            self._device.release(self._kept.popitem()[1])
