"""The frusta of the camera, the ground's reflection and the key light's shadow map."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from songstage.engine.direction.shot import Shot
from songstage.engine.scenes.frame import Frame, Shadowed

SHADOW_DEPTH = 500.0  # metres: half the depth of the shadow map's box


class View:
    """The culling methods take camera-relative spheres, centres (n, 3) and radii (n,), in metres."""

    def __init__(self, frame: Frame, shot: Shot, size: tuple[int, int], shadow_size: tuple[int, int]) -> None:
        self.size, self.lighting = size, frame.lighting or shot.lighting
        self.has_ground = not (self.lighting.boundless or frame.scenery)
        self.origin = frame.camera.position
        self.axes, self.lens = frame.camera.view(size[0] / size[1])
        azimuth, elevation = frame.key_azimuth, self.lighting.key_elevation
        toward = np.array(
            [np.cos(azimuth) * np.cos(elevation), np.sin(azimuth) * np.cos(elevation), np.sin(elevation)]
        )
        across = np.array([np.sin(azimuth), -np.cos(azimuth), 0])
        self.key_axes = np.array([across, np.cross(across, toward), toward])

        # Fit the shadow map to the shot, and snap it to whole texels so that shadow edges do not crawl.
        subject = frame.camera.subject
        around_subject = 16 + 0.85 * subject.radius / (shot.framing.fill * shot.framing.lens)
        shadowed = frame.shadowed or Shadowed(np.array([*subject.centre[:2], 10]), around_subject, 18)
        half_height = 1.2 * shadowed.radius * np.sin(elevation) + shadowed.half_height
        self.shadow_extent = np.array([shadowed.radius, half_height, SHADOW_DEPTH])
        self.shadow_texel = 2 * self.shadow_extent / (*shadow_size, 1e4)
        centre = self.key_axes @ shadowed.centre
        self._shadow_middle = np.round(centre / self.shadow_texel) * self.shadow_texel
        self.shadow_centre = self._shadow_middle - self.key_axes @ self.origin

        slopes = np.array(
            [[1, 0, -self.lens[0]], [-1, 0, -self.lens[0]], [0, 1, -self.lens[1]], [0, -1, -self.lens[1]]]
        )
        self._frustum_normals = (slopes / np.linalg.norm(slopes, axis=1, keepdims=True) @ self.axes).T

    def to_shadow(self, origin: ArrayLike) -> NDArray[np.float64]:
        """The (4, 4) transform from a position relative to `origin` to the shadow map's 0 to 1."""
        matrix, scale = np.eye(4), np.array([0.5, 0.5, -0.5]) / self.shadow_extent
        matrix[:3, :3] = scale[:, None] * self.key_axes
        matrix[:3, 3] = 0.5 - scale * (self._shadow_middle - self.key_axes @ origin)
        return matrix

    def on_screen(self, point: NDArray[np.float64]) -> NDArray[np.float64]:
        """A point's place across and down the frame, 0 to 1. One behind the camera is put in the middle."""
        right, up, depth = self.axes @ (point - self.origin)
        return 0.5 + 0.5 * np.array([right, -up]) / (depth * self.lens) if depth > 0 else np.full(2, 0.5)

    def camera_sees(self, centres: NDArray[Any], radii: NDArray[Any]) -> NDArray[np.bool_]:
        return (centres @ self._frustum_normals).max(axis=1) < radii

    def ground_mirrors(self, centres: NDArray[Any], radii: NDArray[Any]) -> NDArray[np.bool_]:
        return self.camera_sees(centres * (1, 1, -1) - (0, 0, 2 * self.origin[2]), radii)

    def key_sees(self, centres: NDArray[Any], radii: NDArray[Any]) -> NDArray[np.bool_]:
        offsets = np.abs(centres @ self.key_axes.T - self.shadow_centre)
        return (offsets - self.shadow_extent).max(axis=1) < radii
