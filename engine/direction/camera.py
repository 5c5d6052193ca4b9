"""The camera. Its position depends only on the shot and the time; only its aim depends on the aspect ratio.

Screen units are halves of the frame's short side, from the centre. A lens is the tangent of half the field of
view across that side.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from songstage.engine.direction.rhythm import Rhythm
from songstage.engine.direction.shot import Framing, Shot
from songstage.engine.easing import ease_out, lerp, ramp, smoothstep
from songstage.engine.rng import Rng
from songstage.engine.transforms import vectors

MIN_HEIGHT = 1.3  # metres above the ground
MAX_ELEVATION = 0.8  # radians for each unit of lens, which keeps the horizon in the frame
# Shares of a tall frame that the apps keep for their own buttons and captions.
APP_TOP, APP_BOTTOM, APP_RIGHT = 0.12, 0.25, 0.15
SWAY_ROOM = 0.05  # screen units
NEAR = 0.44  # metres: the near plane of camera.glsl, with some room for a roll
WIDEST_LENS = 0.85  # to which a camera widens to hold things
SAFE = np.array([0.88, 0.94])  # the shares of the frame's width and height that it holds them in


@dataclass(frozen=True)
class Subject:
    """The sphere that the camera frames."""

    centre: NDArray[np.float64]
    radius: float

    def toward(self, other: "Subject", share: float) -> "Subject":
        return Subject(lerp(self.centre, other.centre, share), lerp(self.radius, other.radius, share))

    def scaled(self, factor: float) -> "Subject":
        return Subject(self.centre, factor * self.radius)


@dataclass(frozen=True)
class Camera:
    """The camera at one moment. `lens`, `anchor`, `roll` and `aperture` are as in `Framing`."""

    position: NDArray[np.float64]
    subject: Subject
    lens: float
    anchor: tuple[float, float]
    nudge: tuple[float, float]  # extra offset of the subject, in screen units
    roll: float
    aperture: float
    warp: float  # barrel distortion
    looks_past: bool = False  # what lies ahead matters too, so a tall frame widens and puts the subject aside
    holds: tuple[Subject, ...] = ()  # it turns and widens as far as it must to keep these in the frame too
    whole: Subject | None = None  # a tall frame holds this as well, of which the subject is a part
    focus: Subject | None = None  # what is sharp and set off, if not the subject
    floor: float = -np.inf  # the height of a floor so near that the frame's lower edge could cut into it

    @property
    def distance(self) -> float:
        return float(np.linalg.norm(self.subject.centre - self.position))

    def view(self, aspect: float) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """Return the (3, 3) rows right, up and forward, and the (2,) lenses across and down."""
        extent = np.array([max(aspect, 1), max(1 / aspect, 1)])
        tall = ramp(1, 16 / 9, extent[1])
        lens = self.lens * (1 + 0.3 * tall * self.looks_past)
        place = self._place(lens, extent, tall)
        if held := [*self.holds, *([self.subject.toward(self.whole, tall)] if self.whole and tall else [])]:
            lens, place = self._holding(held, lens, extent, tall)
        across, above = np.arctan((place + self.nudge) * lens)
        yaw, pitch = _angles(self.subject.centre - self.position)
        # Looking straight down, a change of yaw would only spin the picture, so it tilts sideways instead.
        aside = across * smoothstep(0.7, 1.1, abs(pitch))
        yaw, pitch = yaw + (across - aside) / np.cos(pitch), pitch - above
        if (clear := (self.position[2] - self.floor) / (NEAR * np.hypot(1, extent[1] * lens))) < 1:
            pitch = max(pitch, np.arctan(extent[1] * lens) - np.arcsin(clear))
        right, up, forward = _axes(yaw, pitch)
        forward, right = _turned(forward, right, -aside)
        return np.array([*_turned(right, up, self.roll), forward]), extent * lens

    def _place(self, lens: float, extent: NDArray[np.float64], tall: float) -> NDArray[np.float64]:
        """Return the subject's position on screen, as its anchor has it."""
        fill = self.subject.radius / (self.distance * lens)
        room = np.abs(extent - fill)  # a subject larger than the frame can move by as much as it overflows
        return lerp(np.array(self.anchor) * room, self._clear_of_buttons(extent[1], fill), tall)

    def _holding(
        self, held: Sequence[Subject], lens: float, extent: NDArray[np.float64], tall: float
    ) -> tuple[float, NDArray[np.float64]]:
        """Return the lens and the subject's position that hold `held`. At the widest, the subject wins."""
        low, high = angular_bounds(self.position, [self.subject, *held])
        high[0] = np.minimum(high[0], np.arctan(lens * extent * SAFE))  # it may be cropped on purpose
        low[0] = -high[0]

        def fitted() -> tuple[float, NDArray[np.float64]]:
            least, most = low.min(axis=0), high.max(axis=0)
            needed = np.tan(np.minimum((most - least) / 2, 1.5)) / (extent * SAFE)
            wider = max(lens, min(needed.max(), WIDEST_LENS))
            half, aim = np.arctan(wider * extent * SAFE), -np.arctan(self._place(wider, extent, tall) * wider)
            return wider, np.clip(np.clip(aim, most - half, least + half), high[0] - half, low[0] + half)

        # Perspective makes what is at the frame's side taller, so it is fitted again with that allowed for.
        across, up = fitted()[1]
        stretch = 1 / np.cos(np.clip((low[:, 0] + high[:, 0]) / 2 - across, -1, 1))
        low[:, 1], high[:, 1] = (up + stretch * (edge[:, 1] - up) for edge in (low, high))
        lens, aim = fitted()
        return lens, -np.tan(aim) / lens

    def _clear_of_buttons(self, height: float, fill: float) -> NDArray[np.float64]:
        """Return the subject's screen position in a tall frame: low in the part that the apps leave free."""
        middle = np.array([-APP_RIGHT, (APP_BOTTOM - APP_TOP) * height])
        free = np.array([1 - APP_RIGHT, (1 - APP_BOTTOM - APP_TOP) * height])
        across, up = np.tanh(np.multiply(self.anchor, 5)) if self.looks_past else np.clip(self.anchor, -1, 1)
        return middle + np.maximum(free - fill - SWAY_ROOM, 0) * (across, 0.3 * up - 0.7)


