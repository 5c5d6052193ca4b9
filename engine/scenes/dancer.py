"""A figure in one shot: its costume, and the dance that it does to the music."""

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
from songstage.engine.actors.figures.walk import walking
from songstage.engine.actors.spec import ActorSpec, Y
from songstage.engine.audio.signals import LOW, MID
from songstage.engine.direction.rhythm import Rhythm
from songstage.engine.easing import lerp, smoothstep
from songstage.engine.look.identity import Identity
from songstage.engine.modelling.prop import Prop
from songstage.engine.rng import Rng
from songstage.engine.transforms import apply, rotation, scaling, translation

NOD = pose_of({"head": [0, 7], "chest": [0, 2]}, NO_CHANGE)  # on a snare
FLING = pose_of({"chest": [0, -10], "head": [0, -12], "arms": [8, 14, 0.08]}, NO_CHANGE)  # on a crash
HOLD = 0.45  # beats by which the dance meets a stop early, so that it freezes in a pose and not between two

UPPER_BODY = pose_of({"chest": [1] * 3, "head": [1] * 3, "arms": [1] * 5, "hands": [1] * 4}, NO_CHANGE)
EYES = (0.04, 0, 0.12)  # from the head's joint
FOLLOWED = np.linspace(-0.9, 0.9, 19)  # seconds, over which the face's place and the voice are averaged
UPRIGHT = scaling(1 / FIGURE_HEIGHT)
# In flight it lies along x, with its waist in the middle of its box.
LEVEL = translation((0, 0, 0.5)) @ UPRIGHT @ rotation(Y, 1.05) @ translation((0, 0, -1.3))


@dataclass(frozen=True, eq=False)
class Dancer:
    spec: ActorSpec
    identity: Identity
    rhythm: Rhythm

    def props(self, t: float, glow: float, pace: float = 0.0, action: str = "") -> tuple[Prop, ...]:
        bones = solve(self.costume.build, self._acting(t - DELAYS, pace, action))
        props = self.costume.props(bones, float(self.rhythm.clock(t)), glow)
        return tuple(replace(prop, matrices=LEVEL if action == "fly" else UPRIGHT) for prop in props)

    def face(self, t: float, action: str = "") -> NDArray[np.float64]:
        heads = solve(self.costume.build, self._acting(t + FOLLOWED, 0, action))[:, BONES.index("head")]
        weights = np.cos(0.5 * np.pi * FOLLOWED / FOLLOWED[-1]) ** 2
        return apply(UPRIGHT, np.average(apply(heads, EYES), axis=0, weights=weights))

    @cached_property
    def costume(self) -> Costume:
        return costume_of(self.spec, self.identity)

    def poses(self, t: NDArray[np.float64]) -> Poses:
        """The phrase, and over it the hits that were played: knees, head and arms each follow a drum."""
        rhythm, shot, style = self.rhythm, self.rhythm.shot, self.style
        poses = self.motion.at(self._beats(t, self.motion))
        poses[..., HEIGHT] -= style.bounce * shot.tension * rhythm.accent(LOW, t)
        snare, crash = rhythm.accent(MID, t)[..., None], rhythm.signals.impact(t)[..., None]
        return poses + style.snap * shot.tension * (NOD * snare + FLING * shot.liveliness * crash)

    def _acting(self, t: NDArray[np.float64], pace: float, action: str) -> Poses:
        if not action:
            return walking(pace * self.rhythm.count(t)) if pace else self.poses(t)
        motion = motion_of(action)
        poses = motion.at(self._beats(t, motion))
        if action != "sing":
            return poses
        # Only while a voice is heard, and from the waist up, so that the feet stay planted.
        voice = smoothstep(0.3, 0.7, self.rhythm.signals.voice(t[:, None] + FOLLOWED).mean(axis=1))
        return lerp(self.poses(t), poses, voice[:, None] * UPPER_BODY)

    def _beats(self, t: NDArray[np.float64], motion: Motion) -> NDArray[np.float64]:
        rhythm, shot = self.rhythm, self.rhythm.shot
        if self._loop_beats and self._loop_beats % motion.length == 0:
            return rhythm.signals.bar(t) * self._beats_a_bar
        early = HOLD if shot.beat_seconds else 0
        return (rhythm.bars(t + early * shot.beat_seconds) - early / shot.metre) * self._beats_a_bar

    @property
    def _loop_beats(self) -> float:
        return self.rhythm.loop_bars * self._beats_a_bar

    @cached_property
    def _beats_a_bar(self) -> float:
        """The style's beats to a bar. In a song in three, a style in four takes one for every three."""
        shot, style = self.rhythm.shot, self.style
        if not shot.beat_seconds:
            return style.metre
        if shot.metre % 3 == 0 and style.metre != 3:
            return shot.metre / 3
        return shot.metre / (2 if shot.beat_seconds < style.quickest or shot.liveliness < 0.6 else 1)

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
        looped = self._loop_beats and repeated(
            self.style, Rng(shot.place), shot.tension, size, self._loop_beats
        )
        return looped or phrase(self.style, Rng(shot.place), shot.tension, size)
