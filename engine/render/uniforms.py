"""The engine's uniforms for a frame. Positions are camera-relative and phases wrapped, to suit float32."""

from typing import Any, get_args

import numpy as np

from songstage.engine.actors.buildings.styles import CYAN, MAGENTA, style_of
from songstage.engine.direction.shot import Shot
from songstage.engine.direction.steering import Effects
from songstage.engine.easing import lerp, ramp
from songstage.engine.look.ink import Edge
from songstage.engine.look.lighting import Lighting
from songstage.engine.render.lead import lead_uniforms
from songstage.engine.render.lights import light_uniforms
from songstage.engine.render.meshes import GLOW_ALBEDO
from songstage.engine.render.view import View
from songstage.engine.rng import Rng
from songstage.engine.scenes.frame import Frame
from songstage.engine.scenes.take import Take

GROUND_PERIOD = 960.0  # metres: a multiple of the period of every ground texture and marking
SHADOW_SOFTNESS = 0.0022  # a fraction of the shadow map's half width
WIDEST_BLUR = 0.013  # a fraction of the frame's short side
CLEAR_AIR = 0.3  # the fraction of fog kept when haze is off, so that the ground still fades into the sky
RING_OPENING = 0.13  # the slope at which a planet's rings are seen
CLOUD_WIND = np.array([0.001, -0.002])  # texture widths per second


def uniforms_of(take: Take, frame: Frame, view: View, t: float, effects: Effects) -> dict[str, Any]:
    """Every uniform but the textures, by name, at `t` seconds into the song. Lengths are in metres."""
    shot = take.shot
    world = _world(shot, view.lighting, t, effects) | _planet(shot, view) | _ground(frame, view)
    style = _ink(take, view, lines=not frame.scenery) | _windows(take)
    lights = _lights(shot, frame, view) | light_uniforms(frame, view, t, effects)
    return world | _camera(frame, view) | lights | lead_uniforms(frame, view) | style


def _world(shot: Shot, lighting: Lighting, t: float, effects: Effects) -> dict[str, Any]:
    values, glow = dict(lighting), np.array(lighting.glow_colour)
    for part in ("zenith", "sky", "horizon"):
        values[f"{part}_root"] = np.sqrt(values[f"{part}_colour"])
    if not effects.haze:
        values |= {"fog_density": CLEAR_AIR * lighting.fog_density, "shaft_power": 0.0}
    return values | {
        "first_cloud_drift": (drift := Rng(shot.seed).field("clouds", [0, 1])),
        "cloud_drift": drift + (t - shot.start) * CLOUD_WIND,
        "sky_turn": Rng(shot.place).uniform("sky"),
        "occlusion_power": lerp(2.0, 3.2, shot.tension),  # occlusion darkens with tension
        "glow_squeezed": 0.7 * glow / (1 + 0.7 * glow.max()),
        "exposure": shot.exposure(t),
    }


def _camera(frame: Frame, view: View) -> dict[str, Any]:
    camera = frame.camera
    return {
        "camera_right": view.axes[0],
        "camera_up": view.axes[1],
        "camera_forward": view.axes[2],
        "camera_position": view.origin,
        "camera_height": view.origin[2],
        "frame_size": view.size,
        "has_ground": view.has_ground,
        "lens": view.lens,
        "jitter": (0, 0),
        "pixel_angle": 2 * view.lens[1] / view.size[1],
        "focus_distance": (camera.subject.centre - view.origin) @ view.axes[2],
        "sharp_distance": ((camera.focus or camera.subject).centre - view.origin) @ view.axes[2],
        "widest_blur": WIDEST_BLUR * camera.aperture * min(view.size) / np.array(view.size),
        "aperture": camera.aperture,
        "warp": camera.warp,
        "sight": frame.sight,
    }


