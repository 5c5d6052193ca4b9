"""A figure that plays an instrument in one shot."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from songstage.engine.actors.figures.cloth import DELAYS
from songstage.engine.actors.figures.costume import Costume
from songstage.engine.actors.figures.poses import Poses
from songstage.engine.actors.figures.skeleton import Build
from songstage.engine.actors.instruments.lineups import instrument_named, lineup_of
from songstage.engine.actors.instruments.playing import Instrument, Playing, posed
from songstage.engine.direction.rhythm import Rhythm
from songstage.engine.easing import lerp
from songstage.engine.look.identity import Identity
from songstage.engine.modelling.prop import Prop


@dataclass(frozen=True, eq=False)
class Musician:
    instrument: Instrument
    rhythm: Rhythm
    manner: float = 0.0  # as in `Playing`

    @staticmethod
    def leading(identity: Identity, rhythm: Rhythm) -> "Musician":
        """Its instrument is nearly white, to show against any costume."""
        name, palette = lineup_of(identity, rhythm.signals.has_drums).lead, identity.palette
        return Musician(
            instrument_named(name, palette.tone(0.86, 0.02, 1), palette.accent_tone(0.75, 0.17)), rhythm
        )

    def poses(self, build: Build, times: NDArray[np.float64]) -> Poses:
        """Without its arms, which only `props` puts on the instrument."""
        return self.instrument.poses(build, self.playing(times))

    def props(self, costume: Costume, t: float, glow: float) -> list[Prop]:
        """The figure and its instrument, in metres."""
        history, hold = posed(costume.build, self.instrument, self.playing(t - DELAYS))
        return [*costume.props(history, float(self.rhythm.clock(t)), glow), *hold.props]

    def playing(self, times: NDArray[np.float64]) -> Playing:
        """Its hands are at the first of `times`."""
        rhythm, shot = self.rhythm, self.rhythm.shot
        energy = lerp(0.35, 1.0, shot.tension) * lerp(0.4, 1.0, shot.liveliness)
        return Playing(rhythm.signals, float(times[0]), rhythm.count(times), energy, self.manner)
