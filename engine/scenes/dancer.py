"""A figure in one shot: its costume, and the dance that it does to the music."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from songstage.engine.actors.figures.cloth import DELAYS
from songstage.engine.actors.figures.costume import Costume
from songstage.engine.actors.figures.dance import Style, phrase, style_for
from songstage.engine.actors.figures.dressing import costume_of
from songstage.engine.actors.figures.motion import Motion
from songstage.engine.actors.figures.poses import HEIGHT, NO_CHANGE, Poses, pose_of, solve
from songstage.engine.actors.figures.skeleton import FIGURE_HEIGHT
from songstage.engine.actors.figures.walk import walking
from songstage.engine.actors.spec import ActorSpec
from songstage.engine.audio.signals import LOW, MID
from songstage.engine.direction.rhythm import Rhythm
from songstage.engine.easing import lerp
from songstage.engine.look.identity import Identity
from songstage.engine.modelling.prop import Prop
from songstage.engine.rng import Rng
from songstage.engine.transforms import scaling

NOD = pose_of({"head": [0, 7], "chest": [0, 2]}, NO_CHANGE)  # on a snare
FLING = pose_of({"chest": [0, -10], "head": [0, -12], "arms": [8, 14, 0.08]}, NO_CHANGE)  # on a crash
HOLD = 0.45  # beats by which the dance meets a stop early, so that it freezes in a pose and not between two


@dataclass(frozen=True, eq=False)
class Dancer:
    spec: ActorSpec
    identity: Identity
    rhythm: Rhythm

    def props(self, t: float, glow: float, pace: float = 0.0) -> tuple[Prop, ...]:
        """The figure at `t`, one unit tall with its headdress. With a `pace`, in steps a count, it walks."""
        poses = walking(pace * self.rhythm.count(t - DELAYS)) if pace else self.poses(t - DELAYS)
        props = self.costume.props(solve(self.costume.build, poses), float(self.rhythm.clock(t)), glow)
        return tuple(replace(prop, matrices=scaling(1 / FIGURE_HEIGHT)) for prop in props)

    @cached_property
    def costume(self) -> Costume:
        return costume_of(self.spec, self.identity)

    def poses(self, t: np.ndarray) -> Poses:
        """The phrase, and over it the hits that were played: knees, head and arms each follow a drum."""
        rhythm, shot, style = self.rhythm, self.rhythm.shot, self.style
        early = HOLD if shot.beat_seconds else 0
        bars = rhythm.bars(t + early * shot.beat_seconds) - early / shot.metre
        poses = self.motion.at(bars * self._beats_a_bar)
        poses[..., HEIGHT] -= style.bounce * shot.tension * rhythm.accent(LOW, t)
        snare, crash = rhythm.accent(MID, t)[..., None], rhythm.signals.impact(t)[..., None]
        return poses + style.snap * shot.tension * (NOD * snare + FLING * shot.liveliness * crash)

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
        size = min(1.0, 0.85 + 0.05 * shot.visit + 0.15 * (shot.act == "climax")) * lerp(
            0.7, 1, shot.liveliness
        )
        return phrase(self.style, Rng(shot.place), shot.tension, size)
