"""One streamed pass over the audio, which keeps only the small features that hearing needs."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy import fft

from songstage.engine.audio.curve_tools import Array
from songstage.engine.audio.signals import RATE

SAMPLE_RATE = 24_000
SLOW_RATE = 20  # frames a second of the features that need a long window
FINE_RATE = 500  # and of the envelope that times attacks
SILENCE = 1e-9  # power, -90 dB of full scale: dither and rounding stay below it

_SHORT, _LONG = 1024, 4096  # windows in samples: 43 ms for onsets, 171 ms for pitch
_BATCH = 5 * SAMPLE_RATE
_MARGIN = _LONG // 2

# Bands are a semitone wide, or one bin where a semitone is narrower than that.
_EDGES = np.unique(np.round(np.geomspace(2, 470, 95)).astype(int))
BAND_HZ = (_EDGES[:-1] + _EDGES[1:] - 1) / 2 * SAMPLE_RATE / _SHORT
# The bands that make up LOW, MID and HIGH: kick and bass; voices and snare; cymbals and air.
REGISTERS = tuple(slice(*np.searchsorted(BAND_HZ, hz)) for hz in ((0, 200), (200, 2500), (2500, SAMPLE_RATE)))

_NOTES = np.arange(36, 96)  # MIDI numbers, C2 to B6
_NOTE_EDGES = np.ceil(440 * 2 ** ((np.append(_NOTES, 96) - 69.5) / 12) * _LONG / SAMPLE_RATE).astype(int)
_NOISE_BINS = slice(250 * _LONG // SAMPLE_RATE, 250 * _LONG // SAMPLE_RATE + 24 * 40)  # 24 strips, to 6 kHz


@dataclass(frozen=True, eq=False)
class Spectra:
    """Frame n of each feature is centred on n / its rate. Powers are mean squares of both channels."""

    duration: float
    bands: Array  # power, (band, frame) at RATE
    notes: Array  # power, (note, frame) at SLOW_RATE, five octaves from a C
    flatness: Array  # 0 for pure tones to about 0.8 for noise, at SLOW_RATE
    fine: Array  # power of the signal's slope in the step that starts at each frame, at FINE_RATE

    @property
    def frames(self) -> int:
        return self.bands.shape[1]

    def power(self) -> Array:
        return self.bands.sum(axis=0, dtype=np.float64)

    def register_power(self) -> Array:
        """Shaped (register, frame)."""
        return np.array([self.bands[register].sum(axis=0, dtype=np.float64) for register in REGISTERS])


def measure_spectra(blocks: Iterable[Array]) -> Spectra:
    """`blocks` are shaped (2, samples), at `SAMPLE_RATE`."""
    parts, samples = [], 0
    for audio, count in _batches(blocks):
        parts.append(_measure(audio))
        samples += count
    duration = max(round(samples / SAMPLE_RATE, 4), 1e-4)  # as exact as the times in a score
    bands, notes, flatness, fine = (
        np.concatenate(feature, axis=-1)[..., : samples * rate // SAMPLE_RATE + 1]
        for feature, rate in zip(
            zip(*parts, strict=True), (RATE, SLOW_RATE, SLOW_RATE, FINE_RATE), strict=True
        )
    )
    return Spectra(duration, bands, notes, flatness, fine)


def decibels(power: Array, floor: float = SILENCE) -> Array:
    return 10 * np.log10(power + floor)


def chroma(notes: Array) -> Array:
    """Five octaves of notes folded into one."""
    return notes.reshape(-1, 12, notes.shape[1]).sum(axis=0)


def _batches(blocks: Iterable[Array]) -> Iterator[tuple[Array, int]]:
    """Equal batches with a margin on both sides, each with the number of the song's own samples in it."""
    size = _BATCH + 2 * _MARGIN
    pending: Array | None = None
    for block in blocks:
        # Holding the first and last samples keeps a constant offset from clicking at the ends.
        pending = np.hstack([block[:, :1].repeat(_MARGIN, axis=1) if pending is None else pending, block])
        while pending.shape[1] >= size:
            yield pending[:, :size], _BATCH
            pending = pending[:, _BATCH:]
    assert pending is not None
    left = pending.shape[1] - _MARGIN
    pending = np.pad(pending, ((0, 0), (0, size)), mode="edge")
    for start in range(0, left + 1, _BATCH):
        yield pending[:, start : start + size], min(_BATCH, left - start)


def _measure(audio: Array) -> tuple[Array, Array, Array, Array]:
    short = _power_spectrum(audio, _SHORT, RATE)
    long = _power_spectrum(audio, _LONG, SLOW_RATE)
    strips = long[:, _NOISE_BINS].reshape(len(long), -1, 40) + 1e-20
    means = strips.mean(axis=2)
    flatness = (np.exp(np.log(strips).mean(axis=2)) / np.sqrt(means)).sum(axis=1) / np.sqrt(means).sum(axis=1)
    slope = np.diff(audio[:, _MARGIN - 1 : _MARGIN + _BATCH])
    fine = np.square(slope).reshape(2, -1, SAMPLE_RATE // FINE_RATE).mean(axis=(0, 2))
    return _grouped(short, _EDGES), _grouped(long, _NOTE_EDGES), flatness, fine


def _power_spectrum(audio: Array, size: int, rate: int) -> Array:
    """Shaped (frame, bin). The channels' powers are averaged, so that opposite phases do not cancel."""
    first = _MARGIN - size // 2
    frames = sliding_window_view(audio, size, axis=1)[:, first : first + _BATCH : SAMPLE_RATE // rate]
    window = np.hanning(size + 1)[:-1]
    window /= np.sqrt(size * np.square(window).sum())
    spectrum = fft.rfft(frames * window.astype(np.float32))
    return (np.square(spectrum.real) + np.square(spectrum.imag)).sum(axis=0)


def _grouped(spectrum: Array, edges: Array) -> Array:
    return np.ascontiguousarray(np.add.reduceat(spectrum, edges, axis=1)[:, :-1].T)
