"""The uniforms of a frame's ambient light, lamps and lit air."""

import math
from typing import Any

import numpy as np

from songstage.engine.direction.steering import Effects
from songstage.engine.errors import UserError
from songstage.engine.look.lighting import Lighting
from songstage.engine.modelling.lights import MOST_LIGHTS, Lights, all_lights
from songstage.engine.modelling.scenery import Gobo, Illumination
from songstage.engine.render.view import View
from songstage.engine.scenes.frame import Frame

SOFT_EDGE = 0.55  # the share of a spot's cone, by solid angle, over which it fades out


def illumination_of(frame: Frame, lighting: Lighting) -> Illumination:
    """The location's, or else what the world's sky and ground give. The weights are artistic choices."""
    if frame.scenery:
        return frame.scenery.illumination
    key, fill = np.array(lighting.key_colour), np.array(lighting.fill_colour)
    on_ground = 0.25 * key * math.sin(lighting.key_elevation) + 0.5 * fill
    return Illumination(
        key=0.32 * key,
        above=0.5 * fill + 0.3 * np.array(lighting.sky_colour),
        below=lighting.ground_colour * on_ground + 0.12 * np.array(lighting.horizon_colour),
        fill=1.9 * fill,
        wrap=0.2,
        haze=lighting.fog_density,
    )


def lights_of(frame: Frame) -> Lights:
    return all_lights([frame.scenery.lights, frame.lights]) if frame.scenery else frame.lights


def light_uniforms(frame: Frame, view: View, t: float, effects: Effects) -> dict[str, Any]:
    illumination = illumination_of(frame, view.lighting)
    lights = lights_of(frame)
    haze, shafts = (effects.haze * it for it in (illumination.haze, illumination.shafts))
    wind = t * (frame.scenery.wind if frame.scenery else 1) * np.array([1.1, 0.7, 2.9])
    return {
        "key_light": illumination.key,
        "ambient_above": illumination.above,
        "ambient_below": illumination.below,
        "fill_light": illumination.fill,
        "key_wrap": illumination.wrap,
        "shaft_light": shafts * np.asarray(illumination.key),
        "shaft_reach": view.shadow_extent[0],
        "indoor_fog": (0, 0, 0, 0) if (fog := illumination.indoor_fog) is None else (*np.asarray(fog), 1),
        "wind_phases": wind % math.tau,
        **lamp_uniforms(lights, view.origin),
        **_beams(lights[haze * lights["scatter"] > 0], view, haze),
        **(gobo_uniforms(illumination.gobo, view, view.origin, t) if illumination.gobo else {}),
    }


def lamp_uniforms(lights: Lights, origin: Any) -> dict[str, Any]:
    """The uniforms of lamps.glsl, for a camera at `origin`."""
    lights = lights[lights["on_surfaces"]]
    edge = np.where(lights["spread"] < np.pi, np.cos(lights["spread"]), -1e3)
    steepness = 1 / (SOFT_EDGE * (1 - edge))
    return {
        "lamp_count": len(lights),
        "lamp_places": _rows(lights["position"] - origin, lights["reach"] ** -2.0),
        "lamp_cones": _rows(-steepness[:, None] * lights["direction"], -steepness * edge),
        "lamp_colours": _rows(lights["colour"], 0),
    }


def gobo_uniforms(gobo: Gobo, view: View, origin: Any, t: float) -> dict[str, Any]:
    across, above = (np.append(axis, axis @ origin) / gobo.size for axis in view.key_axes[:2])
    return {"gobo_across": across, "gobo_above": above, "gobo_shift": np.multiply(gobo.flow, t) % 1}


def _beams(lights: Lights, view: View, haze: float) -> dict[str, Any]:
    return {
        "beam_count": len(lights),
        "beam_places": _rows(lights["position"] - view.origin, lights["reach"]),
        "beam_cones": _rows(lights["direction"], np.cos(lights["spread"])),
        "beam_colours": _rows(haze * lights["scatter"][:, None] * lights["colour"], 0),
    }


def _rows(vectors: Any, scalars: Any) -> Any:
    """(MOST_LIGHTS, 4). The spare rows are black lights, with a `w` that is safe to divide by."""
    if (count := len(vectors)) > MOST_LIGHTS:
        raise UserError(f"a frame has {count} lights, and may have {MOST_LIGHTS}")
    rows = np.full((MOST_LIGHTS, 4), (0, 0, 0, 0.5))
    rows[:count, :3], rows[:count, 3] = vectors, scalars
    return rows
