"""One streamed pass over the audio, which keeps only the small features that analysis needs."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import librosa
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy import fft

from songstage.engine.audio.curve_tools import Array
from songstage.engine.audio.signals import RATE

SAMPLE_RATE = 24_000
SLOW_RATE = 20  # frames a second of the features that need a long window
FINE_RATE = 500  # and of the envelope that times attacks
SILENCE = 1e-9  # power, -90 dB of full scale: dither and rounding stay below it

_SHORT, _LONG = 1024, 4096  # windows in samples: 43 ms for onsets, 171 ms for flatness
_BATCH = 30 * SAMPLE_RATE  # long, since librosa builds its filters again for each
_MARGIN = SAMPLE_RATE * 2 // 5

# Bands are a semitone wide, or one bin where a semitone is narrower than that.
_EDGES = np.unique(np.round(np.geomspace(2, 470, 95)).astype(int))
BAND_HZ = (_EDGES[:-1] + _EDGES[1:] - 1) / 2 * SAMPLE_RATE / _SHORT
# The bands that make up LOW, MID and HIGH: kick and bass; voices and snare; cymbals and air.
REGISTERS = tuple(slice(*np.searchsorted(BAND_HZ, hz)) for hz in ((0, 200), (200, 2500), (2500, SAMPLE_RATE)))

LOWEST_NOTE, OCTAVES, BINS_A_NOTE = 24, 7, 3  # the constant-Q transform: from C1, three bins a semitone
_LEAST_BANDWIDTH = 3  # Hz added to every bin's, which keeps the bass's windows to a quarter of a second
_NOISE_BINS = slice(250 * _LONG // SAMPLE_RATE, 250 * _LONG // SAMPLE_RATE + 24 * 40)  # 24 strips, to 6 kHz


@dataclass(frozen=True, eq=False)
class Spectra:
    """Frame n of each feature is centred on n / its rate. Powers are mean squares of both channels."""

    duration: float
    bands: Array  # power, (band, frame) at RATE
    notes: Array  # power, (note, frame) at SLOW_RATE, five octaves from C2
    partials: Array  # amplitude of the constant-Q transform's harmonic part, (bin, frame) at SLOW_RATE
    flatness: Array  # 0 for pure tones to about 0.8 for noise, at SLOW_RATE
    width: Array  # 0 for one source to about 0.7 for unrelated channels, at SLOW_RATE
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
        parts.append((_bands(audio), *_pitches(audio), _flatness(audio), _slope(audio)))
        samples += count
    bands, notes, partials, width, flatness, fine = (
        _joined(feature, samples, rate)
        for feature, rate in zip(zip(*parts, strict=True), (RATE, *[SLOW_RATE] * 4, FINE_RATE), strict=True)
    )
    duration = max(round(samples / SAMPLE_RATE, 4), 1e-4)  # as exact as the times in a score
    return Spectra(duration, bands, notes, partials, flatness, width, fine)


def measure_bands(blocks: Iterable[Array]) -> Array:
    """`Spectra.bands` alone, which takes a fifth of the time and does not load librosa's transforms."""
    parts, counts = zip(*((_bands(audio), count) for audio, count in _batches(blocks)), strict=True)
    return _joined(parts, sum(counts), RATE)


def decibels(power: Array, floor: float = SILENCE) -> Array:
    """Against full scale. `floor` is added to the power, so that silence stays finite."""
    return 10 * np.log10(power + floor)


def chroma(notes: Array) -> Array:
    """Whole octaves of notes from a C, shaped (note, frame), folded into one."""
    return librosa.feature.chroma_cqt(C=notes, bins_per_octave=12, norm=None)


