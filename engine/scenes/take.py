"""The inputs of one shot's frames, and the methods by which a scene places actors."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache, partial
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from songstage.engine.actors.body import Body
from songstage.engine.actors.characters.figure import Figure
from songstage.engine.actors.finishes import Finish, finishes_of
from songstage.engine.actors.pose import Performance, pose, stride_length
from songstage.engine.actors.spec import FIGURE, ActorSpec, Joint
from songstage.engine.audio.signals import LOW, MID, Signals
from songstage.engine.direction.camera import Subject
from songstage.engine.direction.card import SceneCard
from songstage.engine.direction.rhythm import Rhythm
from songstage.engine.direction.shot import Shot
from songstage.engine.easing import TAU, lerp
from songstage.engine.look.identity import Identity
from songstage.engine.modelling.material import Material
from songstage.engine.modelling.prop import Prop
from songstage.engine.rng import Rng
from songstage.engine.scenes.frame import Batch, Lamp, Markings, Pattern
from songstage.engine.scenes.params import BANDS, driven, phases, shot_values
from songstage.engine.scenes.performers import PERFORMERS, Performer
from songstage.engine.scenes.sources import NO_OWN_FILES, Sources
from songstage.engine.scenes.timing import PLAINLY, Manner
from songstage.engine.text.caption import Caption
from songstage.engine.transforms import Matrices, apply, attitude, scaling, translation, vectors

SIGNAL_MARGIN = 2.0  # seconds either side of a frame that it may read
# The roles that are made of the song's materials.
FINISHED = "protagonist", "chorus", "pylon", "vehicle", "walker", "relic", "token"
LONGEST_LAG = 1.8  # seconds; within that margin
LONGEST_PERFORMER_LAG = 0.5  # less, since cloth and singing look further back


@dataclass(frozen=True, eq=False)
class Take:
    """One shot, with everything that its frames may read. `actors` and `bodies` are keyed by role."""

    shot: Shot
    identity: Identity
    actors: dict[str, ActorSpec]
    bodies: dict[str, Body]
    signals: Signals
    captions: tuple[Caption, ...] = ()
    sources: Sources = NO_OWN_FILES
    characters: tuple[Figure, ...] = ()  # the user's models for a crowd
    incoming: "Take | None" = None  # the next shot, for the frames of the transition into it
    reverses: ClassVar[bool] = False  # whether time runs backward for part of the shot, as in a loop

    @cached_property
    def rhythm(self) -> Rhythm:
        return Rhythm(self.shot, self.signals)

    @cached_property
    def finishes(self) -> tuple[Finish, ...]:
        """The song's materials for a body's main surfaces and its trim."""
        return finishes_of(self.identity)

    @property
    def growth(self) -> float:
        """How full the scene should be, 0 to 1. It rises with tension, and at each repeat of a section."""
        return min(1.0, 0.85 * self.shot.tension + 0.1 * self.shot.visit + 0.2 * (self.shot.act == "climax"))

    def params(self, card: SceneCard, t: float | None = None) -> dict[str, float]:
        """Return the scene's params at `t`, or without `t` their values before any signal moves them."""
        given = self.shot.params
        return shot_values(card, given) if t is None else driven(card, given, self.rhythm, t)

    def phases(self, card: SceneCard, t: float) -> dict[str, float]:
        """Return how far each of the scene's rate params has run by `t`."""
        return phases(card, self.params(card, t), self.rhythm, t)

    def size(self, role: str) -> NDArray[np.float64]:
        """Return the actor's extent along x, y and z, shaped (3,)."""
        return self.actors[role].scale * self.bodies[role].size

    def subject(self, role: str, scale: float = 1.0, *, whole: bool = False) -> Subject:
        """Return the sphere to frame for an actor at the origin.

        A close shot aims nearer to the piece called `heart`, unless `whole` is true.
        """
        spec, size = self.actors[role], self.size(role)
        height = size[2] / 2
        if (heart := self.bodies[role].pieces.get("heart")) and self.shot.size == "close" and not whole:
            height = lerp(height, spec.scale * heart.mounts[:, 2, 3].mean(), 0.6)
        return Subject(scale * vectors(0, 0, spec.placement.hover + height), 0.55 * scale * size.max())

    def best_side(self, role: str) -> float:
        """Return how far to turn an actor from the camera: a walker shows its side, others their front."""
        rng = Rng(self.shot.seed)
        spec = self.actors[role]
        angles = (0.6, 1.1) if stride_length(spec) and spec.archetype != FIGURE else (0.1, 0.4)
        return np.sign(self.shot.framing.anchor[0]) * -rng.uniform("best side", *angles)

    def heading(self, role: str, t: ArrayLike, facing: ArrayLike) -> Any:
        """Return the actual heading of an actor placed with `facing`, since some keep turning."""
        spec = self.actors[role]
        turned = spec.motion.turn * self._spin(spec, np.asarray(t))
        return spec.placement.heading + np.asarray(facing) + turned

    def lamp(self, role: str, t: float, at: ArrayLike = (0, 0, 0), scale: float = 1.0) -> Lamp:
        """Return the point light at the glowing part of an actor that stands at `at`."""
        spec = self.actors[role]
        height = spec.placement.hover + spec.scale * self.bodies[role].lamp[2]
        position = np.asarray(at) + scale * vectors(0, 0, height)
        glowing = 0.15 if spec.archetype in PERFORMERS else 1  # little of a costume or a coat glows
        return Lamp(position, 0.3 * scale * spec.scale, glowing * float(self.glow(role, t)))

    def glow(self, role: str, t: float, lag: ArrayLike = 0.0) -> Any:
        """Return the brightness, about 0 to 1.6, of an actor that follows the music `lag` seconds late."""
        delayed = t - np.minimum(lag, LONGEST_LAG)
        band, rhythm = self.actors[role].motion.band, self.rhythm
        steady = lerp(0.28, 0.55, self.shot.tension_at(t)) + 0.2 * self.signals.presence(band, delayed)
        if role == "protagonist":
            steady += 0.15 * self.signals.voice(delayed)
        pulse = 0.85 * self._amplitude * rhythm.accent(band, delayed)
        return (steady + pulse) * (1 - 0.7 * self._dimming(t))

    def markings(
        self, pattern: Pattern, spacing: float, t: float, shade: tuple[float, float, float] = (0, 0, 0.01)
    ) -> Markings:
        """Return lines on the ground, `spacing` apart, that pulse with the kick."""
        rhythm = self.rhythm
        overlay = 2.5 * rhythm.impact(t) * (self.shot.impact == "overlay")
        steady = lerp(0.25, 1.0, self.shot.tension) * lerp(0.4, 1.0, self.signals.presence(LOW, t))
        power = (steady + overlay + 0.5 * rhythm.accent(LOW, t)) * (1 - self._dimming(t))
        return Markings(pattern, spacing, float(rhythm.step(t)), float(power), shade)

    def walked(self, role: str, t: float) -> float:
        """Return the distance that an actor has walked. Moved by exactly this, its feet do not slide."""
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
        materials: tuple[Material, Material] | None = None,
        action: str = "",
        manner: Manner = PLAINLY,
        steps: float | None = None,
        opening: float | None = None,
    ) -> list[Batch]:
        """Return batches that draw an animated copy of an actor at each point of `at`, (3,) or (n, 3).

        The angles, `scale`, `lag` and `level` are scalars or shaped (n,). A copy follows the music `lag`
        seconds late, so that pulses travel through a crowd. `covered` is the distance that moving copies have
        travelled, and `cadence` scales how often they step. `materials` replaces the song's, for the main
        surfaces and the trim. A figure or a creature performs `action`, such as "sing" or "run", in a
        `manner`. For any other actor, `steps` and `opening` replace those that follow the music.
        """
        spec, body = self.actors[role], self.bodies[role]
        at = np.atleast_2d(at)
        scales, lags, levels = (np.broadcast_to(value, len(at)) for value in (scale, lag, level))
        lift = scales * (spec.placement.hover + spec.motion.bob * np.sin(self._swing(spec, t, lags)))
        facing = self.heading(role, t - lags.clip(0, LONGEST_LAG), heading)
        turned = attitude(facing, pitch, bank)
        placements = translation(at + vectors(0, 0, lift)) @ turned @ scaling(spec.scale * scales)
        lamps = np.column_stack([apply(placements, body.lamp), 0.2 * spec.scale * scales])
        if spec.archetype in PERFORMERS:
            pace = 0.0 if covered is None else cadence * self._pace(spec)
            acting = partial(self.performer(role, manner).props, pace=pace, action=action)
            return self._skinned(role, t, placements, lags, lamps, glow, acting)
        steps = cadence * self._steps(spec, t) if steps is None else steps
        drive = partial(self._drive, spec, t, steps, covered or 0.0, opening)
        performance = Performance(drive, lags, self.shot.state, steps, covered is not None)
        made_of = (
            tuple(Finish(it, 1.0) for it in materials) if materials else self.finishes * (role in FINISHED)
        )
        return [
            Batch(
                posed.piece,
                spec.palette_map,
                (placements[:, None] @ posed.matrices).reshape(-1, 4, 4),
                level=levels.repeat(len(posed.piece.mounts)),
                lamp=lamps.repeat(len(posed.piece.mounts), axis=0),
                glow=glow * self.glow(role, t, posed.lag).ravel(),
                finishes=made_of,
            )
            for posed in pose(spec, body, performance).values()
        ]

    def starring(self, batches: list[Batch]) -> list[Batch]:
        """Return the batches in the protagonist's colours, for another actor that is the shot's subject."""
        return [replace(batch, paints=self.actors["protagonist"].palette_map) for batch in batches]

    def _skinned(
        self,
        role: str,
        t: float,
        placements: Matrices,
        lags: NDArray[Any],
        lamps: NDArray[Any],
        glow: float,
        acting: Callable[[float, float], tuple[Prop, ...]],
    ) -> list[Batch]:
        spec, [piece] = self.actors[role], self.bodies[role].pieces.values()
        to_piece, batches = np.linalg.inv(piece.mounts), []
        for lag in np.unique(lags):
            own, brightness = lags == lag, glow * float(self.glow(role, t, lag))
            props = acting(t - min(lag, LONGEST_PERFORMER_LAG), brightness)
            costume = tuple(replace(prop, matrices=to_piece @ prop.matrices) for prop in props)
            matrices, ones = placements[own] @ piece.mounts, np.ones(own.sum())
            batches.append(
                Batch(
                    piece,
                    spec.palette_map,
                    matrices,
                    0 * ones,
                    lamps[own],
                    brightness * ones,
                    costume=costume,
                )
            )
        return batches

    @cached_property
    def performers(self) -> dict[str, Performer]:
        """The figures and the creatures, by role."""
        roles = [role for role, spec in self.actors.items() if spec.archetype in PERFORMERS]
        return {role: self.performer(role, PLAINLY) for role in roles}

    @cached_property
    def performer(self) -> Callable[[str, Manner], Performer]:
        """The figure or the creature in a role, acting in a manner."""

        def made(role: str, manner: Manner) -> Performer:
            spec = self.actors[role]
            return PERFORMERS[spec.archetype](spec, self.identity, self.rhythm, manner)

        return cache(made)

    def _drive(
        self,
        spec: ActorSpec,
        t: float,
        steps: float,
        covered: float,
        opening: float | None,
        joint: Joint,
        lag: NDArray[Any],
    ) -> Any:
        delayed = t - np.minimum(lag, LONGEST_LAG)
        match joint.drive:
            case "spin":
                return self._spin(spec, delayed)
            case "step":
                return self.rhythm.step(delayed) * self._turning_speed
            case "sway":
                return np.sin(joint.ratio * self._swing(spec, t, lag) + TAU * joint.phase)
            case "walk":
                return np.full((1, 1), np.cos(TAU * (joint.ratio * steps / 2 + joint.phase)))
            case "roll":
                return np.full((1, 1), covered / spec.scale)
            case "opening":
                return np.full((1, 1), self.rhythm.opening(t) if opening is None else opening)
        stroke = self.rhythm.stroke(BANDS[joint.drive], delayed)
        return stroke * lerp(0.5, 1.0, self.shot.tension) * self._amplitude

    @cached_property
    def _dimming(self) -> Callable[[float], float]:
        """How far lights dim at a time, in a wind-up or a stop. Cached, since every piece asks for it."""
        rhythm = self.rhythm
        return lru_cache(1)(lambda t: max(rhythm.wind_up(t), 0.8 * rhythm.hush(t)))

    @property
    def _amplitude(self) -> float:
        """The scale of moves and pulses. It is lower in a close shot, where they cover more of the frame."""
        return 0.55 if self.shot.size == "close" else 1.0

    @property
    def _turning_speed(self) -> float:
        return self.shot.haste * self._amplitude

    def _steps(self, spec: ActorSpec, t: float) -> float:
        return float(self.rhythm.count(t)) * self._pace(spec)

    def _pace(self, spec: ActorSpec) -> float:
        """Return the actor's steps for each of the rhythm's. Calm motion halves them."""
        return spec.motion.pace * (1 if self.shot.liveliness == 1 else 0.5)

    def _spin(self, spec: ActorSpec, t: NDArray[Any]) -> Any:
        turned = 0.4 * self.rhythm.clock(t) + 0.8 * self.signals.travel(MID, t)
        return self._turning_speed * spec.motion.rate * turned

    def _swing(self, spec: ActorSpec, t: float, lag: NDArray[Any]) -> Any:
        return 0.9 * spec.motion.rate * self.rhythm.clock(t) - 1.8 * lag
