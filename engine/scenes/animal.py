"""A creature in one shot: what it takes from the music, or from its action."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from songstage.engine.actors.creatures.catalog import GLIDE, SPECIES, creature_of, props_of
from songstage.engine.actors.creatures.species import Creature, Cue, Species
from songstage.engine.actors.spec import ActorSpec
from songstage.engine.audio.signals import LEAD, MID
from songstage.engine.direction.actions import ACTIONS
from songstage.engine.direction.rhythm import Rhythm
from songstage.engine.easing import lerp, smoothstep
from songstage.engine.look.identity import Identity
from songstage.engine.modelling.prop import Prop
from songstage.engine.scenes.timing import LEAP, PLAINLY, TO_MUSIC, Manner, Timing
from songstage.engine.transforms import Matrices, apply, translation

EASING = np.linspace(0, 0.16, 9)  # seconds back, over which a stroke or a note is spread
CLOSE = 0.35  # scales a flourish in a close shot, so that the head stays in the frame
FOLLOWED = 0.16  # seconds between the four poses over which the face's place is averaged
HELD = np.array([0.07, 0, -0.03])  # from the tip of the mouth to the middle of what it holds
RUNS = "run", LEAP


@dataclass(frozen=True, eq=False)
class Animal:
    spec: ActorSpec
    identity: Identity
    rhythm: Rhythm
    manner: Manner = PLAINLY

    def props(self, t: float, glow: float, pace: float = 0.0, action: str = "") -> tuple[Prop, ...]:
        cue = self._to_music(t, pace, action) if action in TO_MUSIC else self._acting(t, action)
        return props_of(self.spec, self.identity, cue, glow)

    def travelled(self, t: float, action: str) -> float:
        stride = self._species.stride if self._on_foot(action) else GLIDE
        return float(self._timing(action).covered(t)) * stride * self._unit

    def face(self, t: float, action: str = "") -> NDArray[np.float64]:
        if action in TO_MUSIC:
            return self._unit * np.array(self._species.head)
        skeleton = self._creature.skeleton
        head = skeleton["head"].item()
        # At fixed times, so that one frame's poses serve the next.
        knots = math.floor(t / FOLLOWED) + np.arange(-1, 3)
        weights = np.cos(np.pi / 4 * (t / FOLLOWED - knots)) ** 2
        heads = np.average([self._bones(FOLLOWED * it, action)[head] for it in knots], 0, weights)
        return self._unit * apply(heads, lerp(skeleton.joints[head], skeleton.ends[head], 0.4))

    def grip(self, t: float, action: str = "") -> NDArray[np.float64]:
        skeleton = self._creature.skeleton
        head = skeleton["head"].item()
        return self._unit * apply(self._bones(t, action)[head], skeleton.ends[head] + HELD)

    def chest(self, t: float, action: str = "") -> Matrices:
        chest = self._creature.chest
        frame = self._bones(t, action)[chest] @ translation(self._creature.skeleton.joints[chest])
        frame[:3, 3] *= self._unit
        return frame

    def outline(self, times: NDArray[np.float64], action: str) -> NDArray[np.float64]:
        return self._unit * np.array([self._creature.outline(self._bones(t, action)) for t in times])

    @cached_property
    def _creature(self) -> Creature:
        return creature_of(self.spec, self.identity)

    @property
    def _species(self) -> Species:
        return SPECIES[self.spec.plan]

    @property
    def _unit(self) -> float:
        return 1 / max(self._species.size)

    @cached_property
    def _timing(self) -> Callable[[str], Timing]:
        return cache(lambda action: Timing(self.rhythm.shot, action, self.manner))

    @cached_property
    def _bones(self) -> Callable[[float, str], Matrices]:
        def bones(t: float, action: str) -> Matrices:
            return self._creature.bones(
                self._to_music(t, 0, action) if action in TO_MUSIC else self._acting(t, action)
            )

        return lru_cache(32)(bones)

    def _on_foot(self, action: str) -> bool:
        """A bird walks, but takes wing rather than run."""
        tags = self._species.tags
        walks = "beast" in tags or ("bird" in tags and self._species.stride > 0 and action not in RUNS)
        return walks and not self.manner.underwater

    def _acting(self, t: float, action: str) -> Cue:
        timing = self._timing(action)
        posture, steps, travels = timing.posture(t), float(timing.steps(t)), ACTIONS[action].travels
        return Cue(
            seconds=t,
            steps=steps,
            bars=steps / 4,
            energy=0.9 if action in RUNS else 0.3 * (1 - posture.low),
            voice=posture.jaw,
            pace=float(travels),
            flying=travels and not self._on_foot(action),
            acting=True,
            posture=posture,
            stride=timing.stride,
            running=action in RUNS,
        )

    def _to_music(self, t: float, pace: float, action: str) -> Cue:
        """`fly` and `swim` are the same level travel along x."""
        rhythm, shot, singing = self.rhythm, self.rhythm.shot, action in ("sing", "play")
        daring = (
            smoothstep(0.55, 0.8, shot.tension) * shot.liveliness * (CLOSE if shot.size == "close" else 1)
        )
        return Cue(
            seconds=float(rhythm.clock(t)),
            steps=float(rhythm.count(t)),
            bars=float(rhythm.bars(t)),
            energy=lerp(0.2, 1.0, shot.tension) * lerp(0.5, 1.0, shot.liveliness) * (0.5 if singing else 1),
            hit=shot.tension * float(rhythm.accent(MID, t - EASING).mean()),
            voice=self._voice(t) if singing else 0.0,
            daring=0.0 if singing else float(daring),
            pace=pace,
            flying=action in ("fly", "swim"),
        )

    def _voice(self, t: float) -> float:
        signals, times = self.rhythm.signals, t - EASING
        sounding = np.maximum(signals.held(LEAD, times), signals.voice(times) * signals.level(MID, times))
        return float(
            np.mean(sounding * (0.6 + 0.4 * signals.struck(LEAD, times)) * (1 - signals.stop(times)))
        )
