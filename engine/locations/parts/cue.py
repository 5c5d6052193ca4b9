"""The music at one moment, as the lights and props of an interior read it."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from songstage.engine.audio.signals import BASS, CHORD, HAT, HIGH, LEAD, LOW, MID
from songstage.engine.direction.rhythm import Rhythm
from songstage.engine.easing import TAU, lerp, ratchet

CHASE_STROKES = 8  # between a fixture's turns, so that it stays under 3 flashes a second


RECENT = np.linspace(0, 0.3, 6)  # seconds, over which held notes are averaged


@dataclass(frozen=True, eq=False)
class Cue:
    """The rhythm at one time, read once for all that moves. Levels run from 0 to 1."""

    rhythm: Rhythm
    t: float
    clock: float
    step: float
    bar: float
    hat_count: float  # strokes so far
    kick: float
    snare: float
    hat: float
    bass: float
    chord: float
    lead: float
    pitch: float  # the lead's, as a MIDI number
    voice: float
    impact: float
    wind_up: float
    hush: float  # rises when the band stops
    spectrum: NDArray[np.float64]

    @staticmethod
    def at(rhythm: Rhythm, t: float) -> "Cue":
        signals, clock = rhythm.signals, float(rhythm.clock(t))
        bass, chord, lead = (float(rhythm.held(part, t - RECENT).mean()) for part in (BASS, CHORD, LEAD))
        kick, snare, hat = (float(rhythm.accent(band, t)) for band in (LOW, MID, HIGH))
        return Cue(
            rhythm=rhythm,
            t=t,
            clock=clock,
            step=float(rhythm.step(t)),
            bar=float(signals.bar(t)) if rhythm.shot.beat_seconds else clock / 3,
            hat_count=float(ratchet(signals.count(HAT, t))),
            kick=kick,
            snare=snare,
            hat=hat,
            bass=bass,
            chord=chord,
            lead=lead,
            pitch=float(signals.pitch(LEAD, t)),
            voice=float(signals.voice(t - RECENT).mean()),
            impact=rhythm.impact(t),
            wind_up=rhythm.wind_up(t),
            hush=rhythm.hush(t),
            spectrum=rhythm.spectrum(t),
        )

    @property
    def playing(self) -> float:
        """The level of a light that dims in a stop."""
        return 1 - 0.7 * self.hush

    def chase(self, places: ArrayLike) -> Any:
        """A crest of light that moves one place on with each stroke of the hats."""
        crest = (0.5 + 0.5 * np.cos(TAU * (np.asarray(places) - self.hat_count) / CHASE_STROKES)) ** 3
        return lerp(0.3, crest, self.rhythm.shot.liveliness)

    def loudness(self, pitch: ArrayLike) -> Any:
        """The spectrum, from the lowest band at 0 to the highest at 1."""
        return np.interp(np.asarray(pitch, np.float64), np.linspace(0, 1, len(self.spectrum)), self.spectrum)
