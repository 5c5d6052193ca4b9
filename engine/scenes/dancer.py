"""A figure in one shot: its costume, and the dance that it does to the music."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from songstage.engine.actors.figures.actions import motion_of
from songstage.engine.actors.figures.cloth import DELAYS
from songstage.engine.actors.figures.costume import Costume
from songstage.engine.actors.figures.dance import Style, phrase, repeated, style_for
from songstage.engine.actors.figures.dressing import costume_of
from songstage.engine.actors.figures.motion import Motion
from songstage.engine.actors.figures.poses import HEIGHT, NO_CHANGE, Poses, pose_of, solve
from songstage.engine.actors.figures.skeleton import BONES, FIGURE_HEIGHT
from songstage.engine.actors.figures.walk import STRIDE, walking
from songstage.engine.actors.spec import ActorSpec
from songstage.engine.audio.signals import LOW, MID
from songstage.engine.direction.rhythm import Rhythm
from songstage.engine.easing import lerp
from songstage.engine.look.identity import Identity
from songstage.engine.modelling.prop import Prop
from songstage.engine.rng import Rng
from songstage.engine.scenes.timing import Timing
from songstage.engine.transforms import apply, scaling

NOD = pose_of({"head": [0, 7], "chest": [0, 2]}, NO_CHANGE)  # on a snare
FLING = pose_of({"chest": [0, -10], "head": [0, -12], "arms": [8, 14, 0.08]}, NO_CHANGE)  # on a crash
HOLD = 0.45  # beats by which the dance meets a stop early, so that it freezes in a pose and not between two

SLOW_BEAT = 0.6  # seconds
EYES = (0.04, 0, 0.12)  # from the head's joint
FOLLOWED = np.linspace(-0.9, 0.9, 19)  # seconds, over which the face's place is averaged
TO_UNITS = scaling(1 / FIGURE_HEIGHT)


@dataclass(frozen=True, eq=False)
class Dancer:
    spec: ActorSpec
    identity: Identity
    rhythm: Rhythm

    def props(self, t: float, glow: float, pace: float = 0.0, action: str = "") -> tuple[Prop, ...]:
        bones = solve(self.costume.build, self._acting(t - DELAYS, pace, action))
        props = self.costume.props(bones, float(self.rhythm.clock(t)), glow)
        return tuple(replace(prop, matrices=TO_UNITS) for prop in props)

    def travelled(self, t: float, action: str) -> float:
        return float(Timing(self.rhythm.shot, action).covered(t)) * STRIDE / FIGURE_HEIGHT

    def face(self, t: float, action: str = "") -> NDArray[np.float64]:
        heads = solve(self.costume.build, self._acting(t + FOLLOWED, 0, action))[:, BONES.index("head")]
        weights = np.cos(0.5 * np.pi * FOLLOWED / FOLLOWED[-1]) ** 2
        return apply(TO_UNITS, np.average(apply(heads, EYES), axis=0, weights=weights))

    @cached_property
    def costume(self) -> Costume:
        return costume_of(self.spec, self.identity)

    def poses(self, t: NDArray[np.float64]) -> Poses:
        """The phrase, and over it the hits that were played: knees, head and arms each follow a drum."""
        rhythm, shot, style = self.rhythm, self.rhythm.shot, self.style
        poses = self.motion.at(self._beats(t, self.motion, self._beats_a_bar))
        poses[..., HEIGHT] -= style.bounce * shot.tension * rhythm.accent(LOW, t)
        snare, crash = rhythm.accent(MID, t)[..., None], rhythm.signals.impact(t)[..., None]
        return poses + style.snap * shot.tension * (NOD * snare + FLING * shot.liveliness * crash)

    def _acting(self, t: NDArray[np.float64], pace: float, action: str) -> Poses:
        if action in ("", "dance"):
            return walking(pace * self.rhythm.count(t)) if pace else self.poses(t)
        motion, shot = motion_of(action if action in ("fly", "swim") else "sing"), self.rhythm.shot
        slow = shot.size == "close" or shot.lighting.drawn
        poses = motion.at(self._beats(t, motion, self._beats_a_bar_at(SLOW_BEAT * (1 + 0.5 * slow))))
        return poses + 0.35 * self.style.snap * shot.tension * NOD * self.rhythm.accent(MID, t)[..., None]

    def _beats(self, t: NDArray[np.float64], motion: Motion, beats_a_bar: float) -> NDArray[np.float64]:
        rhythm, shot = self.rhythm, self.rhythm.shot
        if rhythm.loop_bars and rhythm.loop_bars * beats_a_bar % motion.length == 0:
            return rhythm.signals.bar(t) * beats_a_bar
        early = HOLD if shot.beat_seconds else 0
        return (rhythm.bars(t + early * shot.beat_seconds) - early / shot.metre) * beats_a_bar

    def _beats_a_bar_at(self, quickest: float) -> float:
        """The beats that it takes in a bar, if each lasts at least `quickest` seconds."""
        shot = self.rhythm.shot
        if not shot.beat_seconds:
            return self.style.metre
        beats = shot.metre / 3 if shot.metre % 3 == 0 and self.style.metre != 3 else shot.metre
        return beats / 2 ** max(0, math.ceil(math.log2(quickest * beats / (shot.metre * shot.beat_seconds))))

    @cached_property
    def _beats_a_bar(self) -> float:
        """Of the dance. It is slower in calm motion, and in a drawn world, whose hard edges would flash."""
        shot = self.rhythm.shot
        calm = shot.liveliness < 0.6 or shot.lighting.drawn
        return self._beats_a_bar_at(max(self.style.quickest, SLOW_BEAT * calm))

    @cached_property
    def style(self) -> Style:
        shot = self.rhythm.shot
        return style_for(self.identity, shot.metre, pulse=shot.beat_seconds > 0)

    @cached_property
    def motion(self) -> Motion:
        """Sections with one label share a phrase, which grows at each repeat."""
        shot = self.rhythm.shot
        grown = min(1.0, 0.85 + 0.05 * shot.visit + 0.15 * (shot.act == "climax"))
        size = grown * lerp(0.7, 1, shot.liveliness)
        drawing, beats = (
            (self.style, Rng(shot.place), shot.tension, size),
            self.rhythm.loop_bars * self._beats_a_bar,
        )
        return (repeated(*drawing, beats) if beats else None) or phrase(*drawing)
