"""Deferred shading of model scenes: the shadow map, the G-buffer, the sky and ground, lights and glass."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

import moderngl
import numpy as np

from songstage.engine.actors.finishes import Finish
from songstage.engine.direction.steering import Effects
from songstage.engine.look.ink import Ink
from songstage.engine.modelling.prop import Prop
from songstage.engine.render.device import Device
from songstage.engine.render.impostors import ImpostorCards
from songstage.engine.render.meshes import Cull, Instances, Meshes
from songstage.engine.render.passes import Passes
from songstage.engine.render.programs import Mask, Program, mesh_program
from songstage.engine.render.props import Props
from songstage.engine.render.scenery import FACE_LENS, SceneryCache
from songstage.engine.render.targets import Targets
from songstage.engine.render.tiles import TILE, TileMask, Tiles, classify_tiles, grid_of
from songstage.engine.render.view import View
from songstage.engine.scenes.frame import Batch, Frame, Pattern

GL_CLIP_DISTANCE0 = 0x3000
PREMULTIPLIED_OVER = moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA, moderngl.ZERO, moderngl.ONE
SHAFT_STEPS = 12
WIDEST_MIRROR_BLUR = 0.08  # radians


class DeferredRenderer:
    """Call `fill_gbuffer` first: the passes after it work on the bodies that it last drew."""

    def __init__(
        self, device: Device, targets: Targets, passes: Passes, effects: Effects, *, tiled: bool
    ) -> None:
        self.meshes = Meshes(device.context)
        self.impostors = ImpostorCards(device, min(targets.body_mask.size))
        self.edge_tiles: TileMask | None = None  # in tiled mode, the tiles that may hold a body's edge
        self._device, self._targets, self._passes, self._effects = device, targets, passes, effects
        self._tiled, self._props = tiled, Props(device)
        self._scenery = SceneryCache(device, targets, passes, self._props)
        self._programs: dict[tuple[str, ...], Program] = {}

    def begin_frame(self, frame: Frame, batches: list[Batch], view: View, t: float) -> None:
        """`batches` are those of all layers. Call it after the frame's uniforms are set."""
        self._frame, self._t, values = frame, t, self._passes.values
        scenery, gobo = frame.scenery, frame.scenery and frame.scenery.illumination.gobo
        props = [*frame.props, *(scenery.props if scenery else ())]
        self._solid = [prop for prop in props if prop.material.opacity == 1]
        self._glass = [prop for prop in reversed(props) if prop.material.opacity < 1]
        self._prefix = "print_" * view.lighting.printed  # printed worlds have their own shaders
        self.meshes.begin_frame(batches)
        self.impostors.begin_frame(frame.impostors, view, values)
        self._props.keep_only(
            [*props, *(prop for batch in batches for prop in batch.costume)],
            [
                gobo.texture if gobo else None,
                *(it.material.texture for batch in batches for it in batch.finishes),
            ],
        )
        if gobo:
            values["gobo"] = self._props.texture(gobo.texture)
        self._gobo = {"GOBO": 1 + any(gobo.flow) if gobo else False}
        self._shafts = bool(np.any(values["shaft_light"]))
        self._air = {"LIT_AIR": not view.lighting.printed and (self._shafts or values["beam_count"] > 0)}
        self._lamps = {"NO_LAMPS": not values["lamp_count"]}
        self._probe = {"PROBE": FACE_LENS if scenery else False}

    def cast_shadows(self, view: View, groups: list[Instances]) -> None:
        if scenery := self._frame.scenery:
            self._scenery.restore_shadows(scenery, view, self._gobo)
        else:
            self._targets.shadow.clear()
        casters = [group for group in groups if group.batch.casts_shadow]
        props = [prop for prop in self._frame.props if prop.casts_shadow and prop.material.opacity == 1]
        self._draw_meshes("shadow", self._targets.shadow, casters, props, view.key_sees)

    def fill_gbuffer(
        self, view: View, groups: list[Instances], ink: Ink, *, first_sample: bool, bottom: bool = True
    ) -> None:
        """Only the `bottom` layer has props."""
        printed, props = view.lighting.printed, self._solid if bottom else []
        self._targets.gbuffer_to_clear.clear()
        self._draw_meshes("gbuffer", self._targets.gbuffer, groups, props, view.camera_sees)
        self._world = {f"FILL_{ink.fill.upper()}": printed, "BOUNDLESS": int(view.lighting.boundless)}
        self._occluded = self._effects.occlusion and not printed and bool(groups or props)
        if self._occluded and first_sample:
            self._passes.run("occlusion")
        if self._air["LIT_AIR"] and first_sample and bottom:
            # Haze is smooth, so one copy of a gobo is enough.
            march = {"STEPS": SHAFT_STEPS, "GOBO": bool(self._gobo["GOBO"]) and 1} if self._shafts else {}
            self._passes.run("key_in_air", None, None, None, **march)
            self._passes.run("beams", SHAFTS=self._shafts, BEAMS=self._passes.values["beam_count"] > 0)
        if self._tiled and not (groups or props):
            self.edge_tiles = self._hidden = np.zeros(grid_of(view.size)[::-1], bool)
        elif self._tiled:
            self._passes.run("tile_cover", TILE=TILE)
            texture = self._passes.values["tile_cover"]
            cover = np.frombuffer(texture.read(), np.uint8).reshape(texture.height, -1, 4)
            self.edge_tiles, self._hidden = cover[..., 0] > 0, cover[..., 1] > 0

    def draw_backdrop(self, view: View, groups: list[Instances], *, one_sample: bool) -> None:
        """Draws the smooth parts of the sky and the ground at reduced size, once for all samples."""
        backdrop, boundless = self._passes.values["backdrop"], view.lighting.boundless
        scenery = self._frame.scenery
        if mirror := scenery.mirror is not None if scenery else view.lighting.ground_wetness > 0:
            self._targets.mirror.clear()
            props = [prop for prop in self._solid if prop.reflected]
            self._draw_meshes("mirror", self._targets.mirror, groups, props, view.ground_mirrors, coarser=1)
        if scenery and scenery.mirror is not None:
            self._passes.values["mirror_blur"] = WIDEST_MIRROR_BLUR * scenery.mirror
            self._passes.run("mirror_blur", self._passes.values["blurred_reflection"])
        variants: list[tuple[Tiles | None, bool, bool]] = [(None, True, view.has_ground)]
        if self._tiled:
            sky, ground, _ = self._tile_classes = classify_tiles(view)
            shown, side = ~(self._hidden & one_sample), round(TILE * backdrop.width / view.size[0])
            variants = [
                (Tiles(shown & (sky == has_sky) & (ground == has_ground), side), has_sky, has_ground)
                for has_sky, has_ground in ((True, False), (True, True), (False, True))
            ]
        for tiles, has_sky, has_ground in variants:
            on_ground = {"MIRROR": mirror, "OCCLUSION": self._occluded} if has_ground else {}
            defines = {"SKY": has_sky, "GROUND": has_ground, "BOUNDLESS": int(boundless), **on_ground}
            defines |= self._lamps
            self._passes.run(f"{self._prefix}backdrop", backdrop, tiles, None, **defines)

    def draw_surround(self, view: View, lit: moderngl.Texture, pattern: Pattern) -> None:
        """Enlarges the backdrop into `lit`, and adds the sharp parts: disc, stars, ridges and markings."""
        lighting = view.lighting
        in_sky = {"SKY": True, "STARS": lighting.star_power > 0, "RINGS": lighting.ringed}
        low_in_sky = in_sky | {"SKYLINE": True}
        on_ground = {"GROUND": True, f"PATTERN_{pattern.upper()}": True} if view.has_ground else {}
        variants: list[tuple[Tiles | None, dict[str, Any]]] = [(None, low_in_sky | on_ground)]
        if self._tiled:
            sky, ground, skyline = self._tile_classes
            variants = [
                (Tiles(~ground & ~skyline), in_sky),
                (Tiles(~ground & skyline), low_in_sky),
                (Tiles(sky & ground), low_in_sky | on_ground),
                (Tiles(~sky), on_ground),
            ]
        mask = Mask(self._targets.body_mask, drawn=False) if self._tiled else None
        for tiles, defines in variants:
            self._passes.run(
                f"{self._prefix}surround", lit, tiles, mask, **self._world, **self._air, **defines
            )

    def light_bodies(self, target: moderngl.Texture) -> None:
        # Some GPUs run fragment shaders on few of their cores, so use a compute shader that exits early.
        by_branch = self._device.info.path == "compute" and not self._tiled
        mask = None if by_branch else Mask(self._targets.body_mask, drawn=True)
        scenery = self._frame.scenery
        defines = self._world | self._air | self._lamps | self._gobo | self._probe | {
            "OCCLUSION": self._occluded,
            "ONLY_BODIES": by_branch,
            "MIRROR": bool(scenery and scenery.mirror is not None),
            "SHADOW_TAPS": 2 if scenery else 1,
        }  # fmt: skip
        self._passes.run(f"{self._prefix}bodies", target, None, mask, **defines)

    def draw_see_through(self, view: View) -> None:
        """Blends glass and particles over the lit picture, and leaves its defocus as it is."""
        if not (self._glass or self._frame.particles):
            return
        context, values, cost = self._device.context, self._passes.values, self.meshes.cost
        self._targets.blended.use()
        context.enable_only(moderngl.DEPTH_TEST | moderngl.BLEND)
        context.depth_func, context.front_face = "<", "cw"
        context.blend_func = PREMULTIPLIED_OVER  # type: ignore[assignment]
        self._props.draw_particles(self._frame.particles, values, self._t, cost)
        defines = self._air | self._probe
        self._props.draw(self._glass, values, view.camera_sees, self._t, cost, BLENDED=1, **defines)

    def release(self) -> None:
        drawers = self.meshes, self.impostors, self._scenery, self._props
        for resource in (*drawers, *(program.gl for program in self._programs.values())):
            resource.release()

    def _draw_meshes(
        self,
        name: str,
        target: moderngl.Framebuffer,
        groups: list[Instances],
        props: Sequence[Prop],
        cull: Cull,
        coarser: int = 0,
    ) -> None:
        context, values = self._device.context, self._passes.values
        target.use()
        context.enable_only(moderngl.DEPTH_TEST | moderngl.CULL_FACE)
        context.depth_func = "<"
        # Images are stored top row first, which reverses the winding. The mirror reverses it again.
        context.front_face = "cw" if name == "gbuffer" else "ccw"
        context.enable_direct(GL_CLIP_DISTANCE0)  # clips whatever is under the ground
        worn = [prop for group in groups for prop in group.batch.props if prop.material.opacity == 1]
        groups = [group for group in groups if not group.batch.costume]
        finished = name == "gbuffer" and not self._prefix

        def look(group: Instances) -> tuple[str, tuple[Finish, ...]]:
            return group.batch.skin * (name != "shadow"), group.batch.finishes * finished

        for (skin, finishes), run in groupby(groups, look):
            variant, uniforms = self._props.finished(finishes)
            key = (name, skin, *variant)
            if key not in self._programs:
                self._programs[key] = mesh_program(
                    self._device, f"{name}.glsl", **dict.fromkeys(filter(None, key[1:]), 1)
                )
            self._programs[key].bind(values | uniforms)
            self.meshes.draw(self._programs[key], run, cull, coarser)
        self.impostors.draw(name, values, self.meshes.cost)
        if name != "mirror":  # props may go below z = 0, but their reflections may not
            context.disable_direct(GL_CLIP_DISTANCE0)
        defines = {name.upper(): 1, **(self._gobo if name == "mirror" else {})}
        worn += [prop for prop in props if prop.featured]
        for each in worn, [prop for prop in props if not prop.featured]:
            self._props.draw(
                each, values | {"worn": each is worn}, cull, self._t, self.meshes.cost, **defines
            )
        context.disable_direct(GL_CLIP_DISTANCE0)
