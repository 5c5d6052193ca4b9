"""GLSL programs: uniforms by name, and per-pixel functions run on either GL path."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import moderngl

from songstage.engine.render.device import Device
from songstage.engine.render.glsl import Defines, blaming, source
from songstage.engine.scenes.sources import NO_OWN_FILES, Sources

Uniforms = Mapping[str, Any]  # numbers, sequences of them, and textures
Region = tuple[int, int, int, int]

IMAGE_FORMATS = {"f1": "rgba8", "f2": "rgba16f", "f4": "rgba32f"}
WORK_GROUP = (16, 8)  # as in pixel_pass.glsl


class Program:
    """Takes from a shared mapping just the uniforms that its shader reads."""

    def __init__(self, gl: moderngl.Program | moderngl.ComputeShader) -> None:
        self.gl = gl
        self._uniforms = {name: gl[name] for name in gl if isinstance(gl[name], moderngl.Uniform)}
        for set_for_each_draw in ("target", "paints"):
            self._uniforms.pop(set_for_each_draw, None)

    def bind(self, values: Uniforms) -> None:
        unit = 0
        for name, uniform in self._uniforms.items():
            value = values[name]
            if isinstance(value, moderngl.Texture):
                value.use(unit)
                value, unit = unit, unit + 1
            uniform.value = value  # type: ignore[union-attr]


def mesh_program(device: Device, name: str, **defines: object) -> Program:
    vertex, fragment = (
        source([name], {stage: 1, **defines}).text for stage in ("VERTEX_STAGE", "FRAGMENT_STAGE")
    )
    return Program(device.context.program(vertex_shader=vertex, fragment_shader=fragment))


class PixelPass:
    """Runs a shader's `shade` function over a texture, as a compute shader or else as a fragment shader.

    With a `mask` it runs only where that depth buffer was drawn in, which needs a fragment's depth test.
    `names` are the files to join, if there is more to it than `name`.
    """

    def __init__(
        self,
        device: Device,
        name: str,
        dtype: str,
        defines: Defines,
        mask: moderngl.Renderbuffer | None,
        names: Sequence[str] = (),
        sources: Sources = NO_OWN_FILES,
    ) -> None:
        self._context = context = device.context
        self._framebuffers: dict[int, moderngl.Framebuffer] = {}
        self._triangle, self._mask = None, mask
        defines = {**defines, "TARGET_FORMAT": IMAGE_FORMATS[dtype]}
        compute = device.info.path == "compute" and mask is None
        names = ["pixel_pass.glsl", *(names or [name])]
        listing = source(names, defines | {"COMPUTE_STAGE": compute}, 430 if compute else 330, sources)
        with blaming(listing, name):
            if compute:
                self._program = Program(context.compute_shader(listing.text))
            else:
                gl = context.program(source(["full_screen.glsl"], {}).text, listing.text)
                self._program, self._triangle = Program(gl), context.vertex_array(gl, [])

    def run(self, target: moderngl.Texture, values: Uniforms, region: Region) -> None:
        self._program.bind(
            {
                **values,
                "region": region,
                "target_size": target.size,
                "target_texel": (1 / target.width, 1 / target.height),
            }
        )
        if isinstance(shader := self._program.gl, moderngl.ComputeShader):
            target.bind_to_image(0, read=False, write=True)
            shader.run(math.ceil(region[2] / WORK_GROUP[0]), math.ceil(region[3] / WORK_GROUP[1]))
            self._context.memory_barrier()
            return
        if target.glo not in self._framebuffers:
            self._framebuffers[target.glo] = self._context.framebuffer([target], self._mask)
        framebuffer = self._framebuffers[target.glo]
        framebuffer.viewport = region
        framebuffer.depth_mask = False
        framebuffer.use()
        self._context.enable_only(moderngl.DEPTH_TEST if self._mask else moderngl.NOTHING)
        self._context.depth_func = ">"
        assert self._triangle
        self._triangle.render(vertices=3)

    def release(self) -> None:
        for resource in (self._program.gl, self._triangle, *self._framebuffers.values()):
            if resource is not None:
                resource.release()
