"""Beat times finer than a frame: an exact grid where the music keeps strict time, else each beat's attack."""

import numpy as np
from scipy import fft

from songstage.engine.audio.curve_tools import Array, runs, smooth, values_at
from songstage.engine.audio.onsets import Onsets, attacks_around
from songstage.engine.audio.signals import RATE
from songstage.engine.audio.spectra import FINE_RATE
from songstage.engine.audio.tempo import Tempo

_SHORTEST_GRID = 16  # beats
_ON_GRID = 0.03  # seconds
_TEMPO_JUMP = 0.025  # from one second to the next, as a share of the tempo


def straighten(beats: Array, evidence: Array, tempo: Tempo) -> Array:
    """The beats on one exact grid if one fits, or else on one for each stretch between jumps in tempo."""
    if (whole := _strict_grid(beats, evidence, tempo)) is not None:
        return whole
    jumps = np.flatnonzero(np.abs(np.diff(np.log(tempo.period))) > _TEMPO_JUMP) + 0.5
    parts = np.split(beats, np.searchsorted(beats, jumps))
    grids = [_strict_grid(part, evidence, tempo) for part in parts]
    return np.concatenate([part if grid is None else grid for part, grid in zip(parts, grids, strict=True)])


def onto_attacks(beats: Array, onsets: Onsets, tempo: Tempo) -> Array:
    """Moves each beat to where the waveform starts. Evenly spaced beats move together, and stay even."""
    expected, attacks, strengths = _nearest_attacks(beats, onsets)
    timed = np.where(strengths > np.median(strengths) / 2, attacks, expected)
    for first, last in runs(np.abs(np.diff(beats, 2)) < 1e-6):
        if last - first >= _SHORTEST_GRID:
            timed[first : last + 2] = _line_through_attacks(beats[first : last + 2], onsets)
    # Two stretches may both claim the beat at which they meet.
    timed.sort()
    return timed[np.diff(timed, prepend=-np.inf) > 0.55 * values_at(tempo.period, timed, 1) / RATE]


def steady_grid(evidence: Array, period: float) -> Array:
    """Beats exactly `period` seconds apart, at the phase that meets the most evidence."""
    times = np.arange(len(evidence)) / RATE
    grids = [np.arange(phase, len(times) / RATE, period) for phase in np.arange(0, period, 0.5 / RATE)]
    return max(grids, key=lambda grid: np.interp(grid, times, evidence).sum())


def _strict_grid(beats: Array, evidence: Array, tempo: Tempo) -> Array | None:
    """One grid over the span of `beats`, unless they leave it often, or for long where the pulse is clear."""
    if len(beats) < _SHORTEST_GRID:
        return None
    rough = float(np.median(beats[8:] - beats[:-8]) / 8)
    first = max(0, round((beats[0] - rough / 2) * RATE))
    span = evidence[first : round((beats[-1] + rough / 2) * RATE)]
    period = _exact_period(span, rough)
    grid = first / RATE + steady_grid(span, period)

    def distance_to(step: float) -> Array:
        return np.abs((beats - grid[0] + step / 2) % step - step / 2)

    # A passage that was tracked on its eighths or sixteenths has still kept time.
    astray = (distance_to(period / 2) > _ON_GRID) & (distance_to(period / 4) > _ON_GRID / 2)
    clear = values_at(tempo.clarity, beats, 1) > 0.15
    return grid if astray.mean() < 0.25 and smooth(1.0 * (astray & clear), 32).max() < 0.5 else None


def _exact_period(evidence: Array, rough: float) -> float:
    """The evidence's spectrum has sharp lines at the beat's frequency and at its multiples."""
    size = fft.next_fast_len(8 * len(evidence))
    lines = np.abs(fft.rfft((evidence - evidence.mean()).astype(np.float32), size))
    near = size / (rough * RATE)
    bins = np.arange(0.985 * near, 1.015 * near, 0.125)
    strength = np.interp(np.outer((1, 2, 3, 4), bins), np.arange(len(lines)), lines).sum(axis=0)
    return float(size / bins[strength.argmax()] / RATE)


def _nearest_attacks(beats: Array, onsets: Onsets) -> tuple[Array, Array, Array]:
    """The beats less their common lag, and the time and strength of the attack closest to each.

    A spectrum hears a click early and a soft note late, so the lag is measured on the waveform.
    """
    offsets, attacks = attacks_around(onsets, beats, 0.04)
    profile = (smooth(attacks.mean(axis=0), 2) + 1e-12) * (1 - np.square(offsets / 0.08))
    beats = beats + offsets[profile.argmax()]
    offsets, attacks = attacks_around(onsets, beats, 0.014)
    return (
        beats,
        np.round(beats * FINE_RATE) / FINE_RATE + offsets[attacks.argmax(axis=1)],
        attacks.max(axis=1),
    )


def _line_through_attacks(grid: Array, onsets: Onsets) -> Array:
    """Weighted least squares."""
    grid, times, strengths = _nearest_attacks(grid, onsets)
    weights = np.minimum(strengths, np.percentile(strengths, 75)) ** 2 + 1e-20
    centred = grid - np.average(grid, weights=weights)
    slope = np.average(centred * (times - grid), weights=weights) / np.average(
        centred**2 + 1, weights=weights
    )
    return grid + np.average(times - grid, weights=weights) + slope * centred
