"""Deferred shading of model scenes: the shadow map, the G-buffer, the sky and ground, and the lighting."""

from itertools import groupby
from typing import Any

import moderngl
import numpy as np

from songstage.engine.direction.steering import Effects
from songstage.engine.look.ink import Ink
from songstage.engine.render.device import Device
from songstage.engine.render.impostors import ImpostorCards
from songstage.engine.render.meshes import Cull, Instances, Meshes
from songstage.engine.render.passes import Passes
from songstage.engine.render.programs import Mask, Program, mesh_program
from songstage.engine.render.targets import Targets
from songstage.engine.render.tiles import TILE, TileMask, Tiles, classify_tiles, grid_of
from songstage.engine.render.view import View
from songstage.engine.scenes.frame import Pattern

GL_CLIP_DISTANCE0 = 0x3000


class DeferredRenderer:
    """Call `fill_gbuffer` first: the passes after it work on the bodies that it last drew."""

    def __init__(
        self, device: Device, targets: Targets, passes: Passes, effects: Effects, *, tiled: bool
    ) -> None:
        self.meshes = Meshes(device.context)
        self.impostors = ImpostorCards(device, min(targets.body_mask.size))
        self.edge_tiles: TileMask | None = None  # in tiled mode, the tiles that may hold a body's edge
        self._device, self._targets, self._passes, self._effects = device, targets, passes, effects
        self._tiled = tiled
        self._programs: dict[tuple[str, str], Program] = {}

    def cast_shadows(self, view: View, groups: list[Instances]) -> None:
        casters = [group for group in groups if group.batch.casts_shadow]
        self._draw_meshes("shadow", self._targets.shadow, casters, view.key_sees)

    def fill_gbuffer(self, view: View, groups: list[Instances], ink: Ink, *, first_sample: bool) -> None:
        printed = view.lighting.printed
        self._draw_meshes("gbuffer", self._targets.gbuffer, groups, view.camera_sees)
        self._prefix = "print_" * printed  # printed worlds have their own shaders
        self._world = {f"FILL_{ink.fill.upper()}": printed, "BOUNDLESS": int(view.lighting.boundless)}
        self._occluded = self._effects.occlusion and not printed and bool(groups)
        if self._occluded and first_sample:
            self._passes.run("occlusion")
        if self._tiled and not groups:
            self.edge_tiles = self._hidden = np.zeros(grid_of(view.size)[::-1], bool)
        elif self._tiled:
            self._passes.run("tile_cover", TILE=TILE)
            texture = self._passes.values["tile_cover"]
            cover = np.frombuffer(texture.read(), np.uint8).reshape(texture.height, -1, 4)
            self.edge_tiles, self._hidden = cover[..., 0] > 0, cover[..., 1] > 0

    def draw_backdrop(self, view: View, groups: list[Instances], *, one_sample: bool) -> None:
        """Draws the smooth parts of the sky and the ground at reduced size, once for all samples."""
        backdrop, boundless = self._passes.values["backdrop"], view.lighting.boundless
        if mirror := view.lighting.ground_wetness > 0:
            self._draw_meshes("mirror", self._targets.mirror, groups, view.ground_mirrors, coarser=1)
        variants: list[tuple[Tiles | None, bool, bool]] = [(None, True, not boundless)]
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
            self._passes.run(f"{self._prefix}backdrop", backdrop, tiles, None, **defines)

    def draw_surround(self, view: View, lit: moderngl.Texture, pattern: Pattern) -> None:
        """Enlarges the backdrop into `lit`, and adds the sharp parts: disc, stars, ridges and markings."""
        lighting = view.lighting
        in_sky = {"SKY": True, "STARS": lighting.star_power > 0, "RINGS": lighting.ringed}
        low_in_sky = in_sky | {"SKYLINE": True}
        on_ground = {} if lighting.boundless else {"GROUND": True, f"PATTERN_{pattern.upper()}": True}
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
            self._passes.run(f"{self._prefix}surround", lit, tiles, mask, **self._world, **defines)

    def light_bodies(self, target: moderngl.Texture) -> None:
        # Some GPUs run fragment shaders on few of their cores, so use a compute shader that exits early.
        by_branch = self._device.info.path == "compute" and not self._tiled
        mask = None if by_branch else Mask(self._targets.body_mask, drawn=True)
        defines = {"OCCLUSION": self._occluded, "ONLY_BODIES": by_branch, **self._world}
        self._passes.run(f"{self._prefix}bodies", target, None, mask, **defines)

    def release(self) -> None:
        for resource in (self.meshes, self.impostors, *(program.gl for program in self._programs.values())):
            resource.release()

    def _draw_meshes(
        self, name: str, target: moderngl.Framebuffer, groups: list[Instances], cull: Cull, coarser: int = 0
    ) -> None:
        context, values = self._device.context, self._passes.values
        (self._targets.gbuffer_to_clear if name == "gbuffer" else target).clear()
        target.use()
        context.enable_only(moderngl.DEPTH_TEST | moderngl.CULL_FACE)
        context.depth_func = "<"
        # Images are stored top row first, which reverses the winding. The mirror reverses it again.
        context.front_face = "cw" if name == "gbuffer" else "ccw"
        context.enable_direct(GL_CLIP_DISTANCE0)  # clips whatever is under the ground
        for skin, run in groupby(groups, lambda group: group.batch.skin * (name != "shadow")):
            if (name, skin) not in self._programs:
                defines = {skin: 1} if skin else {}
                self._programs[name, skin] = mesh_program(self._device, f"{name}.glsl", **defines)
            program = self._programs[name, skin]
            program.bind(values)
            self.meshes.draw(program, run, cull, coarser)
        self.impostors.draw(name, values, self.meshes.cost)
        context.disable_direct(GL_CLIP_DISTANCE0)
