"""Everything that a frame may read, and the one way that a scene puts actors in it."""

from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from songstage.engine.actors.body import Body
from songstage.engine.actors.pose import pose
from songstage.engine.actors.spec import ActorSpec, Drive, X, Y, Z
from songstage.engine.audio.signals import HIGH, LOW, MID, Signals
from songstage.engine.curves import lerp
from songstage.engine.direction.camera import Subject
from songstage.engine.direction.rhythm import Rhythm
from songstage.engine.direction.shot import Shot
from songstage.engine.look.identity import Identity
from songstage.engine.scenes.frame import Batch, Lamp, Markings
from songstage.engine.transforms import apply, rotation, scaling, translation, vectors

SIGNAL_MARGIN = 2.0  # seconds either side of a frame that it may read
LONGEST_LAG = 1.8
BANDS = {"low": LOW, "mid": MID, "high": HIGH}


@dataclass(frozen=True, eq=False)
class Take:
    shot: Shot
    identity: Identity
    actors: dict[str, ActorSpec]
    bodies: dict[str, Body]
    signals: Signals

    @cached_property
    def rhythm(self) -> Rhythm:
        return Rhythm(self.shot, self.signals)

    @property
    def growth(self) -> float:
        """A scene's slow axis, 0 to 1: it follows the story, and a place is fuller at each return."""
        return min(1.0, 0.85 * self.shot.tension + 0.1 * self.shot.visit + 0.2 * (self.shot.act == "climax"))

    def size(self, role: str) -> NDArray[np.float64]:
        return self.actors[role].scale * self.bodies[role].size

    def subject(self, role: str, at: ArrayLike = (0, 0, 0), scale: float = 1.0) -> Subject:
        """An actor as the camera's subject, with a little room for it to open."""
        size = self.size(role)
        height = self.actors[role].placement.hover + size[2] / 2
        return Subject(np.asarray(at) + scale * vectors(0, 0, height), 0.54 * scale * size.max())

    def lamp(self, role: str, t: float, at: ArrayLike = (0, 0, 0), scale: float = 1.0) -> Lamp:
        spec = self.actors[role]
        height = spec.placement.hover + spec.scale * self.bodies[role].lamp[2]
        position = np.asarray(at) + scale * vectors(0, 0, height)
        return Lamp(position, 0.3 * scale * spec.scale, float(self._glow(spec, t, 0.0)))

    def markings(
        self, pattern: Any, spacing: float, t: float, shade: tuple[float, float, float] = (0, 0, 1)
    ) -> Markings:
        rhythm = self.rhythm
        overlay = 2.5 * rhythm.impact(t) * (self.shot.impact == "overlay")
        power = lerp(0.25, 1.0, self.shot.tension) * lerp(0.4, 1.0, self.signals.presence(LOW, t)) + overlay
        return Markings(
            pattern, spacing, float(rhythm.step(t)), float(power * (1 - rhythm.wind_up(t))), shade
        )

    def troupe(
        self,
        role: str,
        t: float,
        at: ArrayLike,
        *,
        heading: ArrayLike = 0.0,
        pitch: ArrayLike = 0.0,
        bank: ArrayLike = 0.0,
        scale: ArrayLike = 1.0,
        lag: ArrayLike = 0.0,
        level: ArrayLike = 0,
    ) -> list[Batch]:
        """Copies of an actor over the points `at`. Each hears the music `lag` seconds late, so pulses travel."""
        spec, body = self.actors[role], self.bodies[role]
        at = np.atleast_2d(at)
        scales, lags, levels = (np.broadcast_to(value, len(at)) for value in (scale, lag, level))
        drives = partial(self._drive, spec, t)
        lift = scales * (spec.placement.hover + spec.motion.bob * drives("sway", lags))
        facing = spec.placement.heading + np.asarray(heading) + spec.motion.turn * drives("spin", lags)
        attitude = rotation(Z, facing) @ rotation(Y, -np.asarray(pitch)) @ rotation(X, bank)
        placements = translation(at + vectors(0, 0, lift)) @ attitude @ scaling(spec.scale * scales)
        lamps = np.column_stack([apply(placements, body.lamp), 0.2 * spec.scale * scales])
        return [
            Batch(
                posed.piece,
                spec.palette_map,
                posed.matrices.reshape(-1, 4, 4),
                level=levels.repeat(len(posed.piece.mounts)),
                lamp=lamps.repeat(len(posed.piece.mounts), axis=0),
                glow=self._glow(spec, t, posed.lag).ravel(),
            )
            for posed in pose(spec, body, placements, lags, drives)
        ]

    def _drive(self, spec: ActorSpec, t: float, drive: Drive, lag: ArrayLike) -> NDArray[np.float64]:
        lag = np.asarray(lag)
        heard = t - np.minimum(lag, LONGEST_LAG)
        match drive:
            case "spin":
                return spec.motion.rate * (0.4 * heard + 0.8 * self.signals.travel(MID, heard))
            case "step":
                return self.rhythm.step(heard) * lerp(0.4, 1.0, self.shot.liveliness)
            case "sway":
                return np.sin(0.9 * spec.motion.rate * t - 1.8 * lag)
            case "opening":
                return np.full(lag.shape, self.rhythm.opening(t))
        return self.rhythm.accent(BANDS[drive], heard) * lerp(0.5, 1.0, self.shot.tension)

    def _glow(self, spec: ActorSpec, t: float, lag: ArrayLike) -> Any:
        heard = t - np.minimum(lag, LONGEST_LAG)
        ember = lerp(0.3, 0.65, self.shot.tension_at(t)) + 0.2 * self.signals.presence(
            spec.motion.band, heard
        )
        return (ember + 0.6 * self.rhythm.accent(spec.motion.band, heard)) * (
            1 - 0.7 * self.rhythm.wind_up(t)
        )
