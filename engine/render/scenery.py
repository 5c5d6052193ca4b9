"""What is drawn once for a shot in a location: its props' shadows, and the probe of its surroundings."""

from typing import Any

import moderngl
import numpy as np

from songstage.engine.modelling.scenery import Scenery
from songstage.engine.render.device import Device
from songstage.engine.render.lights import gobo_uniforms, lamp_uniforms
from songstage.engine.render.meshes import Cost
from songstage.engine.render.passes import Passes, Resource
from songstage.engine.render.props import Props
from songstage.engine.render.targets import Targets
from songstage.engine.render.view import View

FACE = 192  # pixels across a face of the probe
FACE_LENS = 1.03  # a little over a quarter turn, so that filtering at a face's edge stays within it


class SceneryCache:
    """Both depend on the scenery alone, never on the frame that first needs them."""

    def __init__(self, device: Device, targets: Targets, passes: Passes, props: Props) -> None:
        self._device, self._targets, self._passes, self._props = device, targets, passes, props
        self._drawn: Scenery | None = None
        self._owned: list[Resource] = []

    def restore_shadows(self, scenery: Scenery, view: View, defines: dict[str, Any]) -> None:
        """Puts the scenery's shadows in the shadow map, and its probe in the frame's values."""
        context = self._device.context
        if not self._owned:
            self._allocate()
        if self._drawn is not scenery:
            self._shadows.clear()
            self._shadows.use()
            context.enable_only(moderngl.DEPTH_TEST)
            context.depth_func = "<"
            casters = [prop for prop in scenery.props if prop.casts_shadow and prop.material.opacity == 1]
            self._props.draw(casters, self._passes.values, None, 0, Cost(), SHADOW=1)
        context.copy_framebuffer(self._copy_to, self._copy_from)
        if self._drawn is not scenery:
            self._draw_probe(scenery, view, defines)
        self._drawn, self._passes.values["probe"] = scenery, self._probe

    def release(self) -> None:
        self._device.release(*self._owned)

    def _allocate(self) -> None:
        context, shadow_map = self._device.context, self._targets.named["shadow_map"]
        kept = context.depth_texture(shadow_map.size)
        # moderngl copies depth only between framebuffers that have a colour attachment too.
        unused = [context.renderbuffer(kept.size, 1) for _ in range(2)]
        self._copy_from, self._copy_to = map(context.framebuffer, unused, (kept, shadow_map))
        self._shadows = context.framebuffer([], kept)
        self._probe = context.texture((3 * FACE, 2 * FACE), 4, dtype="f2")
        self._faces = context.framebuffer(
            [self._probe], depth := context.depth_renderbuffer(self._probe.size)
        )
        self._owned = [
            self._copy_from,
            self._copy_to,
            self._shadows,
            self._faces,
            kept,
            *unused,
            self._probe,
            depth,
        ]

    def _draw_probe(self, scenery: Scenery, view: View, defines: dict[str, Any]) -> None:
        context, passes, at = self._device.context, self._passes, scenery.probe
        of_frame, gobo = passes.values, scenery.illumination.gobo
        steady = of_frame | lamp_uniforms(scenery.lights, at) | {
            "camera_position": at,
            "camera_height": at[2],
            "lens": (FACE_LENS, FACE_LENS),
            "jitter": (0, 0),
            "focus_distance": 5.0,
            "to_shadow": view.to_shadow(at).T.ravel(),
            "lamp_colour": (0, 0, 0),
            "fill_light": (0, 0, 0),
            "wind_phases": (0, 0, 0),
            "cloud_drift": of_frame["first_cloud_drift"],
            **(gobo_uniforms(gobo, view, at, 0) if gobo else {}),
        }  # fmt: skip
        solid = [prop for prop in scenery.props if prop.material.opacity == 1]
        self._faces.viewport = 0, 0, 3 * FACE, 2 * FACE
        self._faces.clear()
        for axis, row in np.ndindex(3, 2):
            forward, left, up = np.roll(np.eye(3), -axis, axis=0) * [[1 - 2 * row], [1 - 2 * row], [1]]
            passes.values = steady | {"camera_forward": forward, "camera_right": -left, "camera_up": up}
            region = self._faces.viewport = axis * FACE, row * FACE, FACE, FACE
            passes.run("probe_sky", self._probe, region, BOUNDLESS=0)
            self._faces.use()
            context.enable_only(moderngl.DEPTH_TEST)
            context.depth_func, context.front_face = "<", "cw"

            def ahead(centres: Any, radii: Any, forward: Any = forward) -> Any:
                return centres @ forward + 2 * radii > 0.55 * np.linalg.norm(centres, axis=1)

            self._props.draw(solid, passes.values, ahead, 0, Cost(), PANORAMA=1, **defines)
        passes.values = of_frame
