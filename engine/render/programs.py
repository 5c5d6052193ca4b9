"""GL programs: binding uniforms by name, and running a per-pixel shader as compute or as fragment."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import moderngl
import numpy as np

from songstage.engine.errors import UserError
from songstage.engine.render.device import Device
from songstage.engine.render.glsl import Defines, locating_errors, source
from songstage.engine.render.tiles import Tiles
from songstage.engine.scenes.sources import NO_OWN_FILES, Sources

Uniforms = Mapping[str, Any]  # numbers, sequences of them, and textures
Region = tuple[int, int, int, int]  # x, y, width and height in pixels

IMAGE_FORMATS = {"f1": "rgba8", "f2": "rgba16f", "f4": "rgba32f"}
WORK_GROUP = (16, 8)  # as in pixel_pass.glsl


class Program:
    """A GL program that binds only the uniforms that it reads, from a mapping shared by all passes."""

    def __init__(self, gl: moderngl.Program | moderngl.ComputeShader) -> None:
        self.gl = gl
        self._bound: dict[str, Any] = {}
        self._uniforms = {name: gl[name] for name in gl if isinstance(gl[name], moderngl.Uniform)}
        for set_for_each_draw in ("target", "paints"):
            self._uniforms.pop(set_for_each_draw, None)

    def bind(self, values: Uniforms) -> None:
        unit = 0
        for name, uniform in self._uniforms.items():
            if (value := values.get(name)) is None:
                raise UserError(f"nothing supplies a shader's uniform `{name}`: make it a param in the card")
            if isinstance(value, moderngl.Texture):
                value.use(unit)
                value, unit = unit, unit + 1
            if value is not self._bound.get(name):  # most values are unchanged between samples
                self._bound[name] = value
                set_uniform(uniform, value)


def set_uniform(uniform: Any, value: Any) -> None:
    """An array of vectors is 2D, or a list of tuples. It is cut to length, as compilers drop unused rows."""
    if isinstance(value, np.ndarray) and value.ndim == 2:
        uniform.write(value[: uniform.array_length].astype(np.float32))
        return
    if isinstance(value, list) and isinstance(value[0], tuple):
        value = value[: uniform.array_length] if uniform.array_length > 1 else value[0]
    uniform.value = value


def mesh_program(device: Device, name: str, **defines: object) -> Program:
    vertex, fragment = (
        source([name], {stage: 1, **defines}).text for stage in ("VERTEX_STAGE", "FRAGMENT_STAGE")
    )
    return Program(device.context.program(vertex_shader=vertex, fragment_shader=fragment))


class ParticleProgram:
    """A program with no vertex buffer: its vertex shader builds triangles from gl_VertexID."""

    def __init__(self, device: Device, vertex: str, fragment: str) -> None:
        self._program = Program(gl := device.context.program(vertex, fragment))
        self._vertex_array = device.context.vertex_array(gl, [])

    def run(self, values: Uniforms, triangles: int) -> None:
        self._program.bind(values)
        self._vertex_array.render(vertices=3 * triangles)

    def release(self) -> None:
        self._vertex_array.release()
        self._program.gl.release()


class Mask(NamedTuple):
    """Limits a pass to the pixels drawn in a depth buffer, or to the others. It forces a fragment shader."""

    depth: moderngl.Texture
    drawn: bool


class PixelPass:
    """Runs a shader's `shade` function over a texture, as a compute shader or else as a fragment shader.

    `names` are the files to join in place of `name`, which is then used only in error messages.
    """

    def __init__(
        self,
        device: Device,
        name: str,
        dtype: str,
        defines: Defines,
        mask: Mask | None,
        names: Sequence[str] = (),
        sources: Sources = NO_OWN_FILES,
        *,
        tiled: bool = False,
    ) -> None:
        self._context = context = device.context
        self._framebuffers: dict[int, moderngl.Framebuffer] = {}
        self._vertex_array, self._mask = None, mask
        self._tiles = context.buffer(reserve=8, dynamic=True) if tiled else None
        defines = {**defines, "TARGET_FORMAT": IMAGE_FORMATS[dtype]}
        compute = device.info.path == "compute" and mask is None and not tiled
        names = ["pixel_pass.glsl", *(names or [name])]
        listing = source(names, defines | {"COMPUTE_STAGE": compute}, 430 if compute else 330, sources)
        with locating_errors(listing, name):
            if compute:
                self._program = Program(context.compute_shader(listing.text))
            else:
                gl = context.program(
                    source(["tile.glsl" if tiled else "full_screen.glsl"], {}).text, listing.text
                )
                content = [(self._tiles, "2f", "tile")] if tiled else []
                self._program, self._vertex_array = Program(gl), context.vertex_array(gl, content)

    def run(self, target: moderngl.Texture, values: Uniforms, where: Region | Tiles) -> None:
        width, height = target.size
        own = {"target_size": (width, height), "target_texel": (1 / width, 1 / height), "region": where}
        if isinstance(where, Tiles):
            down, across = where.selected.shape
            self._program.bind({**values, **own, "tile_grid": (across, down), "tile_side": where.side})
            places = np.argwhere(where.selected)[:, ::-1].astype(np.float32, order="C")
            assert self._tiles
            self._tiles.orphan(places.nbytes)
            self._tiles.write(places)
            self._rasterise(
                target, (0, 0, across * where.side, down * where.side), moderngl.POINTS, len(places)
            )
            return
        self._program.bind({**values, **own})
        if isinstance(shader := self._program.gl, moderngl.ComputeShader):
            target.bind_to_image(0, read=False, write=True)
            shader.run(math.ceil(where[2] / WORK_GROUP[0]), math.ceil(where[3] / WORK_GROUP[1]))
            self._context.memory_barrier()
        else:
            self._rasterise(target, where, moderngl.TRIANGLES, 3)

    def release(self) -> None:
        for resource in (self._program.gl, self._vertex_array, self._tiles, *self._framebuffers.values()):
            if resource is not None:
                resource.release()

    def _rasterise(self, target: moderngl.Texture, viewport: Region, mode: int, vertices: int) -> None:
        context, mask = self._context, self._mask
        if target.glo not in self._framebuffers:
            self._framebuffers[target.glo] = context.framebuffer([target], mask.depth if mask else None)
        framebuffer = self._framebuffers[target.glo]
        framebuffer.viewport = viewport
        framebuffer.depth_mask = False
        framebuffer.use()
        context.enable_only(moderngl.PROGRAM_POINT_SIZE | (moderngl.DEPTH_TEST if mask else moderngl.NOTHING))
        context.depth_func = ">" if mask and mask.drawn else "<="
        assert self._vertex_array
        self._vertex_array.render(mode, vertices)
