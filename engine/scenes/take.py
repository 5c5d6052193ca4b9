"""Everything that a frame may read, and the one way that a scene puts actors in it."""

from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from songstage.engine.actors.body import Body
from songstage.engine.actors.characters.figure import Figure
from songstage.engine.actors.pose import Performance, pose, stride_length
from songstage.engine.actors.spec import ActorSpec, Joint, X, Y, Z
from songstage.engine.audio.signals import LOW, MID, Signals
from songstage.engine.direction.camera import Subject
from songstage.engine.direction.card import SceneCard
from songstage.engine.direction.rhythm import Rhythm
from songstage.engine.direction.shot import Shot
from songstage.engine.easing import TAU, lerp
from songstage.engine.look.identity import Identity
from songstage.engine.rng import Rng
from songstage.engine.scenes.frame import Batch, Lamp, Markings, Pattern
from songstage.engine.scenes.params import BANDS, driven, held, phases
from songstage.engine.scenes.sources import NO_OWN_FILES, Sources
from songstage.engine.text.caption import Caption
from songstage.engine.transforms import apply, rotation, scaling, translation, vectors

SIGNAL_MARGIN = 2.0  # seconds either side of a frame that it may read
LONGEST_LAG = 1.8


@dataclass(frozen=True, eq=False)
class Take:
    shot: Shot
    identity: Identity
    actors: dict[str, ActorSpec]
    bodies: dict[str, Body]
    signals: Signals
    captions: tuple[Caption, ...] = ()
    sources: Sources = NO_OWN_FILES
    characters: tuple[Figure, ...] = ()  # the user's, for a crowd

    @cached_property
    def rhythm(self) -> Rhythm:
        return Rhythm(self.shot, self.signals)

    @property
    def growth(self) -> float:
        """A scene's slow axis, 0 to 1: it follows the story, and a place is fuller at each return."""
        return min(1.0, 0.85 * self.shot.tension + 0.1 * self.shot.visit + 0.2 * (self.shot.act == "climax"))

    def params(self, card: SceneCard, t: float | None = None) -> dict[str, float]:
        """Of the scene whose `card` this is: at a time, or else before any signal has moved them."""
        return held(card, self.shot.params) if t is None else driven(card, self.shot.params, self.rhythm, t)

    def phases(self, card: SceneCard, t: float) -> dict[str, float]:
        """How far each of its rate params has run."""
        return phases(card, self.params(card, t), self.rhythm, t)

    def size(self, role: str) -> NDArray[np.float64]:
        return self.actors[role].scale * self.bodies[role].size

    def subject(self, role: str, scale: float = 1.0, *, whole: bool = False) -> Subject:
        """An actor at the origin, with room for it to open. A close shot is of its heart."""
        spec, size = self.actors[role], self.size(role)
        height = size[2] / 2
        if (heart := self.bodies[role].pieces.get("heart")) and self.shot.size == "close" and not whole:
            height = lerp(height, spec.scale * heart.mounts[:, 2, 3].mean(), 0.6)
        return Subject(scale * vectors(0, 0, spec.placement.hover + height), 0.55 * scale * size.max())

    def best_side(self, role: str) -> float:
        """How far to turn from the camera: a walker shows its flank, and the rest their faces."""
        rng = Rng(self.shot.seed)
        angles = (0.6, 1.1) if stride_length(self.actors[role]) else (0.1, 0.4)
        return np.sign(self.shot.framing.anchor[0]) * -rng.uniform("best side", *angles)

    def heading(self, role: str, t: ArrayLike, facing: ArrayLike) -> Any:
        """Where an actor told to face `facing` really points, since some keep turning."""
        spec = self.actors[role]
        return (
            spec.placement.heading + np.asarray(facing) + spec.motion.turn * self._spin(spec, np.asarray(t))
        )

    def lamp(self, role: str, t: float, at: ArrayLike = (0, 0, 0), scale: float = 1.0) -> Lamp:
        spec = self.actors[role]
        height = spec.placement.hover + spec.scale * self.bodies[role].lamp[2]
        position = np.asarray(at) + scale * vectors(0, 0, height)
        return Lamp(position, 0.3 * scale * spec.scale, float(self.glow(role, t)))

    def glow(self, role: str, t: float, lag: ArrayLike = 0.0) -> Any:
        """How brightly an actor shines that hears the music `lag` seconds late."""
        heard = t - np.minimum(lag, LONGEST_LAG)
        band, rhythm = self.actors[role].motion.band, self.rhythm
        ember = lerp(0.28, 0.55, self.shot.tension_at(t)) + 0.2 * self.signals.presence(band, heard)
        return (ember + 0.85 * self._restraint * rhythm.accent(band, heard)) * (1 - 0.7 * rhythm.wind_up(t))

    def markings(
        self, pattern: Pattern, spacing: float, t: float, shade: tuple[float, float, float] = (0, 0, 0.01)
    ) -> Markings:
        rhythm = self.rhythm
        overlay = 2.5 * rhythm.impact(t) * (self.shot.impact == "overlay")
        power = (
            lerp(0.25, 1.0, self.shot.tension) * lerp(0.4, 1.0, self.signals.presence(LOW, t))
            + overlay
            + 0.5 * rhythm.accent(LOW, t)
        )
        return Markings(
            pattern, spacing, float(rhythm.step(t)), float(power * (1 - rhythm.wind_up(t))), shade
        )

    def walked(self, role: str, t: float) -> float:
        """Metres that an actor's legs have covered. Moved just so far, its feet do not slide."""
        return stride_length(self.actors[role]) * self._steps(self.actors[role], t)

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
        glow: float = 1.0,
        covered: float | None = None,
        cadence: float = 1.0,
    ) -> list[Batch]:
        """Copies of an actor over the points `at`.

        Each hears the music `lag` seconds late, so that pulses travel. `covered` is how many metres they have
        travelled, if they are on the move, and `cadence` scales how often they step.
        """
        spec, body = self.actors[role], self.bodies[role]
        at = np.atleast_2d(at)
        scales, lags, levels = (np.broadcast_to(value, len(at)) for value in (scale, lag, level))
        lift = scales * (spec.placement.hover + spec.motion.bob * np.sin(self._swing(spec, t, lags)))
        facing = self.heading(role, t - lags.clip(0, LONGEST_LAG), heading)
        attitude = rotation(Z, facing) @ rotation(Y, -np.asarray(pitch)) @ rotation(X, bank)
        placements = translation(at + vectors(0, 0, lift)) @ attitude @ scaling(spec.scale * scales)
        lamps = np.column_stack([apply(placements, body.lamp), 0.2 * spec.scale * scales])
        steps = cadence * self._steps(spec, t)
        drive = partial(self._drive, spec, t, steps, covered or 0.0)
        performance = Performance(drive, lags, self.shot.state, steps, covered is not None)
        return [
            Batch(
                posed.piece,
                spec.palette_map,
                (placements[:, None] @ posed.matrices).reshape(-1, 4, 4),
                level=levels.repeat(len(posed.piece.mounts)),
                lamp=lamps.repeat(len(posed.piece.mounts), axis=0),
                glow=glow * self.glow(role, t, posed.lag).ravel(),
            )
            for posed in pose(spec, body, performance).values()
        ]

    def starring(self, batches: list[Batch]) -> list[Batch]:
        """In the protagonist's paints, for one of a crowd that takes its place as the subject."""
        return [replace(batch, paints=self.actors["protagonist"].palette_map) for batch in batches]

    def _drive(
        self, spec: ActorSpec, t: float, steps: float, covered: float, joint: Joint, lag: NDArray[Any]
    ) -> Any:
        heard = t - np.minimum(lag, LONGEST_LAG)
        match joint.drive:
            case "spin":
                return self._spin(spec, heard)
            case "step":
                return self.rhythm.step(heard) * self._turning_speed
            case "sway":
                return np.sin(joint.ratio * self._swing(spec, t, lag) + TAU * joint.phase)
            case "walk":
                return np.full((1, 1), np.cos(TAU * (joint.ratio * steps / 2 + joint.phase)))
            case "roll":
                return np.full((1, 1), covered / spec.scale)
            case "opening":
                return np.full((1, 1), self.rhythm.opening(t))
        return (
            self.rhythm.accent(BANDS[joint.drive], heard)
            * lerp(0.5, 1.0, self.shot.tension)
            * self._restraint
        )

    @property
    def _restraint(self) -> float:
        """The same move or pulse covers more of the frame in a close shot."""
        return 0.55 if self.shot.size == "close" else 1.0

    @property
    def _turning_speed(self) -> float:
        return self.shot.haste * self._restraint

    def _steps(self, spec: ActorSpec, t: float) -> float:
        """In calm motion everyone takes every other step."""
        return float(self.rhythm.count(t)) * spec.motion.pace * (1 if self.shot.liveliness == 1 else 0.5)

    def _spin(self, spec: ActorSpec, t: NDArray[Any]) -> Any:
        return self._turning_speed * spec.motion.rate * (0.4 * t + 0.8 * self.signals.travel(MID, t))

    def _swing(self, spec: ActorSpec, t: float, lag: NDArray[Any]) -> Any:
        return 0.9 * spec.motion.rate * t - 1.8 * lag
