"""A creature in one shot: what it takes from the music."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from songstage.engine.actors.creatures.catalog import SPECIES, props_of
from songstage.engine.actors.creatures.species import Cue
from songstage.engine.actors.spec import ActorSpec
from songstage.engine.audio.signals import LEAD, MID
from songstage.engine.direction.rhythm import Rhythm
from songstage.engine.easing import lerp, smoothstep
from songstage.engine.look.identity import Identity
from songstage.engine.modelling.prop import Prop
from songstage.engine.scenes.timing import Timing

EASING = np.linspace(0, 0.16, 9)  # seconds back, over which a stroke or a note is spread
CLOSE = 0.35  # scales a flourish in a close shot, so that the head stays in the frame


@dataclass(frozen=True, eq=False)
class Animal:
    spec: ActorSpec
    identity: Identity
    rhythm: Rhythm

    def props(self, t: float, glow: float, pace: float = 0.0, action: str = "") -> tuple[Prop, ...]:
        """The creature at `t`, one unit along its longest side. With a `pace`, in steps a count, it walks.

        `action` may be "fly" or "swim", which are the same level travel along x, or "sing".
        """
        rhythm, shot, singing = self.rhythm, self.rhythm.shot, action == "sing"
        daring = (
            smoothstep(0.55, 0.8, shot.tension) * shot.liveliness * (CLOSE if shot.size == "close" else 1)
        )
        cue = Cue(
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
        return props_of(self.spec, self.identity, cue, glow)

    def travelled(self, t: float, action: str) -> float:
        species = SPECIES[self.spec.plan]
        return float(Timing(self.rhythm.shot, action).covered(t)) * species.stride / max(species.size)

    def face(self, t: float, action: str = "") -> NDArray[np.float64]:
        species = SPECIES[self.spec.plan]
        return np.divide(species.head, max(species.size))

    def _voice(self, t: float) -> float:
        signals, times = self.rhythm.signals, t - EASING
        sounding = np.maximum(signals.held(LEAD, times), signals.voice(times) * signals.level(MID, times))
        return float(
            np.mean(sounding * (0.6 + 0.4 * signals.struck(LEAD, times)) * (1 - signals.stop(times)))
        )
