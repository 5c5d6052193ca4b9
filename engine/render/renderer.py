"""Drawing a frame: meshes into a G-buffer, then one per-pixel function after another."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import moderngl
import numpy as np
from numpy.typing import NDArray

from songstage.engine.direction.steering import Effects
from songstage.engine.errors import UserError
from songstage.engine.render.device import Device
from songstage.engine.render.meshes import Meshes, instances_of
from songstage.engine.render.programs import PixelPass, Region, mesh_program
from songstage.engine.render.targets import BLOOM_SHORT_SIDES, Targets
from songstage.engine.render.view import View
from songstage.engine.scenes.catalog import stage
from songstage.engine.scenes.frame import Frame
from songstage.engine.scenes.take import Take

LONGEST_SHUTTER = 1 / 48  # seconds
ALL_EFFECTS = Effects()


@dataclass(frozen=True)
class Quality:
    samples: int
    shutter: float  # share of the frame's time that the samples span
    soft_scale: float  # size of the soft fields against the frame
    shadow_size: tuple[int, int]


QUALITIES = {
    "draft": Quality(samples=1, shutter=0, soft_scale=0.5, shadow_size=(1536, 768)),
    "standard": Quality(samples=3, shutter=0, soft_scale=0.5, shadow_size=(3072, 1536)),
    "final": Quality(samples=13, shutter=0.4, soft_scale=1.0, shadow_size=(4096, 2048)),
}


class Renderer:
    def __init__(
        self, device: Device, size: tuple[int, int], quality: str, effects: Effects = ALL_EFFECTS
    ) -> None:
        largest = device.context.info["GL_MAX_TEXTURE_SIZE"]
        if max(size[0], size[1] * 3 // 2) > largest:
            raise UserError(
                f"{size[0]}x{size[1]} is too large for {device.info.renderer}: choose a smaller size"
            )
        self._device, self._size, self._quality, self._effects = device, size, QUALITIES[quality], effects
        self._targets = Targets(device.context, size, self._quality.soft_scale, self._quality.shadow_size)
        self._meshes = Meshes(device.context)
        self._mesh_programs = {
            name: mesh_program(device, f"{name}.glsl") for name in ("shadow", "mirror", "gbuffer")
        }
        self._passes: dict[tuple[Any, ...], PixelPass] = {}
        self._staged: tuple[Take, Callable[[float], Frame]] | None = None
        self._values: dict[str, Any] = {}

    def draw(self, take: Take, t: float, frame_seconds: float) -> None:
        if self._staged is None or self._staged[0] is not take:
            self._meshes.forget()
            self._staged = take, stage(take)
        quality = self._quality
        shutter = min(quality.shutter * frame_seconds, LONGEST_SHUTTER)
        pictures = self._targets.pictures
        for sample, (x, y, moment) in enumerate(_sample_offsets(quality.samples)):
            jitter = (x / self._size[0], y / self._size[1])
            if sample == 0 or shutter:
                frame = self._staged[1](t + moment * shutter)
                view = View(frame, take.shot, t + moment * shutter, self._size, quality.shadow_size)
                groups = [instances_of(batch, view.origin, take.shot.lighting) for batch in frame.batches]
                self._values = view.uniforms(self._effects) | self._targets.named
                self._values |= {"jitter": (0, 0), "paints": [(0, 0, 0, 0)] * 3}
                self._draw_meshes("shadow", self._targets.shadow, groups, view.key_sees)
                self._draw_meshes("mirror", self._targets.mirror, groups, view.ground_mirrors, coarser=1)
                self._run("backdrop")
            self._values["jitter"] = jitter
            self._draw_meshes("gbuffer", self._targets.gbuffer, groups, view.camera_sees)
            self._light(frame, view)
            picture, earlier = pictures[sample % 2], pictures[1 - sample % 2]
            self._values |= {"picture": picture, "earlier": earlier, "sample_share": 1 / (sample + 1)}
            self._run("resolve", picture, ACCUMULATE=sample > 0)
        self._develop(defocus=self._effects.depth_of_field and frame.camera.aperture > 0)

    def rgb(self) -> NDArray[np.uint8]:
        """The frame last drawn, shaped (row, column, channel)."""
        width, height = self._size
        return (
            np.frombuffer(self._targets.named["finished"].read(), np.uint8)
            .reshape(height, width, 4)[..., :3]
            .copy()
        )

    def yuv(self) -> NDArray[np.uint8]:
        """The same frame as limited-range BT.709 yuv420p: the Y, Cb and Cr planes, one after another."""
        (width, height), planes = self._size, self._targets.planes
        self._run("planes", planes, (0, 0, planes.width, height))
        self._run("planes", planes, (0, height, planes.width, height // 2), CHROMA=True)
        padded = np.frombuffer(planes.read(), np.uint8).reshape(planes.height, -1)
        chroma = padded[height:].reshape(height // 2, 2, -1)[..., : width // 2].swapaxes(0, 1)
        return np.concatenate([padded[:height, :width], chroma], axis=None).reshape(-1, width)

    def release(self) -> None:
        programs = [program.gl for program in self._mesh_programs.values()]
        for resource in (self._meshes, self._targets, *programs, *self._passes.values()):
            resource.release()

    def _draw_meshes(
        self, name: str, target: moderngl.Framebuffer, groups: Any, sight: Any, coarser: int = 0
    ) -> None:
        context, program = self._device.context, self._mesh_programs[name]
        target.use()
        target.clear()
        context.enable_only(moderngl.DEPTH_TEST | moderngl.CULL_FACE)
        # Storing the top row first turns windings over, and the mirror turns them back.
        context.front_face = "cw" if name == "gbuffer" else "ccw"
        program.bind(self._values)
        self._meshes.draw(program, groups, sight, coarser)

    def _light(self, frame: Frame, view: View) -> None:
        if self._effects.occlusion:
            self._run("occlusion")
        # Software GL runs both sides of a branch, so rows that cannot see the sky or the ground are drawn without it.
        width, height = self._size
        bands = pairwise((0, *view.horizon_rows(height), height))
        for (top, bottom), sky, ground in zip(bands, (True, True, False), (False, True, True), strict=True):
            if bottom > top:
                defines = {
                    f"PATTERN_{frame.markings.pattern.upper()}": ground,
                    "OCCLUSION": self._effects.occlusion,
                }
                region = (0, top, width, bottom - top)
                self._run("light", self._targets.named["lit"], region, SKY=sky, GROUND=ground, **defines)

    def _develop(self, *, defocus: bool) -> None:
        targets = self._targets
        if defocus:
            self._run("defocus", targets.named["defocused"])
        self._run(
            "bloom_seed", targets.bloom_down[0], TAPS=math.ceil(min(self._size) / BLOOM_SHORT_SIDES[0] / 2)
        )
        for larger, smaller in pairwise(targets.bloom_down):
            self._values["source"] = larger
            self._run("bloom_blur", smaller, SPREAD=1.0)
        bloom = targets.bloom_down[-1]
        for level, sum_ in zip(targets.bloom_down[-2::-1], targets.bloom_up[::-1], strict=True):
            self._values |= {"source": bloom, "level": level}
            self._run("bloom_blur", sum_, SPREAD=0.6, UPWARD=True)
            bloom = sum_
        self._values |= {"bloom": bloom, "highlights": targets.bloom_down[1]}
        self._run("glare")
        self._run("finish", targets.named["finished"], DEFOCUS=defocus)

    def _run(
        self,
        name: str,
        target: moderngl.Texture | None = None,
        region: Region | None = None,
        **defines: object,
    ) -> None:
        """Run a shader over `target`, which by default is the texture of the same name."""
        target = target or self._targets.named[name]
        key = (name, *((define, value) for define, value in defines.items() if value is not False))
        if key not in self._passes:
            self._passes[key] = PixelPass(self._device, f"{name}.glsl", target.dtype, defines)
        self._passes[key].run(target, self._values, region or (0, 0, *target.size))


def _sample_offsets(count: int) -> NDArray[np.float64]:
    """(sample, x y time), each centred on 0: a lattice that gives every sample its own row, column and moment."""
    index = np.arange(count)[:, None]
    return (index * (1, 5, 3 if count > 3 else 1) % count + 0.5) / count - 0.5