def _batches(blocks: Iterable[Array]) -> Iterator[tuple[Array, int]]:
    """Whole seconds with a margin on both sides, each batch with the number of the song's samples in it."""
    size = _BATCH + 2 * _MARGIN
    pending: list[Array] = []
    for block in blocks:
        # Holding the first and last samples keeps a constant offset from clicking at the ends.
        pending += [block] if pending else [block[:, :1].repeat(_MARGIN, axis=1), block]
        while sum(part.shape[1] for part in pending) >= size:
            audio = np.hstack(pending)
            yield audio[:, :size], _BATCH
            pending = [audio[:, _BATCH:]]
    audio = np.hstack(pending)
    left = audio.shape[1] - _MARGIN
    yield np.pad(audio, ((0, 0), (0, SAMPLE_RATE - left % SAMPLE_RATE + _MARGIN)), mode="edge"), left


def _joined(parts: Iterable[Array], samples: int, rate: int) -> Array:
    return np.concatenate(list(parts), axis=-1)[..., : samples * rate // SAMPLE_RATE + 1]


def _bands(audio: Array) -> Array:
    spectrum = _power_spectrum(audio, _SHORT, RATE)
    return np.ascontiguousarray(np.add.reduceat(spectrum, _EDGES, axis=1)[:, :-1].T)


def _pitches(audio: Array) -> tuple[Array, Array, Array]:
    """Notes, partials and width. The harmonic part is found by median filtering (Fitzgerald, 2010)."""
    hop, bins = SAMPLE_RATE // SLOW_RATE, 12 * BINS_A_NOTE
    hertz = librosa.cqt_frequencies(
        OCTAVES * bins, fmin=float(librosa.midi_to_hz(LOWEST_NOTE - 1 / BINS_A_NOTE)), bins_per_octave=bins
    )
    mid_side = np.stack([audio[0] + audio[1], audio[0] - audio[1]]) / 2
    options: dict[str, Any] = {"sr": SAMPLE_RATE, "gamma": _LEAST_BANDWIDTH}
    transform = librosa.vqt(
        mid_side, hop_length=hop, fmin=hertz[0], n_bins=len(hertz), bins_per_octave=bins, **options
    )
    lengths, _ = librosa.filters.wavelet_lengths(freqs=hertz, **options)
    # librosa scales a tone by the root of its window's length. Undoing that weighs all octaves alike.
    mid, side = np.square(np.abs(transform)) / lengths[:, None].astype(np.float32)
    power = mid + side
    partials, _ = librosa.decompose.hpss(np.sqrt(power), kernel_size=(5, 13))
    notes = power[bins : 6 * bins].reshape(60, BINS_A_NOTE, -1).sum(axis=1)
    *halves, whole = (np.sqrt(part[2 * bins :]).sum(axis=0) for part in (mid, side, power))
    width = np.minimum(*halves) / (whole + 1e-9)
    inside = slice(_MARGIN // hop, -_MARGIN // hop - 1)
    return notes[:, inside], partials[:, inside], width[inside]


def _flatness(audio: Array) -> Array:
    """The ratio of geometric to arithmetic mean in each strip of the spectrum, weighted by its amplitude."""
    strips = _power_spectrum(audio, _LONG, SLOW_RATE)[:, _NOISE_BINS].reshape(-1, 24, 40) + 1e-20
    amplitudes = np.sqrt(strips.mean(axis=2))
    return (np.exp(np.log(strips).mean(axis=2)) / amplitudes).sum(axis=1) / amplitudes.sum(axis=1)


def _slope(audio: Array) -> Array:
    slope = np.diff(audio[:, _MARGIN - 1 : -_MARGIN])
    return np.square(slope).reshape(2, -1, SAMPLE_RATE // FINE_RATE).mean(axis=(0, 2))


def _power_spectrum(audio: Array, size: int, rate: int) -> Array:
    """Shaped (frame, bin). The channels' powers are averaged, so that opposite phases do not cancel."""
    first, count = _MARGIN - size // 2, audio.shape[1] - 2 * _MARGIN
    frames = sliding_window_view(audio, size, axis=1)[:, first : first + count : SAMPLE_RATE // rate]
    window = np.hanning(size + 1)[:-1]
    window /= np.sqrt(size * np.square(window).sum())
    spectrum = fft.rfft(frames * window.astype(np.float32))
    return (np.square(spectrum.real) + np.square(spectrum.imag)).sum(axis=0)
