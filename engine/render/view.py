"""A frame as the shaders see it: relative to the camera, with every phase wrapped."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from songstage.engine.direction.shot import Shot
from songstage.engine.direction.steering import Effects
from songstage.engine.rng import Rng
from songstage.engine.scenes.frame import Frame

GROUND_PERIOD = 960.0  # metres: a whole number of every tile and marking
SHADOW_DEPTH = 500.0
SHADOW_SOFTNESS = 0.0022  # of the map's half width
WIDEST_BLUR = 0.011  # of the frame's short side
CLEAR_AIR = 0.3  # the fog that stays without haze, so that the ground still meets the sky


class View:
    def __init__(
        self, frame: Frame, shot: Shot, t: float, size: tuple[int, int], shadow_size: tuple[int, int]
    ) -> None:
        self._frame, self._shot, self._t, self._size = frame, shot, t, size
        self.origin = frame.camera.position
        self.axes, self.lens = frame.camera.view(size[0] / size[1])
        azimuth, elevation = frame.key_azimuth, shot.lighting.key_elevation
        toward = np.array(
            [np.cos(azimuth) * np.cos(elevation), np.sin(azimuth) * np.cos(elevation), np.sin(elevation)]
        )
        across = np.array([np.sin(azimuth), -np.cos(azimuth), 0])
        self.key_axes = np.array([across, np.cross(across, toward), toward])

        # The map is as wide as the shot needs, and no taller than a low light needs. It moves by whole texels.
        subject = frame.camera.subject
        half_width = 25 + 1.1 * subject.radius / (shot.framing.fill * shot.framing.lens)
        self.shadow_extent = np.array([half_width, 1.2 * half_width * np.sin(elevation) + 22, SHADOW_DEPTH])
        self.shadow_texel = 2 * self.shadow_extent / (*shadow_size, 1e4)
        centre = self.key_axes @ (*subject.centre[:2], 10)
        self.shadow_centre = (
            np.round(centre / self.shadow_texel) * self.shadow_texel - self.key_axes @ self.origin
        )

        slopes = np.array(
            [[1, 0, -self.lens[0]], [-1, 0, -self.lens[0]], [0, 1, -self.lens[1]], [0, -1, -self.lens[1]]]
        )
        self._walls = (slopes / np.linalg.norm(slopes, axis=1, keepdims=True) @ self.axes).T

    def camera_sees(self, centres: NDArray[Any], radii: NDArray[Any]) -> NDArray[np.bool_]:
        return (centres @ self._walls).max(axis=1) < radii

    def ground_mirrors(self, centres: NDArray[Any], radii: NDArray[Any]) -> NDArray[np.bool_]:
        return self.camera_sees(centres * (1, 1, -1) - (0, 0, 2 * self.origin[2]), radii)

    def key_sees(self, centres: NDArray[Any], radii: NDArray[Any]) -> NDArray[np.bool_]:
        return (np.abs(centres @ self.key_axes.T - self.shadow_centre) - self.shadow_extent).max(
            axis=1
        ) < radii

    def horizon_rows(self, height: int) -> tuple[int, int]:
        """Above the first row there is only sky, and from the second only ground."""
        right, up, forward = self.axes[:, 2]
        middle = height * (0.5 + 0.5 * forward / (up * self.lens[1]))
        spread = height * 0.5 * abs(right) * self.lens[0] / (up * self.lens[1]) + 2
        return int(np.clip(middle - spread, 0, height)), int(np.clip(middle + spread + 1, 0, height))

    def uniforms(self, effects: Effects) -> dict[str, Any]:
        return self._lighting(effects) | self._camera() | self._key() | self._ground()

    def _lighting(self, effects: Effects) -> dict[str, Any]:
        lighting, lamp, rng = self._shot.lighting, self._frame.lamp, Rng(self._shot.seed)
        values = dict(lighting)
        for part in ("zenith", "sky", "horizon"):
            values[f"{part}_root"] = np.sqrt(values[f"{part}_colour"])
        if not effects.haze:
            values |= {"fog_density": CLEAR_AIR * lighting.fog_density, "shaft_power": 0.0}
        return values | {
            "lamp": (*(lamp.position - self.origin), lamp.reach),
            "lamp_colour": 0.4 * lamp.power * np.array(lighting.glow_colour),
            "cloud_drift": (
                rng.field("clouds", [0, 1]) + (self._t - self._shot.start) * np.array([0.001, -0.002])
            ),
            "sky_turn": Rng(self._shot.place).uniform("sky"),
            "exposure": self._shot.exposure(self._t),
        }

    def _camera(self) -> dict[str, Any]:
        camera = self._frame.camera
        return {
            "camera_right": self.axes[0],
            "camera_up": self.axes[1],
            "camera_forward": self.axes[2],
            "camera_height": self.origin[2],
            "lens": self.lens,
            "pixel_angle": 2 * self.lens[1] / self._size[1],
            "focus_distance": (camera.subject.centre - self.origin) @ self.axes[2],
            "widest_blur": WIDEST_BLUR * camera.aperture * min(self._size) / np.array(self._size),
            "warp": camera.warp,
        }

    def _key(self) -> dict[str, Any]:
        to_shadow = np.eye(4)
        scale = np.array([0.5, 0.5, -0.5]) / self.shadow_extent
        to_shadow[:3, :3] = scale[:, None] * self.key_axes
        to_shadow[:3, 3] = 0.5 - scale * self.shadow_centre
        across, above, ahead = self.axes @ self.key_axes[2]
        fill = (
            (0, 0, 0.7) - 0.45 * self.axes[2] + 0.8 * np.sign(self._shot.framing.key_bearing) * self.axes[0]
        )
        return {
            "key_across": self.key_axes[0],
            "key_above": self.key_axes[1],
            "key_direction": self.key_axes[2],
            "key_uv": 0.5 + 0.5 * np.array([across, -above]) / (self.lens * max(ahead, 0.3)),
            "fill_direction": fill / np.linalg.norm(fill),
            "to_shadow": to_shadow.T.ravel(),
            "shadow_texel": self.shadow_texel[0],
            "shadow_softness": SHADOW_SOFTNESS * self.shadow_extent[0] / self.shadow_extent[:2] * (0.5, 0.25),
        }

    def _ground(self) -> dict[str, Any]:
        markings = self._frame.markings
        x, y, radius = markings.shade
        return {
            "ground_offset": self.origin[:2] % GROUND_PERIOD,
            "hover_shade": (x - self.origin[0], y - self.origin[1], radius),
            "marking_spacing": markings.spacing,
            "marking_wave": markings.wave % 1,
            "marking_power": markings.power,
        }
