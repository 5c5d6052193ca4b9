"""Whether a scene follows the framing. The camera only turns or zooms, so near and far move alike."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import gaussian_filter, map_coordinates

from songstage.engine.colour import Pixels
from songstage.engine.direction.camera import Camera
from songstage.engine.scenes.stack import stage_stack
from songstage.pipeline.authoring.check.fixture import MOMENT, CheckFixture
from songstage.pipeline.authoring.check.frame_cache import SIZE, FrameCache

FILL, LENS = 0.42, 0.4  # of the widest shot that directors make
SHIFT, ZOOM = 0.12, 1.4
LEAST_FOLLOWED = 0.3
SHARES = 1.0, 0.75, 0.5  # of the framing's move: a scene with parallax makes only a part of it
REACH = 2.0  # the part of the picture that is compared, in the subject's radii

Planes = NDArray[np.float32]  # (channel, row, column)


class Placed(NamedTuple):
    """The subject on the frame, in pixels."""

    centre: NDArray[np.float64]  # row and column
    radius: float


def shift_followed(frame_cache: FrameCache, fixture: CheckFixture) -> float:
    level = _levelled(fixture, FILL, LENS)
    before, after = (level.framed(anchor=(side * SHIFT, side * 2 * SHIFT)) for side in (-1, 1))
    if fixture.card.kind != "model":
        return _explained(frame_cache, before, after)
    asked = SHIFT * (SIZE[0] - FILL * SIZE[1])
    return float(np.clip((_placed(after).centre - _placed(before).centre)[1] / asked, 0, 1))


def scale_followed(frame_cache: FrameCache, fixture: CheckFixture) -> float:
    far, near = (_levelled(fixture, FILL * zoom, LENS / zoom) for zoom in (1, ZOOM))
    if fixture.card.kind != "model":
        return _explained(frame_cache, far, near)
    return float(np.clip((_placed(near).radius / _placed(far).radius - 1) / (ZOOM - 1), 0, 1))


def _levelled(fixture: CheckFixture, fill: float, lens: float) -> CheckFixture:
    """At the subject's own height. At any other pitch, a change of lens would also move the camera."""
    centred = fixture.framed(fill=fill, lens=lens, anchor=(0.0, 0.0))
    if fixture.card.kind == "model":
        return centred
    cameras = (_camera(centred.framed(pitch=pitch)) for pitch in (0, 1))
    low, high = (np.arcsin((it.position - it.subject.centre)[2] / it.distance) for it in cameras)
    return centred.framed(pitch=(low / (low - high)) ** (2 / 3))  # as `Rig.position` eases it


def _camera(fixture: CheckFixture) -> Camera:
    return stage_stack(fixture.take)(MOMENT).frame.camera


def _placed(fixture: CheckFixture) -> Placed:
    """A model scene lays itself out for its own camera, so it is judged by this and not by pixels."""
    camera = _camera(fixture)
    axes, lens = camera.view(SIZE[0] / SIZE[1])
    across, above, depth = axes @ (camera.subject.centre - camera.position)
    pixels = SIZE[1] / 2 / (depth * lens[1])
    middle = (np.array(SIZE[::-1]) - 1) / 2
    return Placed(middle + pixels * np.array([-above, across]), pixels * camera.subject.radius)


def _explained(frame_cache: FrameCache, before: CheckFixture, after: CheckFixture) -> float:
    """The share of the difference between two pictures that goes when one is moved as the subject was."""
    start, end = _placed(before), _placed(after)
    grid = np.indices(SIZE[::-1]).reshape(2, -1).T
    near = grid[np.linalg.norm(grid - end.centre, axis=1) < REACH * end.radius]
    back = start.centre + (near - end.centre) * start.radius / end.radius - near
    upright = [(1, 0)] * (before.card.family == "overlay")  # it may span the frame from side to side

    def explained(first: Planes, second: Planes) -> float:
        seen = _pattern(second, near)
        unmoved, *moved = (
            np.linalg.norm(_pattern(first, near + back * share) - seen) for share in (0, *SHARES, *upright)
        )
        return float(max(0, 1 - min(moved) / unmoved)) if unmoved > 1e-3 else 0.0

    return max(
        map(explained, _bands(frame_cache.picture(before.take)), _bands(frame_cache.picture(after.take)))
    )


def _bands(picture: Pixels) -> tuple[Planes, Planes]:
    """All but the dither and the ink's screen; and its shapes alone, for a scene whose light stays behind."""
    planes = picture.transpose(2, 0, 1).astype(np.float32)
    soft, broad = (gaussian_filter(planes, blur, axes=(1, 2)) for blur in (1.5, 5))
    return soft, soft - broad


def _pattern(planes: Planes, places: NDArray[Any]) -> Planes:
    """Whatever its contrast, since a speck that is magnified also sheds more light."""
    levels = np.array([map_coordinates(plane, places.T, order=1, mode="nearest") for plane in planes])
    varying = levels - levels.mean(axis=1, keepdims=True)
    return varying / max(np.linalg.norm(varying), 1)
