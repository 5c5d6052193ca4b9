"""A figure in one shot: its costume, and the dance that it does to the music."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from songstage.engine.actors.figures.cloth import DELAYS
from songstage.engine.actors.figures.costume import Costume
from songstage.engine.actors.figures.dance import Style, phrase, style_for
from songstage.engine.actors.figures.dressing import costume_of
from songstage.engine.actors.figures.motion import Motion
from songstage.engine.actors.figures.poses import CHANNELS, Poses, solve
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

NOD = 7.0  # degrees, on a snare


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
        """The phrase, with the knees giving on the kicks that were played, and a nod on the snares."""
        rhythm, shot, style = self.rhythm, self.rhythm.shot, self.style
        halved = 0 < shot.beat_seconds < style.quickest or shot.liveliness < 0.6
        poses = self.motion.at(rhythm.bars(t) * style.metre / (1 + halved))
        poses[..., CHANNELS["hips"].stop - 1] -= style.bounce * shot.tension * rhythm.accent(LOW, t)
        poses[..., CHANNELS["head"].start + 1] += NOD * style.snap * shot.tension * rhythm.accent(MID, t)
        return poses

    @cached_property
    def style(self) -> Style:
        return style_for(self.identity, self.rhythm.shot.metre)

    @cached_property
    def motion(self) -> Motion:
        """Sections with one label share a phrase, which grows at each repeat."""
        shot = self.rhythm.shot
        size = min(1.0, 0.8 + 0.1 * shot.visit + 0.2 * (shot.act == "climax")) * lerp(0.7, 1, shot.liveliness)
        return phrase(self.style, Rng(shot.place), shot.tension, size)
