"""Drawing a frame: meshes into a G-buffer, then one per-pixel function after another."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain, groupby, pairwise
from typing import Any

import moderngl
import numpy as np
from numpy.typing import NDArray

from songstage.engine.direction.steering import Effects
from songstage.engine.errors import UserError
from songstage.engine.render.captions import Captioner
from songstage.engine.render.compositor import Compositor
from songstage.engine.render.device import Device
from songstage.engine.render.feedback import Feedback
from songstage.engine.render.impostors import ImpostorCards
from songstage.engine.render.meshes import Cost, Instances, Meshes, Sight, instances_of
from songstage.engine.render.programs import PixelPass, Program, Region, mesh_program
from songstage.engine.render.targets import BLOOM_SHORT_SIDES, Targets
from songstage.engine.render.uniforms import uniforms_of
from songstage.engine.render.view import View
from songstage.engine.scenes.frame import Frame
from songstage.engine.scenes.stack import Sheet, Stack, light_behind_words, settle_seconds, stage_stack
from songstage.engine.scenes.take import Take

LONGEST_SHUTTER = 1 / 48  # seconds
FEWEST_ROWS = 240  # a smaller frame is drawn larger and shrunk, or its edges would shimmer enough to flash
GL_CLIP_DISTANCE0 = 0x3000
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
        self._device, self._quality, self._effects = device, QUALITIES[quality], effects
        self._factor = min(math.ceil(FEWEST_ROWS / min(size)), largest // max(size))
        self._size = self._factor * size[0], self._factor * size[1]
        self._targets = Targets(
            device.context, self._size, size, self._quality.soft_scale, self._quality.shadow_size
        )
        self._meshes = Meshes(device.context)
        self._captioner = Captioner(device, self._targets.named["delivered"])
        self._mesh_programs: dict[tuple[str, str], Program] = {}
        self._impostors = ImpostorCards(device, min(self._size))
        self._passes: dict[tuple[Any, ...], PixelPass] = {}
        self._compositor = Compositor(device, self._size, self._quality.soft_scale)
        self._feedback = Feedback(device, self._size)
        self._staged: tuple[Take, Callable[[float], Stack], float] | None = None
        self._values: dict[str, Any] = {}

    def draw(self, take: Take, t: float, frame_seconds: float) -> None:
        if self._staged is None or self._staged[0] is not take:
            self._staged = take, stage_stack(take), settle_seconds(take.shot, take.sources)
        _, stack_at, settle = self._staged
        for moment in self._feedback.way_to(take, t, frame_seconds, settle) if settle else [t]:
            self._draw_stacks(take, stack_at, moment, frame_seconds, settle)
        if take.captions:
            self._captioner.draw(take, t, light_behind_words(take))

    def draw_frames(
        self, take: Take, frame_at: Callable[[float], Frame], t: float, frame_seconds: float
    ) -> None:
        """Like `draw`, with frames that come from elsewhere than the take's own scenes, and no captions."""
        self._draw_stacks(take, lambda moment: Stack(frame_at(moment)), t, frame_seconds)

    def coverage(self, take: Take, t: float, frame_seconds: float) -> float:
        """Draws a frame, and gives the share of it that its top layer covers. A model scene covers all."""
        self.draw(take, t, frame_seconds)
        return self._compositor.coverage(self._values)

    def _draw_stacks(
        self,
        take: Take,
        stack_at: Callable[[float], Stack],
        t: float,
        frame_seconds: float,
        settle: float = 0,
    ) -> None:
        quality, targets, printed = self._quality, self._targets, take.shot.lighting.printed
        shutter = min(quality.shutter * frame_seconds, LONGEST_SHUTTER)
        for sample, (x, y, moment) in enumerate(_sample_offsets(quality.samples)):
            if sample == 0 or shutter:
                stack = stack_at(now := t + moment * shutter)
                frame = stack.frame
                view = View(frame, take.shot, self._size, quality.shadow_size)
                groups = [instances_of(batch, view.origin, view.lighting) for batch in frame.batches]
                self._meshes.begin_frame(stack.batches)
                self._values = uniforms_of(take, frame, view, t, self._effects) | targets.named
                self._values |= targets.landscape(view.lighting)
                self._impostors.begin_frame(frame.impostors, view, self._values)
                if settle:
                    self._values |= self._feedback.uniforms(take.shot, frame_seconds, settle)
                self._compositor.begin_frame(take, stack, view, now, self._values)
                above = [
                    []
                    if isinstance(layer, Sheet)
                    else [instances_of(batch, view.origin, view.lighting) for batch in layer.batches]
                    for layer in stack.layers
                ]
                self._draw_soft_fields(stack, view, [*groups, *chain(*above)])
            self._values["jitter"] = (x / self._size[0], y / self._size[1])
            self._draw_sample(take, stack, view, groups)
            self._draw_layers(take, stack, view, above)
            # A lone sample has its edges smoothed by the last pass, unless that pass also bends the picture.
            resolved = quality.samples > 1 or frame.camera.warp > 0 or settle > 0
            picture = (
                self._accumulate("resolve", targets.pictures, sample) if resolved else self._values["lit"]
            )
            if not printed:
                taps = math.ceil(min(self._size) / BLOOM_SHORT_SIDES[0] / 2)
                highlights = self._accumulate("bloom_seed", targets.highlights, sample, TAPS=taps)

        self._values["picture"] = picture
        if settle:
            self._values["picture"] = self._feedback.linger(self._values, view.lighting)
        if defocus := self._effects.depth_of_field and frame.camera.aperture > 0 and not printed:
            self._run("defocus", targets.named["defocused"])
        if not printed:
            self._draw_glare(highlights)
        self._run("finish", targets.named["finished"], RESOLVED=resolved, DEFOCUS=defocus, GLARE=not printed)
        if self._factor > 1:
            self._run("shrink", targets.named["delivered"], FACTOR=self._factor)

    @property
    def cost(self) -> Cost:
        """Of the frame last drawn."""
        return self._meshes.cost

    def rgb(self) -> NDArray[np.uint8]:
        """The frame last drawn, shaped (row, column, channel)."""
        picture = self._targets.named["delivered"]
        return np.frombuffer(picture.read(), np.uint8).reshape(picture.height, -1, 4)[..., :3].copy()

    def yuv(self) -> NDArray[np.uint8]:
        """The same frame as limited-range BT.709 yuv420p: the Y, Cb and Cr planes, one after another."""
        (width, height), planes = self._targets.named["delivered"].size, self._targets.planes
        self._run("planes", planes, (0, 0, planes.width, height))
        self._run("planes", planes, (0, height, planes.width, height // 2), CHROMA=True)
        padded = np.frombuffer(planes.read(), np.uint8).reshape(planes.height, -1)
        chroma = padded[height:].reshape(height // 2, 2, -1)[..., : width // 2].swapaxes(0, 1)
        return np.concatenate([padded[:height, :width], chroma], axis=None).reshape(-1, width)

    def release(self) -> None:
        programs = [program.gl for program in self._mesh_programs.values()]
        owned = (
            self._meshes,
            self._impostors,
            self._compositor,
            self._feedback,
            self._captioner,
            self._targets,
        )
        for resource in (*owned, *programs, *self._passes.values()):
            resource.release()

    def _draw_soft_fields(self, stack: Stack, view: View, groups: list[Instances]) -> None:
        lighting, targets = view.lighting, self._targets
        if stack.ground and not groups:
            return
        self._draw_meshes(
            "shadow", targets.shadow, [group for group in groups if group.batch.casts_shadow], view.key_sees
        )
        if stack.ground:
            return
        if mirror := lighting.ground_wetness > 0:
            self._draw_meshes("mirror", targets.mirror, groups, view.ground_mirrors, coarser=1)
        name = "print_backdrop" if lighting.printed else "backdrop"
        self._run_in_bands(name, targets.named["backdrop"], view, MIRROR=mirror)

    def _draw_sample(self, take: Take, stack: Stack, view: View, groups: list[Instances]) -> None:
        """The ground of the stack, and the bodies that stand right on it."""
        lit = self._values["lit"] = self._targets.named["lit"]
        bodies = bool(groups) or not stack.ground
        medium, defines = self._fill_gbuffer(take, view, groups, occlusion=bodies)
        if stack.ground:
            self._compositor.lay_ground(stack.ground, self._values)
        else:
            pattern = {f"PATTERN_{stack.frame.markings.pattern.upper()}": True}
            self._run_in_bands(
                f"{medium}surround", lit, view, STARS=view.lighting.star_power > 0, **defines, **pattern
            )
        if bodies:
            self._run(f"{medium}bodies", lit, None, self._targets.body_mask, **defines)

    def _draw_layers(self, take: Take, stack: Stack, view: View, above: list[list[Instances]]) -> None:
        compositor = self._compositor
        for layer, groups in zip(stack.layers, above, strict=True):
            if isinstance(layer, Sheet):
                compositor.lay_sheet(layer, self._values, self._meshes.cost)
                continue
            compositor.smooth_edges(self._values)
            self._impostors.begin_frame(None, view, self._values)  # they belong to the bodies on the ground
            medium, defines = self._fill_gbuffer(take, view, groups)
            self._run(f"{medium}bodies", compositor.cleared(), None, self._targets.body_mask, **defines)
            compositor.lay_bodies(layer, self._values)
            self._impostors.begin_frame(stack.frame.impostors, view, self._values)

    def _fill_gbuffer(
        self, take: Take, view: View, groups: list[Instances], *, occlusion: bool = True
    ) -> tuple[str, dict[str, bool]]:
        """Gives the prefix and the defines of the passes that are to light it."""
        printed = take.shot.lighting.printed
        self._draw_meshes("gbuffer", self._targets.gbuffer, groups, view.camera_sees)
        if occlusion := occlusion and self._effects.occlusion and not printed:
            self._run("occlusion")
        return "print_" * printed, {f"FILL_{take.identity.ink.fill.upper()}": printed, "OCCLUSION": occlusion}

    def _accumulate(
        self, name: str, pair: Sequence[moderngl.Texture], sample: int, **defines: Any
    ) -> moderngl.Texture:
        """Average a pass over the samples, by reading one of a pair of textures and writing the other."""
        self._values |= {"earlier": pair[1 - sample % 2], "sample_share": 1 / (sample + 1)}
        self._run(name, pair[sample % 2], ACCUMULATE=sample > 0, **defines)
        return pair[sample % 2]

    def _draw_glare(self, highlights: moderngl.Texture) -> None:
        down, up = [highlights, *self._targets.bloom_down], self._targets.bloom_up
        for larger, smaller in pairwise(down):
            self._values["source"] = larger
            self._run("bloom_blur", smaller, SPREAD=1.0)
        bloom = down[-1]
        for level, summed in zip(down[-2::-1], up[::-1], strict=True):
            self._values |= {"source": bloom, "level": level}
            self._run("bloom_blur", summed, SPREAD=0.6, UPWARD=True)
            bloom = summed
        self._values |= {"bloom": bloom, "highlights": down[1]}
        self._run("glare")

    def _draw_meshes(
        self, name: str, target: moderngl.Framebuffer, groups: list[Instances], sight: Sight, coarser: int = 0
    ) -> None:
        context = self._device.context
        target.use()
        target.clear()
        context.enable_only(moderngl.DEPTH_TEST | moderngl.CULL_FACE)
        context.depth_func = "<"
        # Storing the top row first turns windings over, and the mirror turns them back.
        context.front_face = "cw" if name == "gbuffer" else "ccw"
        context.enable_direct(GL_CLIP_DISTANCE0)  # cuts off whatever is under the ground
        for skin, run in groupby(groups, lambda group: group.batch.skin * (name != "shadow")):
            if (name, skin) not in self._mesh_programs:
                defines = {skin: 1} if skin else {}
                self._mesh_programs[name, skin] = mesh_program(self._device, f"{name}.glsl", **defines)
            program = self._mesh_programs[name, skin]
            program.bind(self._values)
            self._meshes.draw(program, run, sight, coarser)
        self._impostors.draw(name, self._values, self._meshes.cost)
        context.disable_direct(GL_CLIP_DISTANCE0)

    def _run_in_bands(self, name: str, target: moderngl.Texture, view: View, **defines: Any) -> None:
        """Once each for the rows that see only sky, both, and only ground."""
        bands = pairwise((0, *view.horizon_rows(target.height), target.height))
        for (top, bottom), sky, ground in zip(bands, (True, True, False), (False, True, True), strict=True):
            if bottom > top:
                self._run(
                    name,
                    target,
                    (0, top, target.width, bottom - top),
                    SKY=sky,
                    GROUND=ground,
                    BOUNDLESS=view.lighting.boundless,
                    **defines,
                )

    def _run(
        self,
        name: str,
        target: moderngl.Texture | None = None,
        region: Region | None = None,
        mask: moderngl.Renderbuffer | None = None,
        **defines: Any,
    ) -> None:
        """Run a shader over `target`, which by default is the texture of the same name."""
        target = target or self._targets.named[name]
        key = (name, *((define, value) for define, value in defines.items() if value is not False))
        if key not in self._passes:
            self._passes[key] = PixelPass(self._device, f"{name}.glsl", target.dtype, defines, mask)
        self._passes[key].run(target, self._values, region or (0, 0, target.width, target.height))


def _sample_offsets(count: int) -> NDArray[np.float64]:
    """(sample, x y time), centred on 0: a lattice in which each has its own row, column and moment."""
    index = np.arange(count)[:, None]
    return ((index * (1, 5, 4) + (0, 1, 0)) % count + 0.5) / count - 0.5
