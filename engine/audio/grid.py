"""Beats and bars: hearing them, and applying the user's corrections."""

from dataclasses import dataclass

import numpy as np

from songstage.engine.audio.bars import count_bars, downbeat_evidence
from songstage.engine.audio.beats import accents, track_beats
from songstage.engine.audio.corrections import Corrections
from songstage.engine.audio.onsets import Onsets
from songstage.engine.audio.spectra import Array, Spectra
from songstage.engine.audio.tempo import follow_tempo


@dataclass(frozen=True, eq=False)
class Grid:
    beats: Array
    downbeats: Array
    bpm: float
    metre: int
    confidence: float
    pulse: Array  # how plainly the beat is heard, 0 to 1, once a second


def find_grid(spectra: Spectra, onsets: Onsets, corrections: Corrections) -> Grid:
    drive = float(np.interp(np.median(spectra.flatness), (0.15, 0.65), (0, 1)))
    tempo = follow_tempo(onsets.novelty, drive=drive, bpm=corrections.bpm)
    beats = track_beats(accents(onsets), tempo)
    confidence = float(np.interp(tempo.clarity.mean(), (0.03, 0.4), (0, 1)))
    if confidence < 0.15 or len(beats) < 4:
        return Grid(np.zeros(0), np.zeros(0), 0, corrections.metre or 4, confidence, np.zeros(1))
    metre, places = count_bars(downbeat_evidence(spectra, onsets, beats), corrections.metre)
    pulse = np.interp(tempo.clarity, (0.05, 0.35), (0, 1))
    return Grid(beats, beats[places == 0], 60 / np.median(np.diff(beats)), metre, confidence, pulse)
