"""A camera's path through a shot, as plain numbers about its subject."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from songstage.engine.audio.signals import LOW
from songstage.engine.direction.camera import Camera, Subject, handheld_camera
from songstage.engine.direction.rhythm import Rhythm
from songstage.engine.direction.shot import Shot
from songstage.engine.easing import TAU, ease_out, lerp, smoothstep
from songstage.engine.rng import Rng
from songstage.engine.transforms import vectors

Span = float | tuple[float, float]  # throughout a shot, or at its start and at its end

LOWEST = 0.4  # metres above the subject's floor
STEEPEST = 1.52  # radians
RUN_UP = 0.1  # of a shot: how long before it the camera is already moving, for a transition
SHAKE_RATES = np.array([[0.43, 1.13], [0.59, 1.37], [0.31, 0.83]])  # hertz: across, up and roll


class Moment(NamedTuple):
    """Where everything that a camera may look at is, at one time."""

    progress: float  # of the move, eased
    floor: float  # the height of the ground under the lead
    body: Subject  # all of the lead
    bust: Subject  # its head and shoulders
    hands: Subject
    other: Subject  # what it attends to, or else the air ahead of it
    company: Subject | None = None
    motif: Subject | None = None
    piece: Subject | None = None


Aim = Callable[[Moment], Subject]


@dataclass(frozen=True, kw_only=True)
class CameraPath:
    """The camera is as far from the subject as gives `fill` through `lens`. Units are as in `Framing`."""

    bearing: float  # from the subject to the camera, half way through
    sweep: float = 0.0  # the change of bearing
    slide: float = 0.0  # metres to the camera's right, in a straight line
    elevation: Span = 0.0  # radians; the floor limits it
    fill: Span = 0.6
    lens: Span = 0.42
    across: Span = 0.0  # the subject's place on screen, from -1 to 1 over the room that it has
    up: Span = 0.0
    roll: Span = 0.0
    aperture: float = 0.0
    shake: float = 0.0  # 1 is a camera on a shoulder

    subject: Aim = lambda at: at.body
    pivot: Subject | None = None  # if given, the camera moves about this, and only turns to the subject
    holds: Callable[[Moment], Sequence[Subject]] = lambda at: ()  # as in `Camera`
    whole: Aim | None = None
    focus: Aim | None = None

    leeway: float = 0.6  # radians by which a place may turn it without spoiling it
    foreground: float = 0.0  # 0 to 1: how much it wants things between it and the subject

    def position(self, progress: ArrayLike, centre: Any, radius: ArrayLike, floor: ArrayLike) -> Any:
        """Return the camera's positions (..., 3), given the subject's centres (..., 3) and radii (...)."""
        if self.pivot:
            centre, radius = self.pivot.centre, self.pivot.radius
        swept = np.asarray(progress) - 0.5
        distance = radius / (scaled_at(self.fill, progress) * scaled_at(self.lens, progress))
        bearing, elevation = self.bearing + self.sweep * swept, value_at(self.elevation, progress)
        out, right = distance * np.cos(elevation), self.slide * swept
        cos, sin = np.cos(bearing), np.sin(bearing)
        position = centre + vectors(
            out * cos - right * sin, out * sin + right * cos, distance * np.sin(elevation)
        )
        # A soft maximum, so that a crane does not jolt as it leaves the floor.
        position[..., 2] = np.logaddexp(12 * position[..., 2], 12 * np.add(floor, LOWEST)) / 12
        return position

    def camera(self, rhythm: Rhythm, t: float, subject: Subject | Moment) -> Camera:
        """Return the camera at `t`. A lone `Subject` stands on z = 0."""
        shot = rhythm.shot
        at = Moment(eased(shot, t), 0.0, *[subject] * 4) if isinstance(subject, Subject) else subject
        aim, shake = self.subject(at), self.shake * _shake(rhythm, t) if self.shake else np.zeros(3)
        framing = {
            "lens": scaled_at(self.lens, at.progress),
            "anchor": (value_at(self.across, at.progress), value_at(self.up, at.progress)),
            "nudge": tuple(shot.framing.nudge + shake[:2]),
            "roll": value_at(self.roll, at.progress) + shake[2],
            "aperture": self.aperture,
        }
        position = self.position(at.progress, aim.centre, aim.radius, at.floor)
        return replace(
            handheld_camera(rhythm, shot.framing.model_copy(update=framing), t, position, aim),
            floor=at.floor,
            holds=tuple(self.holds(at)),
            whole=self.whole(at) if self.whole else None,
            focus=self.focus(at) if self.focus else None,
        )

    def flow(self, radius: float) -> float:
        """Return about how far the set moves on screen over the shot, for a subject of `radius`."""
        fill, lens = (
            np.array([scaled_at(span, 0.0), scaled_at(span, 1.0)]) for span in (self.fill, self.lens)
        )
        low, high = (value_at(self.elevation, end) for end in (0.0, 1.0))
        turn = self.sweep + self.slide * (fill * lens).mean() / radius
        pan = np.hypot(turn * max(np.cos(high), lens.mean()), high - low) / lens.mean()
        return float(np.linalg.norm([pan, *(0.7 * np.ptp(np.log(it)) for it in (fill, lens))]))

    def adjusted(self, turn: float, nearer: float, lift: float, travel: float) -> "CameraPath":
        """Return it turned, nearer through a wider lens, raised, and with the last share of its travel."""
        fill, lens, elevation = (
            np.array([between(span, 1 - travel), between(span, 1.0)])
            for between, span in ((scaled_at, self.fill), (scaled_at, self.lens), (value_at, self.elevation))
        )
        return replace(
            self,
            bearing=self.bearing + turn,
            sweep=travel * self.sweep,
            slide=travel * self.slide,
            elevation=tuple(np.minimum(elevation + lift, STEEPEST)),
            fill=tuple(fill),
            lens=tuple(nearer * lens),
        )


def value_at(span: Span, progress: ArrayLike) -> Any:
    return lerp(*span, progress) if isinstance(span, tuple) else span


def scaled_at(span: Span, progress: Any) -> Any:
    """Changes by equal factors in equal times, which looks steady in a size."""
    return span[0] * (span[1] / span[0]) ** progress if isinstance(span, tuple) else span


def eased(shot: Shot, t: float) -> float:
    """Return the progress of the shot's move. Whatever the director's gaze, it slows into the cut."""
    progress = float(np.clip(shot.progress(t), -RUN_UP, 1))
    match shot.framing.gaze:
        case "glide":
            return float(lerp(progress, smoothstep(0, 1, progress), 0.7))
        case "snap":
            return float(lerp(progress, ease_out(progress, 3), 0.27))
        case "settle":
            return float(lerp(progress, ease_out(progress, 2), 0.5))
    return float(lerp(progress, ease_out(progress, 2), 0.3))


def _shake(rhythm: Rhythm, t: float) -> NDArray[np.float64]:
    """Return offsets across and up, and a roll: an operator's wander, and a jolt on the kick."""
    shot = rhythm.shot
    phases = Rng(shot.seed).field("shake", *np.indices(SHAKE_RATES.shape))
    wander = np.sin(TAU * (phases + SHAKE_RATES * t)) @ (1, 0.35)
    jolt = np.array([0, 0.02, 0]) * rhythm.accent(LOW, t)
    return shot.haste * shot.liveliness * (np.array([0.04, 0.025, 0.018]) * wander + jolt)
