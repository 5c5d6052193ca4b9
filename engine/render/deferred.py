"""Drawing models: meshes into a G-buffer, the world around them, and their light."""

from itertools import groupby
from typing import Any

import moderngl
import numpy as np

from songstage.engine.direction.steering import Effects
from songstage.engine.look.ink import Ink
from songstage.engine.render.device import Device
from songstage.engine.render.impostors import ImpostorCards
from songstage.engine.render.meshes import Instances, Meshes, Sight
from songstage.engine.render.passes import Passes
from songstage.engine.render.programs import Mask, Program, mesh_program
from songstage.engine.render.targets import Targets
from songstage.engine.render.tiles import TILE, Chosen, Tiles, grid_of, outlook
from songstage.engine.render.view import View
from songstage.engine.scenes.frame import Pattern

GL_CLIP_DISTANCE0 = 0x3000


class DeferredRenderer:
    """All that comes after `fill_gbuffer` is of the bodies that it was last given."""

    def __init__(
        self, device: Device, targets: Targets, passes: Passes, effects: Effects, *, tiled: bool
    ) -> None:
        self.meshes = Meshes(device.context)
        self.impostors = ImpostorCards(device, min(targets.body_mask.size))
        self.touched: Chosen | None = None  # the tiles that a body's edge may reach, if tiles are sorted
        self._device, self._targets, self._passes, self._effects = device, targets, passes, effects
        self._tiled = tiled
        self._programs: dict[tuple[str, str], Program] = {}

    def cast_shadows(self, view: View, groups: list[Instances]) -> None:
        casters = [group for group in groups if group.batch.casts_shadow]
        self._draw_meshes("shadow", self._targets.shadow, casters, view.key_sees)

    def fill_gbuffer(self, view: View, groups: list[Instances], ink: Ink, *, first_sample: bool) -> None:
        printed = view.lighting.printed
        self._draw_meshes("gbuffer", self._targets.gbuffer, groups, view.camera_sees)
        self._medium = "print_" * printed
        self._world = {f"FILL_{ink.fill.upper()}": printed, "GROUNDED": not view.lighting.boundless}
        self._occluded = self._effects.occlusion and not printed and bool(groups)
        if self._occluded and first_sample:
            self._passes.run("occlusion")
        if self._tiled and not groups:
            self.touched = self._hidden = np.zeros(grid_of(view.size)[::-1], bool)
        elif self._tiled:
            self._passes.run("tile_cover", TILE=TILE)
            texture = self._passes.values["tile_cover"]
            cover = np.frombuffer(texture.read(), np.uint8).reshape(texture.height, -1, 4)
            self.touched, self._hidden = cover[..., 0] > 0, cover[..., 1] > 0

    def draw_backdrop(self, view: View, groups: list[Instances], *, one_sample: bool) -> None:
        """The soft parts of the world, which all of a frame's samples share."""
        backdrop, boundless = self._passes.values["backdrop"], view.lighting.boundless
        if mirror := view.lighting.ground_wetness > 0:
            self._draw_meshes("mirror", self._targets.mirror, groups, view.ground_mirrors, coarser=1)
        sorts: list[tuple[Tiles | None, bool, bool]] = [(None, True, not boundless)]
        if self._tiled:
            sky, ground, _ = self._outlook = outlook(view)
            shown, side = ~(self._hidden & one_sample), round(TILE * backdrop.width / view.size[0])
            sorts = [
                (Tiles(shown & (sky == has_sky) & (ground == has_ground), side), has_sky, has_ground)
                for has_sky, has_ground in ((True, False), (True, True), (False, True))
            ]
        for tiles, has_sky, has_ground in sorts:
            on_ground = {"MIRROR": mirror, "OCCLUSION": self._occluded} if has_ground else {}
            defines = {
                "SKY": has_sky,
                "GROUND": has_ground,
                "BOUNDLESS": boundless,
                "GROUNDED": not boundless,
                **on_ground,
            }
            self._passes.run(f"{self._medium}backdrop", backdrop, tiles, None, **defines)

    def draw_surround(self, view: View, lit: moderngl.Texture, pattern: Pattern) -> None:
        """The backdrop at full size, with what has edges."""
        boundless = view.lighting.boundless
        in_sky = {
            "SKY": True,
            "STARS": view.lighting.star_power > 0,
            "BOUNDLESS": boundless,
            "RINGS": view.lighting.ringed,
        }
        low_in_sky = in_sky | {"SKYLINE": True}
        on_ground = {} if boundless else {"GROUND": True, f"PATTERN_{pattern.upper()}": True}
        sorts: list[tuple[Tiles | None, dict[str, Any]]] = [(None, low_in_sky | on_ground)]
        if self._tiled:
            sky, ground, skyline = self._outlook
            sorts = [
                (Tiles(~ground & ~skyline), in_sky),
                (Tiles(~ground & skyline), low_in_sky),
                (Tiles(sky & ground), low_in_sky | on_ground),
                (Tiles(~sky), on_ground),
            ]
        mask = Mask(self._targets.body_mask, drawn=False) if self._tiled else None
        for tiles, defines in sorts:
            self._passes.run(f"{self._medium}surround", lit, tiles, mask, **self._world, **defines)

    def light_bodies(self, target: moderngl.Texture) -> None:
        # Some GPUs run a fragment shader on only a few of their cores, and all of them can skip a pixel.
        by_branch = self._device.info.path == "compute" and not self._tiled
        mask = None if by_branch else Mask(self._targets.body_mask, drawn=True)
        defines = {"OCCLUSION": self._occluded, "ONLY_BODIES": by_branch, **self._world}
        self._passes.run(f"{self._medium}bodies", target, None, mask, **defines)

    def release(self) -> None:
        for resource in (self.meshes, self.impostors, *(program.gl for program in self._programs.values())):
            resource.release()

    def _draw_meshes(
        self, name: str, target: moderngl.Framebuffer, groups: list[Instances], sight: Sight, coarser: int = 0
    ) -> None:
        context, values = self._device.context, self._passes.values
        (self._targets.gbuffer_to_clear if name == "gbuffer" else target).clear()
        target.use()
        context.enable_only(moderngl.DEPTH_TEST | moderngl.CULL_FACE)
        context.depth_func = "<"
        # Storing the top row first turns windings over, and the mirror turns them back.
        context.front_face = "cw" if name == "gbuffer" else "ccw"
        context.enable_direct(GL_CLIP_DISTANCE0)  # cuts off whatever is under the ground
        for skin, run in groupby(groups, lambda group: group.batch.skin * (name != "shadow")):
            if (name, skin) not in self._programs:
                defines = {skin: 1} if skin else {}
                self._programs[name, skin] = mesh_program(self._device, f"{name}.glsl", **defines)
            program = self._programs[name, skin]
            program.bind(values)
            self.meshes.draw(program, run, sight, coarser)
        self.impostors.draw(name, values, self.meshes.cost)
        context.disable_direct(GL_CLIP_DISTANCE0)
