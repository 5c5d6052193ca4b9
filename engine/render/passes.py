"""Running per-pixel functions by name, over the values of one frame."""

from collections.abc import Sequence
from typing import Any

import moderngl

from songstage.engine.render.device import Device
from songstage.engine.render.programs import Mask, PixelPass, Region
from songstage.engine.render.tiles import Tiles


class Passes:
    """Each variant of a shader is compiled when it is first run."""

    def __init__(self, device: Device) -> None:
        self.values: dict[str, Any] = {}
        self._device = device
        self._compiled: dict[tuple[Any, ...], PixelPass] = {}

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
        if key not in self._compiled:
            self._compiled[key] = PixelPass(
                self._device, f"{name}.glsl", target.dtype, defines, mask, tiled=tiled
            )
        self._compiled[key].run(target, self.values, where or (0, 0, target.width, target.height))

    def averaging(self, pair: Sequence[moderngl.Texture], sample: int) -> moderngl.Texture:
        """The one of a pair in which to average this sample with those in the other."""
        self.values |= {"earlier": pair[1 - sample % 2], "sample_share": 1 / (sample + 1)}
        return pair[sample % 2]

    def release(self) -> None:
        for compiled in self._compiled.values():
            compiled.release()
