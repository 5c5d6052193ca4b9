"""Draws props and particles. A mesh or a texture is uploaded on first use, and freed once unused."""

from collections.abc import Iterable, Sequence
from typing import Any

import moderngl
import numpy as np

from songstage.engine.actors.finishes import Finish
from songstage.engine.modelling.material import Material, Texture
from songstage.engine.modelling.mesh import VERTEX, Mesh
from songstage.engine.modelling.particles import Particles
from songstage.engine.modelling.prop import Prop
from songstage.engine.render.device import Device
from songstage.engine.render.meshes import Cost, Cull, layout_of
from songstage.engine.render.programs import Program, mesh_program

COPY = np.dtype([(name, "f4", 4) for name in ("x", "y", "z", "colour")])
WANDER_RATE = 0.06  # radians a second of the phase that particles wander by
Values = dict[str, Any]


class Props:
    """The caller binds the framebuffer and sets the depth test. `t` is the time by which textures flow."""

    def __init__(self, device: Device) -> None:
        self._device, self._context = device, device.context
        self._copies = self._context.buffer(reserve=COPY.itemsize, dynamic=True)
        self._programs: dict[tuple[Any, ...], Program] = {}
        self._arrays: dict[tuple[Mesh | None, Program], moderngl.VertexArray] = {}
        self._buffers: dict[Mesh, tuple[moderngl.Buffer, moderngl.Buffer]] = {}
        self._textures: dict[tuple[Texture, str], moderngl.Texture] = {}

    def draw(
        self, props: Iterable[Prop], values: Values, cull: Cull | None, t: float, cost: Cost, **defines: Any
    ) -> None:
        """`defines` names the pass, as prop.glsl lists them."""
        for prop in props:
            rows = np.concatenate(
                [prop.copies[:, :3].reshape(-1, 12), prop.colours], axis=1, dtype=np.float32
            )
            if cull:
                centres, radii = prop.spheres
                rows = rows[cull(centres - values["camera_position"], radii)]
            if not len(rows):
                continue
            material = prop.material
            own, variant = self._uniforms(material, t), _variant(material, defines)
            if prop.bones is not None:
                own["bones"], variant["BONES"] = prop.bones[:, :3].reshape(-1, 4), len(prop.bones)
            program = self._program("prop.glsl", defines | variant)
            program.bind(values | own)
            # A wall casts a shadow whichever way it faces.
            culled = not (material.two_sided or "SHADOW" in defines)
            (self._context.enable if culled else self._context.disable)(moderngl.CULL_FACE)
            self._copies.orphan(rows.nbytes)
            self._copies.write(rows)
            self._array(prop.mesh, program).render(instances=len(rows))
            cost.draw_calls += 1
            cost.triangles += len(rows) * len(prop.mesh.faces)

    def draw_particles(self, groups: Sequence[Particles], values: Values, t: float, cost: Cost) -> None:
        self._context.disable(moderngl.CULL_FACE)
        for index, group in enumerate(groups):
            program = self._program("sprites.glsl", {group.sprite.upper(): 1})
            low, velocity = np.asarray(group.low), np.asarray(group.velocity)
            box = group.high - low
            own = {name: getattr(group, name) for name in ("colour", "radius", "wander", "opacity", "in_key")}
            own |= {
                "low": low - values["camera_position"],
                "box": box,
                "travel": velocity * t / box % 4,
                "streak": velocity * group.streak,
                "phase": WANDER_RATE * t % (2 * np.pi),
                "seed": 2 * index,
            }
            program.bind(values | {f"sprite_{name}": value for name, value in own.items()})
            if (None, program) not in self._arrays:
                self._arrays[None, program] = self._context.vertex_array(program.gl, [])
            self._arrays[None, program].render(moderngl.TRIANGLES, vertices=6 * group.count)
            cost.draw_calls += 1
            cost.triangles += 2 * group.count

    def finished(self, finishes: Sequence[Finish]) -> tuple[list[str], Values]:
        """The defines and the uniforms of body_finish.glsl."""
        if not finishes:
            return [], {}
        main, each = finishes[0].material, [(it.material, it.own_colour) for it in finishes]
        own = self._uniforms(main, 0)
        return [
            "FINISHED",
            *(name for name in ("TEXTURED", "RELIEF") if _variant(main, {"GBUFFER": 1}).get(name)),
        ], {
            "finish_colours": [(*np.broadcast_to(it.colour, 3), share) for it, share in each],
            "finish_terms": [(it.roughness, it.metal, it.translucency, 0) for it, _ in each],
            **{f"finish_{name}": own.get(f"material_{name}") for name in ("tint", "slopes")},
            "finish_tiling": own["material_tiling"][:2],
        }

    def texture(self, texture: Texture, part: str = "tint") -> moderngl.Texture:
        if (texture, part) not in self._textures:
            texels = getattr(texture, part)
            made = self._textures[texture, part] = self._context.texture(texels.shape[1::-1], 4, texels)
            made.build_mipmaps()
            made.filter = moderngl.LINEAR_MIPMAP_NEAREST, moderngl.LINEAR
        return self._textures[texture, part]

    def keep_only(self, props: Sequence[Prop], textures: Iterable[Texture | None] = ()) -> None:
        """Releases the meshes and textures of all other props, so that memory stays bounded."""
        meshes, used = {prop.mesh for prop in props}, {*textures, *(prop.material.texture for prop in props)}
        for array in [key for key in self._arrays if key[0] not in (None, *meshes)]:
            self._arrays.pop(array).release()
        for mesh in [key for key in self._buffers if key not in meshes]:
            self._device.release(*self._buffers.pop(mesh))
        for texture in [key for key in self._textures if key[0] not in used]:
            self._device.release(self._textures.pop(texture))

    def release(self) -> None:
        self.keep_only([])
        self._device.release(self._copies, *self._arrays.values(), *(it.gl for it in self._programs.values()))

    def _uniforms(self, material: Material, t: float) -> Values:
        values = {
            "material_colour": (*np.broadcast_to(material.colour, 3), material.glow),
            "material_finish": (material.roughness, material.metal, material.translucency, material.opacity),
            "material_tiling": (*1 / np.broadcast_to(material.size, 2), *np.multiply(material.flow, -t) % 1),
            "material_bump": material.bump,
            "material_projected": material.projected,
        }
        if texture := material.texture:
            values["material_tint"] = self.texture(texture)
            if texture.slopes is not None:
                values["material_slopes"] = self.texture(texture, "slopes")
        return values

    def _program(self, name: str, defines: Values) -> Program:
        key = (name, *(define for define in defines.items() if define[1] is not False))
        if key not in self._programs:
            self._programs[key] = mesh_program(self._device, name, **defines)
        return self._programs[key]

    def _array(self, mesh: Mesh, program: Program) -> moderngl.VertexArray:
        if mesh not in self._buffers:
            vertices, faces = (self._context.buffer(it.tobytes()) for it in (mesh.vertices, mesh.faces))
            self._buffers[mesh] = vertices, faces
        if (mesh, program) not in self._arrays:
            vertices, faces = self._buffers[mesh]
            content = [
                (vertices, *layout_of(program, VERTEX, "vertex", "/v")),
                (self._copies, *layout_of(program, COPY, "copy", "/i")),
            ]
            self._arrays[mesh, program] = self._context.vertex_array(program.gl, content, faces)
        return self._arrays[mesh, program]


def _variant(material: Material, defines: Values) -> Values:
    """The parts of prop.glsl that a material needs in a pass."""
    if not (texture := material.texture):
        return {}
    relief = (
        texture.slopes is not None and material.bump > 0 and ("GBUFFER" in defines or "BLENDED" in defines)
    )
    return {
        "TEXTURED": texture.cutout or "SHADOW" not in defines,
        "CUTOUT": texture.cutout,
        "RELIEF": relief,
        "FLOWING": relief and any(material.flow),
    }
