"""Draws a frame: the ground and the layers for each sample, then post-processing and captions."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import chain, pairwise
from typing import Any

import moderngl
import numpy as np
from numpy.typing import NDArray

from songstage.engine.direction.shot import Shot
from songstage.engine.direction.steering import Effects
from songstage.engine.direction.transitions import transition_progress
from songstage.engine.errors import UserError
from songstage.engine.render.captions import Captioner
from songstage.engine.render.compositor import Compositor
from songstage.engine.render.deferred import DeferredRenderer
from songstage.engine.render.device import Device, flusher
from songstage.engine.render.feedback import Feedback
from songstage.engine.render.media import MediumPainter
from songstage.engine.render.meshes import Cost, Instances, instances_of
from songstage.engine.render.passes import Passes
from songstage.engine.render.targets import BLOOM_SHORT_SIDES, Targets
from songstage.engine.render.tiles import Tiles
from songstage.engine.render.transitions import TransitionPainter
from songstage.engine.render.uniforms import uniforms_of
from songstage.engine.render.view import View
from songstage.engine.scenes.frame import Frame
from songstage.engine.scenes.stack import ShaderLayer, Stack, backdrop_lighting, settle_seconds, stage_stack
from songstage.engine.scenes.take import Take

LONGEST_SHUTTER = 1 / 48  # seconds
MIN_ROWS = 240  # smaller frames are supersampled, or their shimmering edges would count as flashes
ALL_EFFECTS = Effects()
StackAt = Callable[[float], Stack]  # by time in seconds


@dataclass(frozen=True)
class Quality:
    samples: int
    shutter: float  # the fraction of the frame's duration that the samples span
    soft_scale: float  # size of the backdrop, mirror, occlusion and defocus textures, relative to the frame
    shadow_size: tuple[int, int]
    shader_scale: float  # multiplies the `size` in a shader scene's card
    # A location fills the frame with lit surfaces, and costs about twice as much for each pixel.
    location_samples: int
    location_rows: float  # the most pixels along its short side; a larger frame is enlarged from these
    # Likewise for the picture that a medium redraws, which would turn finer detail into other marks.
    medium_rows: int


QUALITIES = {
    "draft": Quality(
        samples=1,
        shutter=0,
        soft_scale=0.5,
        shadow_size=(1536, 768),
        shader_scale=1,
        location_samples=1,
        location_rows=468,
        medium_rows=414,
    ),
    "standard": Quality(
        samples=3,
        shutter=0,
        soft_scale=0.5,
        shadow_size=(3072, 1536),
        shader_scale=2,
        location_samples=2,
        location_rows=math.inf,
        medium_rows=756,
    ),
    "final": Quality(
        samples=13,
        shutter=0.4,
        soft_scale=1.0,
        shadow_size=(4096, 2048),
        shader_scale=2,
        location_samples=13,
        location_rows=math.inf,
        medium_rows=1080,
    ),
}


@dataclass
class ShotState:
    """What is kept from one frame of a shot to the next: its layout, meshes, shadows and history."""

    models: DeferredRenderer
    compositor: Compositor
    feedback: Feedback
    staged: tuple[Take, StackAt, float] | None = None  # with the seconds that its feedback takes to settle

    def release(self) -> None:
        for part in self.models, self.compositor, self.feedback:
            part.release()


class Renderer:
    def __init__(
        self,
        device: Device,
        size: tuple[int, int],
        quality: str,
        effects: Effects = ALL_EFFECTS,
        *,
        tiled: bool | None = None,
        canvas: Targets | None = None,
    ) -> None:
        """`size` is (width, height) in pixels. `tiled` (see tiles.py) is the default on software GL.

        `canvas` is a larger renderer's targets, into which a medium is drawn so that it stays sharp.
        """
        largest = device.context.info["GL_MAX_TEXTURE_SIZE"]
        if max(size[0], size[1] * 3 // 2) > largest:
            raise UserError(
                f"{size[0]}x{size[1]} is too large for {device.info.renderer}: choose a smaller size"
            )
        self._quality, self._effects = QUALITIES[quality], effects
        self._supersampling = min(math.ceil(MIN_ROWS / min(size)), largest // max(size))
        self._size = self._supersampling * size[0], self._supersampling * size[1]
        self._targets = Targets(device, self._size, size, self._quality.soft_scale, self._quality.shadow_size)
        self._passes, self._flush = Passes(device), flusher(device.context)
        tiled = device.info.software if tiled is None else tiled
        self._new_state = lambda: ShotState(
            DeferredRenderer(device, self._targets, self._passes, effects, tiled=tiled),
            Compositor(device, self._size, self._quality.shader_scale),
            Feedback(device, self._size),
        )
        self._use_state(incoming=False)
        self._captioner = Captioner(device, self._targets.named["delivered"])
        self._transitions = TransitionPainter(device, self._targets.named["delivered"])
        self._medium = MediumPainter(self._size, canvas or self._targets, self._passes)
        self._smaller = partial(Renderer, device, quality=quality, effects=effects, tiled=tiled)
        self._drawn_by = self

    def draw(self, take: Take, t: float, frame_seconds: float) -> None:
        """Draws the frame at `t` seconds into the song. `frame_seconds` is 1 / fps."""
        if take.incoming and transition_progress(take.shot, take.incoming.shot, t):
            self._transitions.draw(take, t, partial(self._draw_shot, t=t, frame_seconds=frame_seconds))
        else:
            self._draw_shot(take, t=t, frame_seconds=frame_seconds)
        if take.captions:
            self._captioner.draw(take, t, backdrop_lighting(take))

    def draw_frames(
        self, take: Take, frame_at: Callable[[float], Frame], t: float, frame_seconds: float
    ) -> None:
        """Like `draw`, but `frame_at` supplies the frames in place of the take's scenes. No captions."""
        self._drawn_by = self
        self._use_state(incoming=False)
        self._draw_stacks(take, lambda moment: Stack(frame_at(moment)), t, frame_seconds)

    def coverage(self, take: Take, t: float, frame_seconds: float) -> float:
        """Draws a frame, and returns the fraction that its top layer covers: 1 for a model scene."""
        self.draw(take, t, frame_seconds)
        return self._drawn_by._compositor.coverage(self._drawn_by._passes.values)

    @property
    def cost(self) -> Cost:
        """The draw calls and triangles of the last frame."""
        return self._drawn_by._models.meshes.cost

    def rgb(self) -> NDArray[np.uint8]:
        """The last frame as 8-bit sRGB, shaped (height, width, 3), top row first."""
        picture = self._targets.named["delivered"]
        return np.frombuffer(picture.read(), np.uint8).reshape(picture.height, -1, 4)[..., :3].copy()

    def yuv(self) -> NDArray[np.uint8]:
        """The last frame as limited-range BT.709 yuv420p (Y, Cb, Cr), shaped (height * 3 / 2, width)."""
        return self.yuv_later()()

    def yuv_later(self) -> Callable[[], NDArray[np.uint8]]:
        """Starts an asynchronous read of `yuv`. Call the result before starting the second read after it."""
        (width, height), planes = self._targets.named["delivered"].size, self._targets.planes
        self._passes.run("planes", planes, (0, 0, planes.width, height))
        self._passes.run("planes", planes, (0, height, planes.width, height // 2), CHROMA=True)
        planes.read_into(buffer := next(self._targets.readback_buffers))
        self._flush()

        def collect() -> NDArray[np.uint8]:
            padded = np.frombuffer(buffer.read(), np.uint8).reshape(planes.height, -1)
            parts = padded[:height, :width], padded[height:, 0:width:2], padded[height:, 1:width:2]
            return np.concatenate(parts, axis=None).reshape(-1, width)

        return collect

    def release(self) -> None:
        for part in self._transitions, self._captioner, self._passes, self._targets:
            part.release()

    def _draw_shot(
        self, take: Take, incoming: bool = False, *, t: float, frame_seconds: float
    ) -> NDArray[np.float64]:
        """Draws one shot as the delivered picture, and returns its subject's place on screen."""
        self._drawn_by = drawer = self._drawer_of(take.shot)
        drawer._use_state(incoming=incoming)
        drawer._draw_scenes(take, t, frame_seconds)
        if drawer is not self:
            self._passes.values = self._targets.named | {"source": drawer._targets.named["delivered"]}
            if not take.shot.lighting.medium:
                self._passes.run("enlarge", self._targets.named["delivered"])
        return drawer._subject

    def _use_state(self, *, incoming: bool) -> None:
        """The two shots of a transition share the targets, but each has its own state."""
        state = self._state = self._passes.cached(("state", incoming), self._new_state)
        self._models, self._compositor, self._feedback = state.models, state.compositor, state.feedback

    def _drawer_of(self, shot: Shot) -> "Renderer":
        """This renderer, or a smaller one if the quality limits the shot's rows."""
        rows = self._quality.location_rows if shot.location else math.inf
        scale = (self._quality.medium_rows if shot.lighting.medium else rows) / min(self._size)
        if scale > 0.95 or self._supersampling > 1:
            return self
        size = round(scale * self._size[0]), round(scale * self._size[1])
        return self._passes.cached(size, partial(self._smaller, size=size, canvas=self._targets))

    def _draw_scenes(self, take: Take, t: float, frame_seconds: float) -> None:
        if self._state.staged is None or self._state.staged[0] is not take:
            self._state.staged = take, stage_stack(take), settle_seconds(take.shot, take.sources)
        _, stack_at, settle = self._state.staged
        for moment in self._feedback.times_to_draw(take, t, frame_seconds, settle) if settle else [t]:
            self._draw_stacks(take, stack_at, moment, frame_seconds, settle)

    def _draw_stacks(
        self, take: Take, stack_at: StackAt, t: float, frame_seconds: float, settle: float = 0
    ) -> None:
        quality, targets, passes = self._quality, self._targets, self._passes
        shutter = min(quality.shutter * frame_seconds, LONGEST_SHUTTER)
        samples = quality.location_samples if take.shot.location else quality.samples
        glare = not take.shot.lighting.printed
        for sample, (x, y, moment) in enumerate(_sample_offsets(samples).tolist()):
            if fresh := sample == 0 or shutter > 0:
                stack = stack_at(now := t + moment * shutter)
                view = self._begin(take, stack, t)
                if settle:
                    passes.values |= self._feedback.uniforms(take.shot, frame_seconds, settle)
                self._compositor.begin_frame(take, stack, view, now, passes.values)
                bodies = [
                    [instances_of(batch, view.origin, view.lighting) for batch in layer.batches]
                    for layer in (stack.frame, *stack.layers)
                    if not isinstance(layer, ShaderLayer)
                ]
                if any(bodies) or not stack.ground:
                    self._models.cast_shadows(view, list(chain(*bodies)))
            passes.values["jitter"] = (x / self._size[0], y / self._size[1])
            self._draw_ground(take, stack, view, bodies, fresh)
            self._draw_layers(take, stack, view, bodies[1:])
            # With one sample, the finish pass antialiases, unless warp or feedback needs that done first.
            if resolved := samples > 1 or stack.frame.camera.warp > 0 or settle > 0:
                picture = passes.accumulation_target(targets.pictures, sample)
                self._run_smoothing("resolve", picture, ACCUMULATE=sample > 0)
            if glare:
                highlights = passes.accumulation_target(targets.highlights, sample)
                taps = math.ceil(min(self._size) / BLOOM_SHORT_SIDES[0] / 2)
                passes.run("bloom_seed", highlights, ACCUMULATE=sample > 0, TAPS=taps)

        passes.values["picture"] = picture if resolved else passes.values["lit"]
        if settle:
            passes.values["picture"] = self._feedback.apply(passes.values, view.lighting)
        if medium := take.shot.lighting.medium:
            passes.values["exposure"] = 1.0  # the medium fades instead
        defocus = self._effects.depth_of_field and stack.frame.camera.aperture > 0 and glare and not medium
        if defocus:
            self._draw_defocus()
        if glare:
            self._draw_glare(highlights)
        finish = passes.run if resolved else self._run_smoothing
        finished = self._medium.source if medium else targets.named["finished"]
        finish("finish", finished, RESOLVED=resolved, DEFOCUS=defocus, GLARE=glare)
        if medium:
            self._medium.draw(take, t, on_plane=not (stack.ground or view.lighting.boundless))
        if self._supersampling > 1:
            passes.run("shrink", targets.named["delivered"], FACTOR=self._supersampling)

    def _begin(self, take: Take, stack: Stack, t: float) -> View:
        view = View(stack.frame, take.shot, self._size, self._quality.shadow_size)
        self._subject = view.on_screen(stack.frame.camera.subject.centre)
        textures = self._targets.named | self._targets.landscape(view.lighting)
        self._passes.values = uniforms_of(take, stack.frame, view, t, self._effects) | textures
        self._models.begin_frame(stack.frame, stack.batches, view, t)
        return view

    def _draw_ground(
        self, take: Take, stack: Stack, view: View, bodies: list[list[Instances]], fresh: bool
    ) -> None:
        """Draws the bottom layer of the stack, and the bodies that stand on it."""
        models, values = self._models, self._passes.values
        lit = values["lit"] = self._targets.named["lit"]
        # Samples share the occlusion texture, unless a later model layer has overwritten it.
        models.fill_gbuffer(view, bodies[0], take.identity.ink, first_sample=fresh or len(bodies) > 1)
        if stack.ground:
            self._compositor.draw_ground(stack.ground, values)
        else:
            if fresh:
                models.draw_backdrop(view, list(chain(*bodies)), one_sample=self._quality.samples == 1)
            models.draw_surround(view, lit, stack.frame.markings.pattern)
        if bodies[0] or not stack.ground:
            models.light_bodies(lit)
        models.draw_see_through(view)

    def _draw_layers(self, take: Take, stack: Stack, view: View, bodies: list[list[Instances]]) -> None:
        models, compositor, values = self._models, self._compositor, self._passes.values
        waiting = iter(bodies)
        for layer in stack.layers:
            if isinstance(layer, ShaderLayer):
                compositor.draw_layer(layer, values, self.cost)
                continue
            compositor.smooth_edges(values)
            models.impostors.begin_frame(None, view, values)  # impostors belong to the bottom layer
            models.fill_gbuffer(view, next(waiting), take.identity.ink, first_sample=True, bottom=False)
            models.light_bodies(compositor.cleared_scratch())
            compositor.draw_bodies(layer, values)
            models.impostors.begin_frame(stack.frame.impostors, view, values)

    def _run_smoothing(self, name: str, target: moderngl.Texture, **defines: Any) -> None:
        """Runs a pass that antialiases the bodies' edges. Tiles without edges get a cheaper variant."""
        if (edge_tiles := self._models.edge_tiles) is None:
            self._passes.run(name, target, **defines)
        else:
            self._passes.run(name, target, Tiles(edge_tiles), **defines)
            self._passes.run(name, target, Tiles(~edge_tiles), NO_EDGES=True, **defines)

    def _draw_defocus(self) -> None:
        passes, named = self._passes, self._targets.named
        passes.values["source"] = passes.values["picture"]
        passes.run("defocus", named["roughly_defocused"])
        passes.values["source"] = named["roughly_defocused"]
        passes.run("defocus", named["defocused"], FILL=True)

    def _draw_glare(self, highlights: moderngl.Texture) -> None:
        """Bloom by a down- and up-sampled pyramid (Jimenez, 2014), plus light shafts."""
        passes, down, up = self._passes, [highlights, *self._targets.bloom_down], self._targets.bloom_up
        for larger, smaller in pairwise(down):
            passes.values["source"] = larger
            passes.run("bloom_blur", smaller)
        bloom = down[-1]
        for level, summed in zip(down[-2:0:-1], up[::-1], strict=True):
            passes.values |= {"source": bloom, "level": level}
            passes.run("bloom_blur", summed, UPWARD=True)
            bloom = summed
        passes.values |= {"bloom": bloom, "level": highlights, "highlights": down[1]}
        passes.run("shafts")
        passes.run("glare")


def _sample_offsets(count: int) -> NDArray[np.float64]:
    """(count, 3) offsets in x, y and time, from -0.5 to 0.5: a rank-1 lattice, stratified on each axis."""
    index = np.arange(count)[:, None]
    return ((index * (1, 5, 4) + (0, 1, 0)) % count + 0.5) / count - 0.5
