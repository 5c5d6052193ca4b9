"""Computes the curves that `Signals` reads."""

import numpy as np
from scipy import ndimage

from songstage.engine.audio.accent_curves import accent_curves
from songstage.engine.audio.curve_tools import Array, peaks, smooth
from songstage.engine.audio.dynamics import Dynamics
from songstage.engine.audio.grid import Grid
from songstage.engine.audio.onsets import Onsets, attacks_around
from songstage.engine.audio.part_curves import part_curves
from songstage.engine.audio.score import Score
from songstage.engine.audio.signals import RATE, SPECTRUM_BANDS, Signals, stored
from songstage.engine.audio.spectra import BAND_HZ, Spectra

_FAINTEST = 10**-3.5  # a register 35 dB under the song's loud passages is not raised to full scale
_SOFTEST_HIT = 0.004  # nor are onsets with less punch than this, as a share of those passages
_WEAKEST_HIT = 0.15  # as a share of the strong onsets nearby
_SHARP_FLUX = ((0.2, 0.45), (0.08, 0.25), (0.08, 0.25))  # the bass has few bands, so it wavers most
_HIT_GAP = 34  # frames: no more than three hits start in any second
_ATTACK, _RELEASE = 2, 32  # frames, which together fit the gap


def draw_signals(score: Score, spectra: Spectra, onsets: Onsets, dynamics: Dynamics, grid: Grid) -> Signals:
    times = np.arange(dynamics.power.shape[1]) / RATE
    level = np.array([_level(power, dynamics.sounding) for power in dynamics.power])
    hit = np.array(
        [_hit(*_strikes(onsets, dynamics, register), grid, len(times)) for register in range(len(level))]
    )
    period = 60 / grid.bpm if grid.bpm else 0
    curves = {
        "level": stored(level.T, np.int16),
        "hit": stored(hit.T, np.int16),
        "presence": stored(smooth(level, 3 * RATE).T, np.int16),
        "beat": stored(_count(times, grid.beats, period), np.int32),
        "bar": stored(_count(times, grid.downbeats, period * grid.metre), np.int32),
        "pulse": stored(np.interp(times, np.arange(len(grid.pulse)), grid.pulse), np.int16),
        "spectrum": stored(_spectrum(spectra, dynamics).T, np.int16),
        **part_curves(score, len(times)),
        **accent_curves(score, len(times)),
    }
    return Signals({**curves, "travel": curves["level"].cumsum(axis=0, dtype=np.int64)})


def _spectrum(spectra: Spectra, dynamics: Dynamics) -> Array:
    """Shaped (band, frame). Each band is raised half way to full scale, so that the treble shows."""
    centres = np.geomspace(BAND_HZ[0], BAND_HZ[-1], SPECTRUM_BANDS)
    weights = (1 - np.abs(np.log(centres[:, None] / BAND_HZ)) / np.log(centres[1] / centres[0]) / 1.5).clip(0)
    power = (
        smooth(np.einsum("sb,bf->sf", weights.astype(np.float32), spectra.bands), 4).clip(0) / dynamics.loud
    )
    loudest = np.percentile(power, 99, axis=1, keepdims=True).clip(_FAINTEST)
    return np.interp((power / np.sqrt(loudest * loudest.max())) ** 0.3, (0.05, 1), (0, 1))


def _level(power: Array, sounding: Array) -> Array:
    """Loudness, which doubles with every 10 dB, against this register's own loud passages."""
    if not sounding.any():
        return np.zeros(len(power))
    eased = smooth(power * sounding, 0.12 * RATE).clip(0)
    loudness = (eased / max(np.percentile(eased[sounding], 98), _FAINTEST)) ** 0.3
    # Dropping the bottom of the scale (35 dB down) lets reverb tails come to rest.
    return np.interp(loudness, (0.09, 1), (0, 1))


def _strikes(onsets: Onsets, dynamics: Dynamics, register: int) -> tuple[Array, Array]:
    """The time of each onset in a register, and its strength, which is 1 for a typical strong one."""
    # A steady tone or hiss wavers too, but an onset also stands out from the flux around it.
    flux = onsets.flux[register]
    sharp = np.interp(flux - smooth(flux, RATE), _SHARP_FLUX[register], (0, 1))
    punch = onsets.punch[register] / np.sqrt(dynamics.loud)
    force = punch * ndimage.maximum_filter1d(sharp, 3)
    frames = peaks(force * dynamics.sounding, _HIT_GAP // 3, 0)
    if not len(frames):
        return np.zeros(0), np.zeros(0)
    # Judged half against the song and half against the passage, so a quiet verse still has its hits.
    nearby = smooth(ndimage.maximum_filter1d(punch, RATE), 6 * RATE).clip(0)[frames]
    typical = np.sqrt(np.maximum(nearby, force[frames]) * np.percentile(nearby, 90))
    offsets, attacks = attacks_around(onsets, frames / RATE, 0.024)
    nearest = (attacks + 1e-12) * (1 - np.square(offsets / 0.04))
    return frames / RATE + offsets[nearest.argmax(axis=1)], force[frames] / typical.clip(_SOFTEST_HIT)


def _hit(times: Array, strengths: Array, grid: Grid, length: int) -> Array:
    """Where onsets crowd, the strongest wins, and one on the beat counts double."""
    on_beat = np.searchsorted(grid.beats, times + 0.04) > np.searchsorted(grid.beats, times - 0.04)
    frames = np.round(times * RATE).astype(int).clip(0, length - 1)
    heights, claims = np.zeros((2, length))
    heights[frames] = strengths.clip(0, 1) ** 0.7
    claims[frames] = strengths * (1 + on_beat) * (strengths > _WEAKEST_HIT)
    release = np.square(np.linspace(1, 0, _RELEASE, endpoint=False))
    shape = np.concatenate([np.linspace(0, 1, _ATTACK, endpoint=False), release])
    hit = np.zeros(length + len(shape))
    for frame in peaks(claims, _HIT_GAP, 0):
        hit[frame : frame + len(shape)] = heights[frame] * shape
    return hit[_ATTACK:-_RELEASE]


def _count(times: Array, marks: Array, period: float) -> Array:
    """0 at the first mark and one more at each, going on at the nearest pace before and after them."""
    if not len(marks):
        return np.zeros(len(times))
    first, last = np.diff(marks)[[0, -1]] if len(marks) > 1 else (period, period)
    inside = np.interp(times, marks, np.arange(len(marks)))
    return inside + (times - marks[0]).clip(None, 0) / first + (times - marks[-1]).clip(0) / last