def _lights(shot: Shot, frame: Frame, view: View) -> dict[str, Any]:
    across, above, ahead = view.axes @ view.key_axes[2]
    fill = (0, 0, 0.6) - 0.5 * view.axes[2] + 0.8 * np.sign(shot.framing.key_bearing) * view.axes[0]
    return {
        "key_across": view.key_axes[0],
        "key_above": view.key_axes[1],
        "key_direction": view.key_axes[2],
        "key_uv": 0.5 + 0.5 * np.array([across, -above]) / (view.lens * max(ahead, 0.3)),
        "fill_direction": fill / np.linalg.norm(fill),
        "to_shadow": view.to_shadow(view.origin).T.ravel(),
        "world_to_shadow": view.to_shadow((0, 0, 0)).T.ravel(),
        "shadow_texel": view.shadow_texel[0],
        "shadow_softness": SHADOW_SOFTNESS
        * (0.6 if frame.scenery else 1)
        * view.shadow_extent[0]
        / view.shadow_extent[:2]
        * (0.5, 0.3),
        "lamp": (*(frame.lamp.position - view.origin), frame.lamp.reach),
        "lamp_colour": 0.4 * frame.lamp.power * np.array(view.lighting.glow_colour),
    }


def _planet(shot: Shot, view: View) -> dict[str, Any]:
    """Places the planet just below the key light, offset away from the middle of the frame."""
    lighting, (across, above, key) = view.lighting, view.key_axes
    side = np.sign(shot.framing.key_bearing)
    # A ringed planet is beside the key light instead, so that its centre is in the frame.
    lean = side * Rng(shot.place).uniform("lean", *((0.85, 1.15) if lighting.ringed else (0.1, 0.4)))
    from_key = lighting.planet_radius + 0.07 + 0.6 * lighting.disc_radius
    centre = np.cos(from_key) * key + np.sin(from_key) * (np.sin(lean) * across - np.cos(lean) * above)
    pole = above - 0.3 * side * across
    axis = pole - (pole @ centre + RING_OPENING) * centre
    return {"planet": (*centre, np.cos(lighting.planet_radius)), "ring_axis": axis / np.linalg.norm(axis)}


def _ground(frame: Frame, view: View) -> dict[str, Any]:
    markings = frame.markings
    x, y, radius = markings.shade
    return {
        "ground_offset": view.origin[:2] % (GROUND_PERIOD * markings.stretch),
        "ground_scale": (1 / markings.stretch, 1),
        "hover_shade": (x - view.origin[0], y - view.origin[1], radius),
        "marking_spacing": markings.spacing,
        "marking_wave": markings.wave % 1,
        "marking_power": markings.power,
    }


def _ink(take: Take, view: View, *, lines: bool) -> dict[str, Any]:
    ink, printed = take.identity.ink, view.lighting.printed
    weight = lines * ink.line_weight / 1000 * 2 * view.lens.min()
    outlined = printed or ink.edge != "bevel"
    return {
        "crease_weight": weight * (0.85 if printed else 0.6 if outlined else 1.0),
        "outline_weight": weight * ink.outline * (1.6 if printed else 0.6 * outlined),
        "edge_style": [float(ink.edge == edge) for edge in get_args(Edge)],
        "posterising": 0.5 + 0.5 * ink.posterising if printed else ink.posterising**2,
        "glow_albedo": GLOW_ALBEDO,
    }


def _windows(take: Take) -> dict[str, Any]:
    """The pattern of the buildings' walls, and the colours of their lights."""
    if not (building := take.actors.get("building")):
        return {}
    style, lighting = style_of(building.plan, building.seed), take.shot.lighting
    accent = np.array(lighting.glow_colour) / max(*lighting.glow_colour, 1e-3)
    return {
        "window_form": (style.bay, style.storey, *style.window),
        "window_detail": (*2 * np.divide(style.window, style.panes), style.arch, style.surround),
        "masonry": (*style.blocks, *np.divide(style.joints, style.blocks)),
        "jointing": (style.bond, style.relief, style.timbered),
        "angled_windows": style.angled_windows,
        "occupied": style.occupied,
        "terraced": style.terraced,
        "floodlight": style.floodlight,
        "roofing": (*style.roof, style.tiles),
        "room_colours": list(style.rooms),
        "lantern_colour": style.lamps or (CYAN if accent[0] > accent[1] else MAGENTA),
        # Haste is low in a world of strong contrast, where dark windows would flash as they pass.
        "glass_darkness": lerp(0.35, 0.95, ramp(0.6, 0.9, take.shot.haste)),
        "sky_in_glass": 0.07 * np.add(lighting.sky_colour, 0.3 * np.array(lighting.horizon_colour)),
        "sign_colour": accent,
    }
