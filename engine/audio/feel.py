"""What a song feels like, in measures from 0 to 1 that separate genres which share a tempo.

Each blends a few cues. A cue's range spans the music that people make.
"""

import librosa
import numpy as np

from songstage.engine.audio.curve_tools import Array, smooth, within
from songstage.engine.audio.onsets import Onsets
from songstage.engine.audio.signals import RATE
from songstage.engine.audio.spectra import BAND_HZ, SILENCE, SLOW_RATE, Spectra, decibels

_COMPARED_BEATS = 400  # at most, since each is compared with every other
_STEPS = 48  # of a beat, which has both sixteenths and triplets on them


def mood(keys: Array, brightness: float, harshness: float) -> float:
    """Dark to bright. `keys` is from `key_fits`: a clear major key is bright, and minor or no key is dark."""
    major, minor = keys.max(axis=1)
    cues = within(major - minor, (-0.6, 0.7)), within(keys.max(), (0.5, 1.3)), brightness, 1 - harshness
    return within(np.average(cues, weights=(5, 2, 2, 1.5)), (0.2, 0.9))


def electronic(spectra: Spectra, beats: Array) -> float:
    """Machines repeat a beat exactly, and reach lower than most instruments."""
    sub_bass = within(_share(spectra, 0, 60), (-18, -5))
    return 0.65 * within(_repetition(spectra, beats), (0.38, 0.85)) + 0.35 * sub_bass


def harshness(spectra: Spectra) -> float:
    """Noise, and more so where it is loud at the frequencies that the ear is most sensitive to."""
    noise = within(loud_mean(spectra, spectra.flatness), (0.1, 0.62))
    return noise * (0.55 + 0.45 * within(_share(spectra, 1500, 5000), (-18, -7)))


def swing(onsets: Onsets, beats: Array) -> float:
    """How late the second of each pair of eighths, or of sixteenths, falls. 1 is as late as a triplet."""
    if len(beats) < 8:
        return 0.0
    times = beats[:-1, None] + np.diff(beats)[:, None] * np.arange(_STEPS) / _STEPS
    profile = np.interp(times * RATE, np.arange(len(onsets.novelty)), onsets.novelty).mean(axis=0)
    profile = (profile - np.percentile(profile, 25)).clip(0) / (profile.max() + 1e-9)
    lag = np.roll(profile, 2)[:5].argmax() - 2  # of the onsets on the beat itself
    eighths = np.roll(profile, -lag)
    sixteenths = eighths.reshape(2, -1).mean(axis=0)
    return max(_lateness(eighths), _lateness(sixteenths) * within(eighths[_STEPS // 2], (0.1, 0.3)))


def _lateness(pair: Array) -> float:
    """`pair` holds the onsets over two notes. Even triplets sound at 1/3 too, and count less."""
    half, third = len(pair) // 2, len(pair) // 3
    second = half + pair[half : 2 * third + 2].argmax()
    clear = within(pair[second] - pair[third] / 2 - pair[half] / 2, (0.02, 0.15))
    return within(second / len(pair), (0.52, 2 / 3)) * clear


def space(spectra: Spectra, busyness: float, harshness: float) -> float:
    """Intimate to vast: a wide stereo image, sounds that die away slowly, and room between them."""
    groups = np.array_split(spectra.bands[slice(*np.searchsorted(BAND_HZ, (250, 4500)))], 6)
    power = smooth(np.array([group.sum(axis=0) for group in groups]), 3).clip(0)
    level = decibels(power, 1e-6 * power.mean() + SILENCE)
    steepest_falls = np.percentile(level - np.roll(level, -round(0.12 * RATE), axis=1), 95, axis=1).mean()
    cues = (
        within(loud_mean(spectra, spectra.width), (0.25, 0.68)),
        1 - within(steepest_falls, (3, 10)),
        1 - busyness,
    )
    # A wall of distorted guitars is wide and never dies away, but it is close.
    return within(np.average(cues, weights=(4, 3.5, 2.5)) * (1 - 0.4 * harshness), (0.15, 0.9))


def loud_mean(spectra: Spectra, curve: Array) -> float:
    """The mean of a curve at SLOW_RATE, weighted by loudness so that the hiss in pauses does not count."""
    return float(np.average(curve, weights=spectra.power()[:: RATE // SLOW_RATE] ** 0.3 + 1e-12))


def _share(spectra: Spectra, low: float, high: float) -> float:
    """The power between two frequencies in Hz, in decibels against the whole."""
    power = spectra.bands.mean(axis=1, dtype=float)
    return float(decibels(power[slice(*np.searchsorted(BAND_HZ, (low, high)))].sum() / (power.sum() + 1e-20)))


def _repetition(spectra: Spectra, beats: Array) -> float:
    """The median correlation of a beat's spectrogram with that of the beat most like it."""
    if len(beats) < 16:
        return 0.0
    first = max(0, len(beats) - _COMPARED_BEATS) // 2
    starts = np.round(beats[first : first + _COMPARED_BEATS] * RATE).astype(int)
    bands = spectra.bands[np.searchsorted(BAND_HZ, 250) :, starts[0] : starts[-1]]
    level = np.log(bands + 1e-4 * bands.mean() + SILENCE)
    frames = starts[:-1] - starts[0] + np.arange(int(np.median(np.diff(starts))))[:, None]
    patches = (level - smooth(level, 0.3 * RATE)).take(frames, axis=1, mode="clip").astype(float)
    nearest = librosa.segment.recurrence_matrix(patches, k=1, metric="cosine", mode="distance", sparse=True)
    return 1 - float(np.median(nearest.max(axis=0).toarray()))
