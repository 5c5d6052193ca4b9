"""A figure in one shot: its costume, the dance that it does to the music, and its other actions."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from songstage.engine.actors.figures.actions import (
    acted,
    breathing,
    fitted,
    holding,
    motion_of,
    swimming_along,
)
from songstage.engine.actors.figures.cloth import DELAYS
from songstage.engine.actors.figures.costume import Costume
from songstage.engine.actors.figures.dance import Style, phrase, repeated, style_for
from songstage.engine.actors.figures.dressing import costume_of
from songstage.engine.actors.figures.motion import Motion
from songstage.engine.actors.figures.poses import HEIGHT, NO_CHANGE, Poses, mirrored, pose_of, solve
from songstage.engine.actors.figures.skeleton import BONES, FIGURE_HEIGHT, SIDES, Build
from songstage.engine.actors.figures.walk import GAIT_POSES, STRIDE, leaping, walking
from songstage.engine.actors.spec import ActorSpec
from songstage.engine.audio.signals import LOW, MID
from songstage.engine.direction.actions import DANCE
from songstage.engine.direction.rhythm import Rhythm
from songstage.engine.easing import lerp, smoothstep
from songstage.engine.look.identity import Identity
from songstage.engine.modelling.prop import Prop
from songstage.engine.rng import Rng
from songstage.engine.scenes.musician import Musician
from songstage.engine.scenes.timing import LEAP, PLAINLY, TO_MUSIC, Manner, Timing
from songstage.engine.transforms import Matrices, apply, scaling, translation

NOD = pose_of({"head": [0, 7], "chest": [0, 2]}, NO_CHANGE)  # on a snare
FLING = pose_of({"chest": [0, -10], "head": [0, -12], "arms": [8, 14, 0.08]}, NO_CHANGE)  # on a crash
HOLD = 0.45  # beats by which the dance meets a stop early, so that it freezes in a pose and not between two

SLOW_BEAT = 0.6  # seconds
EYES = (0.04, 0, 0.12)  # from the head's joint
FOLLOWED = np.linspace(-0.9, 0.9, 19)  # seconds, over which the face's place is averaged
CLOSELY = 0.35  # scales them in an action, which may throw the head a long way
IN_CHEST = translation((0, 0, 0.11))  # its middle, from its joint
ABOVE_PALM = 0.1  # metres to the middle of what it holds
HEAD, CHEST, *HANDS = map(BONES.index, ("head", "chest", *(f"{side}_fingers" for side in SIDES)))
TRACK_RATE, TRACK_MARGIN = 60, 2.0  # samples a second, and seconds either side of the shot
ONE_HANDED = "stand", "look", "walk", "trudge", "run", LEAP, "swim", "fly", "kneel", "rise"
GALES = {"walk": 0.12, "carry": 0.08, "trudge": 0.8, "run": 1.0, LEAP: 1.0, "transform": 0.3}
TO_UNITS = scaling(1 / FIGURE_HEIGHT)


@dataclass(frozen=True, eq=False)
class Dancer:
    spec: ActorSpec
    identity: Identity
    rhythm: Rhythm
    manner: Manner = PLAINLY

    def props(self, t: float, glow: float, pace: float = 0.0, action: str = "") -> tuple[Prop, ...]:
        seconds = float(self.rhythm.clock(t)) if action in TO_MUSIC else t
        if action == "play":
            props = self._musician.props(self.costume, t, glow)
        else:
            history = self.bones(t - DELAYS, action, pace)
            props = self.costume.props(history, seconds, glow, GALES.get(action, 0.0))
        return tuple(replace(prop, matrices=TO_UNITS @ prop.matrices) for prop in props)

    def travelled(self, t: float, action: str) -> float:
        return float(self._timing(action).covered(t)) * self._stride / FIGURE_HEIGHT

    def face(self, t: float, action: str = "") -> NDArray[np.float64]:
        followed = FOLLOWED * (1 if action in TO_MUSIC or action in GAIT_POSES.keys() - {LEAP} else CLOSELY)
        heads = self._frames(t + followed, action)[:, HEAD]
        weights = np.cos(0.5 * np.pi * FOLLOWED / FOLLOWED[-1]) ** 2
        return apply(TO_UNITS, np.average(apply(heads, EYES), axis=0, weights=weights))

    def grip(self, t: float, action: str = "") -> NDArray[np.float64]:
        """Over one hand, or between both when they are together."""
        other, own = self._frames(t, action)[HANDS[:: -1 if self.manner.mirrored else 1], :3, 3]
        both = smoothstep(0.5, 0.3, np.linalg.norm(other - own)) * (action not in ONE_HANDED)
        return apply(TO_UNITS, lerp(own, other, both / 2) + np.array([0, 0, ABOVE_PALM]))

    def chest(self, t: float, action: str = "") -> Matrices:
        frame = self._frames(t, action)[CHEST] @ IN_CHEST
        frame[:3, 3] /= FIGURE_HEIGHT
        return frame

    def outline(self, times: NDArray[np.float64], action: str) -> NDArray[np.float64]:
        skinnings = self.costume.skinning(self.bones(times, action))
        return np.array([self.costume.extremes.posed(it).points for it in skinnings]) / FIGURE_HEIGHT

    def bones(self, t: NDArray[np.float64], action: str, pace: float = 0.0) -> Matrices:
        """In metres, shaped (time, bone, 4, 4)."""
        if action in TO_MUSIC:
            poses = self._to_music(t, pace, action)
        else:
            poses = fitted(
                self._acting(t, action), self.costume.build, 1 if action == LEAP else self.manner.lift
            )
        held = self.manner.holding and action in ONE_HANDED
        poses = holding(poses) if held else poses
        return solve(self.costume.build, mirrored(poses) if self.manner.mirrored else poses)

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

    def _frames(self, t: Any, action: str) -> Matrices:
        """`bones` at any shape of `t`. It is asked often, so what reads no signals is solved once."""
        if action in TO_MUSIC:
            return self.bones(np.ravel(t), action).reshape(*np.shape(t), len(BONES), 4, 4)
        track = self._track(action)
        place = np.clip(TRACK_RATE * (t - self.rhythm.shot.start + TRACK_MARGIN), 0, len(track) - 1.001)
        index = np.floor(place).astype(int)
        return lerp(track[index], track[index + 1], (place - index)[..., None, None, None])

    @cached_property
    def _track(self) -> Callable[[str], Matrices]:
        shot = self.rhythm.shot
        times = np.arange(shot.start - TRACK_MARGIN, shot.end + TRACK_MARGIN, 1 / TRACK_RATE)
        return cache(lambda action: self.bones(times, action))

    @cached_property
    def _musician(self) -> Musician:
        return Musician.leading(self.identity, self.rhythm)

    @cached_property
    def _timing(self) -> Callable[[str], Timing]:
        return cache(lambda action: Timing(self.rhythm.shot, action, self.manner))

    @cached_property
    def _stride(self) -> float:
        return STRIDE * self.costume.build.leg / Build().leg

    def _acting(self, t: NDArray[np.float64], action: str) -> Poses:
        timing = self._timing(action)
        if action not in GAIT_POSES:
            return breathing(acted(action, timing.progress(t)), t)
        if self.manner.underwater:
            return swimming_along(timing.covered(t) / 2)
        poses = GAIT_POSES[action](timing.steps(t), STRIDE * timing.stride)
        return leaping(poses, timing.flight(t), timing.height(t)) if action == LEAP else poses

    def _to_music(self, t: NDArray[np.float64], pace: float, action: str) -> Poses:
        if action in ("", DANCE):
            return walking(pace * self.rhythm.count(t)) if pace else self.poses(t)
        if action == "play":
            return self._musician.poses(self.costume.build, t)
        motion, shot = motion_of(action), self.rhythm.shot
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
