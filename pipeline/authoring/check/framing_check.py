"""Measures how well a scene follows its framing. The camera only turns or zooms, to avoid parallax."""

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
MIN_FOLLOWED = 0.3
SHARES = 1.0, 0.75, 0.5  # fractions of the framing's move to try, since a scene may follow it only in part
REACH = 2.0  # radius of the region that is compared, in subject radii

Planes = NDArray[np.float32]  # (channel, row, column)


class ScreenCircle(NamedTuple):
    """The subject's bounding circle on the frame, in pixels."""

    centre: NDArray[np.float64]  # row and column
    radius: float


def shift_followed(frames: FrameCache, fixture: CheckFixture) -> float:
    level = _level_camera(fixture, FILL, LENS)
    before, after = (level.with_framing(anchor=(side * SHIFT, side * 2 * SHIFT)) for side in (-1, 1))
    if fixture.card.kind != "model":
        return _explained(frames, before, after)
    asked = SHIFT * (SIZE[0] - FILL * SIZE[1])
    return float(np.clip((_subject_circle(after).centre - _subject_circle(before).centre)[1] / asked, 0, 1))


def scale_followed(frames: FrameCache, fixture: CheckFixture) -> float:
    far, near = (_level_camera(fixture, FILL * zoom, LENS / zoom) for zoom in (1, ZOOM))
    if fixture.card.kind != "model":
        return _explained(frames, far, near)
    return float(np.clip((_subject_circle(near).radius / _subject_circle(far).radius - 1) / (ZOOM - 1), 0, 1))


def _level_camera(fixture: CheckFixture, fill: float, lens: float) -> CheckFixture:
    """Puts the camera at the subject's height. At any other pitch, changing the lens would also move it."""
    centred = fixture.with_framing(fill=fill, lens=lens, anchor=(0.0, 0.0))
    if fixture.card.kind == "model":
        return centred
    cameras = (_camera(centred.with_framing(pitch=pitch)) for pitch in (0, 1))
    low, high = (np.arcsin((it.position - it.subject.centre)[2] / it.distance) for it in cameras)
    return centred.with_framing(pitch=(low / (low - high)) ** (2 / 3))  # inverts the easing in `Rig.position`


def _camera(fixture: CheckFixture) -> Camera:
    return stage_stack(fixture.take)(MOMENT).frame.camera


def _subject_circle(fixture: CheckFixture) -> ScreenCircle:
    """Projects the subject. Model scenes are judged by this, since their layout changes with the camera."""
    camera = _camera(fixture)
    axes, lens = camera.view(SIZE[0] / SIZE[1])
    across, above, depth = axes @ (camera.subject.centre - camera.position)
    pixels = SIZE[1] / 2 / (depth * lens[1])
    middle = (np.array(SIZE[::-1]) - 1) / 2
    return ScreenCircle(middle + pixels * np.array([-above, across]), pixels * camera.subject.radius)


def _explained(frames: FrameCache, before: CheckFixture, after: CheckFixture) -> float:
    """Returns the fraction of two pictures' difference that goes when one is warped as the subject moved."""
    start, end = _subject_circle(before), _subject_circle(after)
    grid = np.indices(SIZE[::-1]).reshape(2, -1).T
    near = grid[np.linalg.norm(grid - end.centre, axis=1) < REACH * end.radius]
    back = start.centre + (near - end.centre) * start.radius / end.radius - near
    upright = [(1, 0)] * (before.card.family == "overlay")  # a full-width overlay moves only vertically

    def explained(first: Planes, second: Planes) -> float:
        seen = _pattern(second, near)
        unmoved, *moved = (
            np.linalg.norm(_pattern(first, near + back * share) - seen) for share in (0, *SHARES, *upright)
        )
        return float(max(0, 1 - min(moved) / unmoved)) if unmoved > 1e-3 else 0.0

    return max(map(explained, _bands(frames.picture(before.take)), _bands(frames.picture(after.take))))


def _bands(picture: Pixels) -> tuple[Planes, Planes]:
    """Returns a low-pass copy, free of dither and halftone, and a band-pass copy, free of broad lighting."""
    planes = picture.transpose(2, 0, 1).astype(np.float32)
    soft, broad = (gaussian_filter(planes, blur, axes=(1, 2)) for blur in (1.5, 5))
    return soft, soft - broad


def _pattern(planes: Planes, places: NDArray[Any]) -> Planes:
    """Samples `planes` at `places`, with normalised contrast, since a magnified speck gets brighter."""
    levels = np.array([map_coordinates(plane, places.T, order=1, mode="nearest") for plane in planes])
    varying = levels - levels.mean(axis=1, keepdims=True)
    return varying / max(np.linalg.norm(varying), 1)
