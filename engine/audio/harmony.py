"""Chords, key and mode, from the harmonic part of the constant-Q transform."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.audio.curve_tools import Array, best_path, smooth, span_means, unit, value_runs
from songstage.engine.audio.grid import Grid
from songstage.engine.audio.score import NOTE_NAMES, Chord, Mode
from songstage.engine.audio.spectra import BINS_A_NOTE, SLOW_RATE, Spectra, chroma

MODES: tuple[Mode, ...] = ("major", "minor")

# How much each degree of a key is used: Temperley's counts from the Kostka-Payne corpus (2007).
KEY_PROFILES = (
    (0.748, 0.060, 0.488, 0.082, 0.670, 0.460, 0.096, 0.715, 0.104, 0.366, 0.057, 0.400),
    (0.712, 0.084, 0.474, 0.618, 0.049, 0.460, 0.105, 0.747, 0.404, 0.067, 0.133, 0.330),
)
# A note's third and fifth harmonics add a fifth and a major third, or every bare note would sound major.
_NOTE = np.array([1, 0, 0, 0, 0.15, 0, 0, 0.25, 0, 0, 0, 0])
_TRIADS = [_NOTE + 0.8 * np.roll(_NOTE, third) + 0.8 * np.roll(_NOTE, 7) for third in (4, 3)]
_CHANGE, _CHANGE_ON_DOWNBEAT = 0.16, 0.08  # the cost of a change of chord, in seconds of perfect fit
_NO_CHORD = 0.3  # the fit under which no chord is heard
_FAINTEST = 0.02  # amplitude, against the song's loud notes


def note_amplitudes(spectra: Spectra) -> Array:
    """Shaped (semitone, frame) from LOWEST_NOTE, at the song's own tuning and without its noise floor.

    1 is a loud note of this song.
    """
    partials = spectra.partials
    # The three bins of each semitone lie on a circle, and their weighted mean angle is the tuning.
    power = np.square(partials[12 * BINS_A_NOTE :]).sum(axis=1, dtype=float)
    weights = power.reshape(-1, BINS_A_NOTE).sum(axis=0)
    offset = np.angle((weights * np.exp(2j * np.pi * (np.arange(BINS_A_NOTE) - 1) / BINS_A_NOTE)).sum())
    centres = np.arange(1, len(partials), BINS_A_NOTE) + offset * BINS_A_NOTE / (2 * np.pi)
    below, share = np.floor(centres).astype(int), np.float32(centres[0] % 1)
    lower, upper = (partials.take(below + step, axis=0, mode="clip") for step in (0, 1))
    notes = lower + share * (upper - lower)
    notes = (notes - 0.8 * smooth(notes.T, 7).T).clip(0)
    return notes / max(np.percentile(notes.max(axis=0), 90), 1e-5)


def find_chords(notes: Array, grid: Grid, duration: float) -> tuple[Chord, ...]:
    """Major and minor triads, matched to chroma beat by beat, with a Viterbi path through them."""
    steps = grid.beats if grid.bpm else np.arange(0, duration, 0.5)
    times = np.unique(np.round([0, *steps[(steps > 0.1) & (steps < duration - 0.1)], duration], 4))
    amplitudes = span_means(notes, times, SLOW_RATE)
    upper, bass = _chromas(amplitudes)
    fits = _fits(upper, _TRIADS) + 0.25 * np.tile(unit(bass), (2, 1))
    fits = np.vstack([fits * (amplitudes.max(axis=0) > _FAINTEST), np.full(fits.shape[1], _NO_CHORD)])
    costs = np.where(np.isin(times[:-1], np.round(grid.downbeats, 4)), _CHANGE_ON_DOWNBEAT, _CHANGE)
    path = best_path((fits * np.diff(times)).T, 1 - np.eye(len(fits)), costs)
    return tuple(
        Chord(start=times[first], end=times[last], root=path[first] % 12, mode=MODES[path[first] // 12])
        for first, last in value_runs(path)
        if path[first] < 24
    )


def key_fits(notes: Array, chords: tuple[Chord, ...]) -> Array:
    """Shaped (mode, tonic): how well each key fits, or all 0 if there are no chords.

    Krumhansl and Schmuckler's correlation of chroma with key profiles. A key and its relative share their
    notes, so time on the tonic chord, and opening or closing on it, count too.
    """
    if not chords:
        return np.zeros((2, 12))
    upper, bass = (unit(part).sum(axis=1, keepdims=True) for part in _chromas(notes))
    fits = _fits(unit(upper) + 0.4 * unit(bass), KEY_PROFILES).reshape(2, 12)
    total = sum(chord.end - chord.start for chord in chords)
    for chord in chords:
        fits[MODES.index(chord.mode), chord.root] += 0.5 * (chord.end - chord.start) / total
    for chord in chords[0], chords[-1]:
        fits[MODES.index(chord.mode), chord.root] += 0.04
    return fits


def best_key(fits: Array) -> tuple[str | None, Mode | None]:
    """The key note's name and the mode, from `key_fits`."""
    mode, tonic = divmod(int(fits.argmax()), 12)
    return (NOTE_NAMES[tonic], MODES[mode]) if fits.any() else (None, None)


def _chromas(notes: Array) -> tuple[Array, Array]:
    """Of C3 to B6, where chords are voiced, and of the two octaves below."""
    return chroma(notes[24:72] ** 0.7), chroma(notes[:24])


def _fits(pitch_classes: Array, profiles: Iterable[ArrayLike]) -> Array:
    """Shaped (profile and transposition, frame): the correlation with each profile on each of 12 roots."""
    templates = np.array([np.roll(profile, root) for profile in profiles for root in range(12)]).T
    templates, pitch_classes = (unit(it - it.mean(axis=0)) for it in (templates, pitch_classes))
    return np.einsum("pt,pf->tf", templates, pitch_classes)
