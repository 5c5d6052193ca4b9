"""Finds beats and bars, and applies the user's corrections."""

from dataclasses import dataclass

import numpy as np

from songstage.engine.audio.bars import count_bars
from songstage.engine.audio.beats import beat_evidence, onto_the_beat, track_beats
from songstage.engine.audio.corrections import Corrections
from songstage.engine.audio.curve_tools import Array, smooth
from songstage.engine.audio.dynamics import Dynamics
from songstage.engine.audio.onsets import Onsets
from songstage.engine.audio.signals import RATE
from songstage.engine.audio.spectra import Spectra
from songstage.engine.audio.tempo import Tempo, follow_tempo
from songstage.engine.audio.timing import onto_attacks, steady_grid, straighten
from songstage.engine.errors import UserError

_CHANCE, _PLAIN = 0.06, 0.4  # the clarity of a tempo found in random onsets, and of an obvious one
_LEAST_CONFIDENCE = 0.12
_FEWEST_BEATS = 5
_SAME_BEAT = 0.05  # seconds within which a time that the user gives means the beat that was heard


@dataclass(frozen=True, eq=False)
class Grid:
    beats: Array
    downbeats: Array
    bpm: float  # 0 without a pulse
    metre: int
    confidence: float
    pulse: Array  # how plainly the beat is heard, 0 to 1, once a second


def find_grid(
    spectra: Spectra, onsets: Onsets, dynamics: Dynamics, snare: Array, corrections: Corrections
) -> Grid:
    """`snare` is the probability of a snare stroke at each frame."""
    anchor = corrections.first_downbeat
    if anchor is not None and anchor >= spectra.duration:
        raise UserError(f"first_downbeat is {anchor:g} s, but the song ends at {spectra.duration:.1f} s")
    tempo = follow_tempo(spectra, onsets, snare, corrections.bpm)
    evidence = beat_evidence(onsets)
    confidence = _confidence(tempo, dynamics)
    pulse = np.interp(tempo.clarity, (_CHANCE, _PLAIN), (0, 1))
    beats = np.zeros(0)
    if confidence >= _LEAST_CONFIDENCE:
        beats = onto_the_beat(straighten(track_beats(evidence, tempo), evidence, tempo), onsets, snare)
        beats = _while_playing(onto_attacks(beats, onsets, tempo), onsets, dynamics)
    found = len(beats) >= _FEWEST_BEATS
    bpm = _typical_bpm(beats) if found else 0.0
    if corrections.bpm and abs(bpm / corrections.bpm - 1) > 0.02:
        bpm, found = corrections.bpm, False
        beats, pulse = steady_grid(evidence, 60 / bpm), np.ones(1)
    if not bpm:
        if anchor is not None:
            raise UserError("first_downbeat is set, but no pulse was heard: set bpm as well")
        return Grid(np.zeros(0), np.zeros(0), 0, corrections.metre or 4, 0, np.zeros(1))
    if anchor is not None:
        beats = _through(beats, anchor, 60 / bpm, _SAME_BEAT if found else 0)
    beats = beats[(beats > -_SAME_BEAT) & (beats < spectra.duration)].clip(0)
    if not len(beats):  # the song is shorter than the beat that the user gave
        beats = np.zeros(1)
    metre, opens_bar = count_bars(spectra, onsets, snare, beats, corrections.metre)
    if anchor is not None:
        counted = np.arange(len(beats)) - np.abs(beats - anchor).argmin()
        opens_bar = (counted >= 0) & (counted % metre == 0)
    return Grid(beats, beats[opens_bar], bpm, metre, confidence, pulse)


def _confidence(tempo: Tempo, dynamics: Dynamics) -> float:
    """From the clearer half of the song, so that a long free introduction does not hide its pulse."""
    clarity = np.sort(smooth(tempo.clarity, 10)[smooth(dynamics.sounding * 1.0, 3 * RATE)[::RATE] > 0.01])
    if not len(clarity):
        return 0.0
    # A short clip offers few onsets, and some tempo is sure to fit them.
    chance = _CHANCE + 0.6 / len(clarity)
    return float(np.clip((clarity[len(clarity) // 2 :].mean() - chance) / (_PLAIN - _CHANCE), 0, 1))


def _while_playing(beats: Array, onsets: Onsets, dynamics: Dynamics) -> Array:
    """The beats from the first sound to the last onset."""
    force = onsets.punch.sum(axis=0)
    struck = np.flatnonzero((onsets.novelty > 1.5) & (force > 0.03 * np.percentile(force, 99.5)))
    if not len(struck):
        return beats[:0]
    start, end = dynamics.sounding.argmax() / RATE, struck[-1] / RATE
    return beats[(beats > start - 0.07) & (beats < end + 0.07)]


def _typical_bpm(beats: Array) -> float:
    return float(4 * 60 / np.median(beats[4:] - beats[:-4]))


def _through(beats: Array, time: float, period: float, tolerance: float) -> Array:
    """The beats, carried on as far as `time` if need be, and slid along themselves until one falls on it."""
    before = np.arange(beats[0] - period, time - period, -period)[::-1]
    after = np.arange(beats[-1] + period, time + period, period)
    beats = np.concatenate([before, beats, after])
    if np.abs(beats - time).min() <= tolerance:
        return beats
    counts = np.arange(len(beats))
    slid = counts + np.interp(time, beats, counts) % 1
    return np.interp(slid, np.append(counts, len(beats)), np.append(beats, beats[-1] + period))