def angular_bounds(
    eye: NDArray[np.float64], subjects: Sequence[Subject]
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Return each subject's least and greatest angles (n, 2), right of and above the first one's centre."""
    offsets = np.array([it.centre for it in subjects]) - eye
    right, up, ahead = _axes(*_angles(offsets[0])) @ offsets.T
    middles = np.stack([np.arctan2(right, ahead), np.arctan2(up, np.hypot(right, ahead))], axis=1)
    radii = np.arctan2([it.radius for it in subjects], np.linalg.norm(offsets, axis=1))[:, None]
    return middles - radii, middles + radii


def _angles(direction: NDArray[np.float64]) -> tuple[float, float]:
    x, y, z = direction
    return np.arctan2(y, x), np.arctan2(z, np.hypot(x, y))


def _axes(yaw: float, pitch: float) -> NDArray[np.float64]:
    forward = np.array([np.cos(yaw) * np.cos(pitch), np.sin(yaw) * np.cos(pitch), np.sin(pitch)])
    right = np.array([np.sin(yaw), -np.cos(yaw), 0])
    return np.array([right, np.cross(right, forward), forward])


def _turned(first: NDArray[np.float64], second: NDArray[np.float64], angle: float) -> tuple[Any, Any]:
    """Return two axes, turned from the first toward the second."""
    cos, sin = np.cos(angle), np.sin(angle)
    return cos * first + sin * second, cos * second - sin * first


def handheld_camera(
    rhythm: Rhythm, framing: Framing, t: float, position: NDArray[np.float64], subject: Subject
) -> Camera:
    """Return a camera at `position`, with the user's nudge, hand-held sway and the shot's impact effect."""
    shot = rhythm.shot
    impact = {shot.impact: rhythm.impact(t)}
    # The frequencies are unrelated, so the sway does not visibly repeat.
    phases = 100 * Rng(shot.seed).field("sway", np.arange(3))
    drift = framing.sway * np.sin(phases + t * np.array([0.37, 0.53, 0.29]))
    zoom = 0.07 * impact.get("punch", 0) + 0.05 * rhythm.wind_up(t) * shot.liveliness
    return Camera(
        position=position,
        subject=subject,
        lens=framing.lens * (1 - zoom),
        anchor=framing.anchor,
        nudge=(
            framing.nudge[0] + 0.025 * drift[0],
            framing.nudge[1] + 0.018 * drift[1] + 0.06 * impact.get("shift", 0),
        ),
        roll=framing.roll + 0.008 * drift[2],
        aperture=framing.aperture,
        warp=0.1 * impact.get("warp", 0),
    )


@dataclass(frozen=True)
class Rig:
    """Moves the camera round a subject, as the shot's framing says. `swing` scales the orbit's angle."""

    shot: Shot
    subject: Subject
    azimuth: float  # from the subject to the camera, at the middle of the shot
    swing: float = 1.0
    surges: ClassVar[bool] = True

    @property
    def distance(self) -> float:
        return self.subject.radius / (self.shot.framing.fill * self.shot.framing.lens)

    @property
    def key_azimuth(self) -> float:
        """The direction from the subject to the key light."""
        return self.azimuth + np.pi + self.shot.framing.key_bearing

    def position(self, progress: ArrayLike) -> NDArray[np.float64]:
        """Return the camera's position at `progress` through the shot, 0 to 1."""
        framing = self.shot.framing
        swept = np.asarray(progress) - 0.5
        distance = self.distance * (1 - framing.push * swept)
        azimuth = self.azimuth + self.swing * framing.orbit * swept
        height = self.subject.centre[2]
        lowest = np.arcsin(np.clip((MIN_HEIGHT - height) / distance, -0.55 * framing.lens, 0))
        elevation = lerp(
            lowest, MAX_ELEVATION * framing.lens, np.clip(framing.pitch + framing.crane * swept, 0, 1) ** 1.5
        )
        level = np.cos(elevation)
        offset = vectors(np.cos(azimuth) * level, np.sin(azimuth) * level, np.sin(elevation))
        return self.subject.centre + distance[..., None] * offset

    def path(self) -> NDArray[np.float64]:
        """Return (23, 3) points that cover the camera's whole move."""
        return self.position(np.linspace(-0.05, 1.05, 23))

    def camera(self, rhythm: Rhythm, t: float, carried: NDArray[np.float64] | float = 0.0) -> Camera:
        """Return the camera at `t`. `carried` is a (3,) offset of both it and its subject."""
        subject = Subject(self.subject.centre + carried, self.subject.radius)
        position = self.position(self._progress(rhythm, t)) + carried
        return handheld_camera(rhythm, self.shot.framing, t, position, subject)

    def _progress(self, rhythm: Rhythm, t: float) -> Any:
        """Return the move's progress. It jumps ahead on each step and eases back, which shows the beat."""
        shot = self.shot
        surge = 0.8 if shot.framing.gaze == "snap" else lerp(0.35, 0.5, shot.tension)
        lead = self.surges * surge * rhythm.surge(t) * shot.beat_seconds
        progress = np.clip(shot.progress(t + lead), -0.05, 1.05)
        match shot.framing.gaze:
            case "glide":
                return lerp(progress, smoothstep(0, 1, progress), 0.7)
            case "settle":
                return lerp(progress, ease_out(progress, 2), 0.7)
        return progress
