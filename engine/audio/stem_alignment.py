"""Finds where each stem lies in its song, or says why it does not belong there.

A stem's waveform is part of the mix's, so the two are cross-correlated. Both are whitened first, as in Knapp
and Carter's phase transform (1976), which undoes an equaliser or a limiter and lets a quiet part count. Only
three narrow bands are kept, as complex signals, so that an hour fits in memory.
"""

from collections.abc import Container, Iterable, Iterator, Mapping
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy import fft, ndimage, signal

from songstage.engine.audio.curve_tools import Array, runs, smooth
from songstage.engine.audio.spectra import SAMPLE_RATE, SILENCE
from songstage.engine.errors import UserError

_WINDOW, _HOP = 2048, 1024  # samples
_BINS = np.add.outer((0, 128, 640), np.arange(96))  # 1.1 kHz upwards from 0, 1.5 and 7.5 kHz
_SIZE = 128  # of a band's inverse transform. It has room over its bins, so a peak's energy ignores its phase.
_RATE = SAMPLE_RATE * _SIZE // _WINDOW  # samples a second of a band
_STEP = _SIZE // 2  # of those in a hop
_PEAK = 7  # and in a correlation's peak

_FAINTEST = 10**-4.5  # power against the song's, under which a stem is silent
_FOUND, _CONFIRMED = 6.0, 3.0  # a peak against its surroundings: at any offset, and at an expected one
_DRONE = 100.0  # a broad peak against chance
_AS_GOOD = 0.6  # of the best peak's energy. A loop fits almost as well a bar later.
_TIE = 0.995
_SAME_LENGTH = 0.06  # seconds, which allows for an encoder's padding
_PASSAGE = 3 * _RATE
_SHORTEST_EDIT = 2  # passages
_SAME_ONSETS = 0.4  # a correlation


class _Sketch(NamedTuple):
    bands: Array  # whitened and complex, (band, sample) at _RATE
    rises: Array  # the rise in amplitude at each hop, (band, hop)
    seconds: float
    loudest: float  # power


class _Match(NamedTuple):
    """The best peaks of one correlation."""

    lags: Array  # samples at _RATE by which the stem starts after the song
    energies: Array  # against the best
    contrast: float  # of the best against its surroundings


def find_offsets(
    mix: Iterable[Array], stems: Mapping[str, Iterable[Array]], single_drums: Container[str] = ()
) -> dict[str, float | None]:
    """For each named stem, the second of the song at which it starts, or None if it is silent.

    All are blocks shaped (2, samples) at `SAMPLE_RATE`. A stem may be iterated twice, and only one is in
    memory at a time. Raises a `UserError` that names the first stem that does not fit.
    `single_drums` may have been replaced by samples in the mix, and then share only their onsets with it.
    """
    song = _sketch(mix)
    lengths: dict[str, float] = {}
    matches: dict[str, _Match] = {}
    fitted: dict[str, int] = {}
    for name, blocks in stems.items():
        stem = _sketch(blocks)
        if stem.loudest > max(_FAINTEST * song.loudest, SILENCE):
            match = matches[name] = _match(song.bands, stem.bands)
            lengths[name] = stem.seconds
            if match.contrast > _FOUND and not _fault(song, stem, lag := _shared_lag([match])):
                fitted[name] = lag

    offsets: dict[str, float | None] = dict.fromkeys(stems)
    for name, match in matches.items():
        # Files of one length were exported together, so they settle each other's doubts.
        peers = [it for it in fitted if abs(lengths[it] - lengths[name]) < _SAME_LENGTH]
        is_whole = abs(lengths[name] - song.seconds) < _SAME_LENGTH
        is_alone = peers in ([], [name]) and not is_whole
        voters = [matches[it] for it in ([it for it in fitted if it != name] if is_alone else peers)]
        expected = [_shared_lag(voters, is_whole)] if voters else []
        expected += [0] if is_alone or is_whole else []
        if match.contrast > _FOUND:
            expected = [lag for lag in expected if _energy_at(match, lag) >= _AS_GOOD]
        if name in fitted and (not expected or abs(fitted[name] - expected[0]) <= _PEAK):
            lag = expected[0] if expected and not is_alone else fitted[name]
        elif match.contrast > _FOUND:
            lag = _repeating_lag(name, song, _sketch(stems[name]), match, expected, is_alone)
        else:
            lag = _faint_lag(name, song, _sketch(stems[name]), expected, name in single_drums)
        offsets[name] = round(lag / _RATE, 4)
    return offsets


def _repeating_lag(
    name: str, song: _Sketch, stem: _Sketch, match: _Match, expected: list[int], is_alone: bool
) -> int:
    """For a stem with several peaks, such as a loop. One that was exported alone must match at its start."""
    best = _shared_lag([match])
    opening = _opening(song.bands, stem.bands, best) if is_alone else 0
    for lag in expected:
        if _opening(song.bands, stem.bands, lag) >= opening / 4 and not _fault(song, stem, lag):
            return lag
    if fault := _fault(song, stem, best):
        raise UserError(f"{name} {fault}")
    return best


def _opening(song: Array, stem: Array, lag: int) -> float:
    """The energy of the correlation at `lag` of the stem's first second of sound."""
    power = np.square(np.abs(stem)).sum(axis=0)
    first = int((power > 0.1 * np.percentile(power, 99.9)).argmax())
    part = stem[:, first : first + _RATE]
    around = _moved(song, lag + first - _PEAK, part.shape[1] + 2 * _PEAK)
    return float(_correlation(around, part)[part.shape[1] :][: 2 * _PEAK + 1].sum())


def _faint_lag(name: str, song: _Sketch, stem: _Sketch, expected: list[int], is_drum: bool) -> int:
    """For a stem without a clear peak. Far less evidence confirms a lag than finds one."""
    for lag in expected:
        if _is_heard_at(song.bands, stem.bands, lag) or (is_drum and _strikes_at(song, stem, lag)):
            return lag
    raise UserError(
        f"{name} is not heard in the song at any offset: it is from another song, take or tempo, "
        "or is muted in the mix"
    )


def _sketch(blocks: Iterable[Array]) -> _Sketch:
    window = np.sin(np.pi * (np.arange(_WINDOW, dtype=np.float32) + 0.5) / _WINDOW)
    parts, powers, samples = [], [], -_WINDOW
    pending = np.zeros(_HOP, np.float32)
    for block in chain(blocks, [np.zeros((2, _WINDOW), np.float32)]):
        samples += block.shape[1]
        pending = np.concatenate([pending, (block[0] + block[1]) / 2])
        if len(pending) >= _WINDOW:
            frames = sliding_window_view(pending, _WINDOW)[::_HOP] * window
            parts.append(fft.rfft(frames)[:, _BINS])
            powers.append(2 * frames.var(axis=1))
            pending = pending[len(frames) * _HOP :]
    spectrum = np.concatenate(parts).transpose(1, 0, 2)
    parts.clear()
    spectrum[0, :, :2] = 0  # a constant offset

    bands = np.zeros((len(_BINS), spectrum.shape[1] + 1, _STEP), np.complex64)
    rises = np.zeros(spectrum.shape[:2])
    loud = [np.percentile(np.square(np.abs(bins)).mean(axis=1), 99.5) for bins in spectrum]
    for band, bins in enumerate(spectrum):
        power = np.square(np.abs(bins))
        rises[band] = np.diff(np.sqrt(power), axis=0, prepend=0).clip(0).sum(axis=1)
        # The floor keeps a stem's rests, and the bands that it does not reach, from being raised to noise.
        floor = np.float32(1e-3 * loud[band] + 1e-5 * max(loud) + 1e-6 * power.max() + 1e-12)
        whitened = bins / np.sqrt(ndimage.uniform_filter1d(power, 3, axis=1).clip(0) + floor)
        waves = fft.ifft(whitened, _SIZE, norm="ortho") * window[:: _WINDOW // _SIZE]
        bands[band, :-1] += waves[:, :_STEP]
        bands[band, 1:] += waves[:, _STEP:]
    loudest = smooth(np.concatenate(powers), 6).max()
    return _Sketch(bands[:, 1:].reshape(len(_BINS), -1), rises, samples / SAMPLE_RATE, float(loudest))


def _correlation(song: Array, stem: Array) -> Array:
    """Its energy, summed over the bands. Index n is the lag n - the stem's length."""
    size = fft.next_fast_len(song.shape[1] + stem.shape[1])
    energy = np.zeros(size, np.float32)
    for whole, part in zip(song, stem, strict=True):
        energy += np.square(np.abs(fft.ifft(fft.fft(whole, size) * fft.fft(part, size).conj())))
    return np.roll(energy, stem.shape[1])


def _match(song: Array, stem: Array) -> _Match:
    exact = _correlation(song, stem)
    energy = smooth(exact, _PEAK) + 1e-12
    tops = (energy == ndimage.maximum_filter1d(energy, _RATE // 20)) & (energy > energy.max() / 4)
    tops = np.flatnonzero(tops)
    tops = tops[np.argsort(-energy[tops], kind="stable")[:256]]
    around = tops[:, None] + np.arange(-_PEAK, _PEAK + 1)
    lags = tops - _PEAK + exact.take(around, mode="clip").argmax(axis=1) - stem.shape[1]
    return _Match(lags, energy[tops] / energy[tops[0]], _contrast(song, stem, energy, tops[0]))


def _contrast(song: Array, stem: Array, energy: Array, index: int) -> float:
    """A peak against what held notes give nearby, and against what strokes that only coincide give."""
    around = energy[max(index - _RATE // 2, 0) : index + _RATE // 2]
    chance = _chance(_moved(song, index - stem.shape[1], stem.shape[1]), stem)
    return float(energy[index] / max(np.percentile(around, 75), energy.mean(), chance))


def _chance(song: Array, stem: Array) -> float:
    """The mean energy of the correlation of two noises with these envelopes."""
    return float(np.square(np.abs(song * stem)).sum()) * _SIZE / _BINS.shape[1]


def _energy_at(match: _Match, lag: int) -> float:
    return float(match.energies[np.abs(match.lags - lag) <= 2 * _PEAK].max(initial=0))


def _shared_lag(matches: list[_Match], is_whole: bool = False) -> int:
    """The lag that suits `matches` best. A tie goes to the least, as do files as long as the song."""
    lags = np.concatenate([it.lags[:16] for it in sorted(matches, key=lambda it: -it.contrast)])
    votes = np.array([sum(_energy_at(it, lag) for it in matches) for lag in (*lags, 0)])
    if is_whole and votes[-1] >= _AS_GOOD * votes.max():
        return int(next((lag for lag in lags if abs(lag) <= 2 * _PEAK), 0))
    best = lags[votes[:-1] >= _TIE * votes.max()]
    return int(best[(np.abs(best) <= np.abs(best).min() + 2 * _PEAK).argmax()])


def _is_heard_at(song: Array, stem: Array, lag: int) -> bool:
    """A drone has no sharp peak, so a broad one counts too if it is the highest and far above chance."""
    energy, index = smooth(_correlation(song, stem), _PEAK) + 1e-12, lag + stem.shape[1]
    if not 0 <= index < len(energy):
        return False
    is_highest = energy[index] > max(
        0.95 * energy.max(), _DRONE * _chance(_moved(song, lag, index - lag), stem)
    )
    return bool(is_highest or _contrast(song, stem, energy, index) > _CONFIRMED)


def _strikes_at(song: _Sketch, stem: _Sketch, lag: int) -> bool:
    """Whether the song's onsets match the stem's well at `lag`, and no better at any other."""
    whole, part = (it.rises - smooth(it.rises, 12) for it in (song, stem))
    whole /= whole.std(axis=1, keepdims=True) + 1e-9
    weighted = part * part.std(axis=1, keepdims=True) / (np.square(part).sum() + 1e-12)
    fits = signal.fftconvolve(whole, weighted[:, ::-1], axes=1).sum(axis=0)
    here = fits.take(round(lag / _STEP) + part.shape[1] - 1 + np.arange(-1, 2), mode="clip").max()
    return bool(here > max(_SAME_ONSETS, _TIE * fits.max()))


def _fault(song: _Sketch, stem: _Sketch, lag: int) -> str | None:
    """Why the stem does not follow the song all through at `lag`.

    A passage that is nowhere in the song may only have been muted or buried in the mix, so some are allowed.
    """
    playing, lost = _lost_passages(song.bands, stem.bands, lag)
    sounding = np.flatnonzero(playing)
    gap = max((sounding[first:last] for first, last in runs(lost[sounding])), key=len, default=sounding[:0])
    if len(gap) >= _SHORTEST_EDIT and not _is_heard_at(song.bands, rest := _only(stem.bands, gap), lag):
        match = _match(song.bands, rest)
        there, missed = _lost_passages(song.bands, rest, int(match.lags[0]))
        if match.contrast > _FOUND and (there & ~missed).sum() > len(gap) / 2:
            near = max((gap[-1] + 1 if gap[0] == sounding[0] else gap[0]) * _PASSAGE + lag, 0)
            return f"is from another edit: a passage near {near / _RATE:.0f} s was cut, added or moved"
    is_mostly_lost = lost.sum() > playing.sum() / 2
    if is_mostly_lost and not _is_heard_at(song.bands, _only(stem.bands, np.flatnonzero(lost)), lag):
        return "fits only a little of the song: it is at another tempo, or from another take or song"
    return None


def _only(stem: Array, passages: Array) -> Array:
    return stem * np.isin(np.arange(stem.shape[1]) // _PASSAGE, passages)


def _lost_passages(song: Array, stem: Array, lag: int) -> tuple[Array, Array]:
    """For each of the stem's passages: whether it sounds within the song, and is yet not heard there."""
    count = -(-stem.shape[1] // _PASSAGE)
    reach = _RATE // 10
    fits, sounds = np.zeros((count, 2 * reach)), np.zeros(count)
    for index in range(count):
        part = stem[:, index * _PASSAGE :][:, :_PASSAGE]
        around = _moved(song, lag + index * _PASSAGE - reach, part.shape[1] + 2 * reach)
        sounds[index] = _chance(around[:, reach:-reach], part)
        if sounds[index]:
            fits[index] = _correlation(around, part)[part.shape[1] :][: 2 * reach] / sounds[index]
    playing = sounds > 0.15 * np.percentile(sounds, 95) + 1e-3 * sounds.max()
    fits = smooth(fits, _PEAK)
    here, chance = fits[:, reach], np.median(fits, axis=1).clip(1)
    return playing, playing & (here < _CONFIRMED * chance) & (here < 0.1 * here[playing].max(initial=0))


def _moved(curves: Array, first: int, length: int) -> Array:
    """`length` samples from `first` on, with zeros beyond the ends."""
    inside = curves[:, max(first, 0) : max(first + length, 0)]
    before = min(max(-first, 0), length)
    return np.pad(inside, ((0, 0), (before, length - before - inside.shape[1])))


def placed(blocks: Iterable[Array], offset: float, samples: int) -> Iterator[Array]:
    """A stem that starts at second `offset` of the song, as exactly `samples` in blocks of one second."""
    start = round(offset * SAMPLE_RATE)
    silence = np.zeros((2, SAMPLE_RATE), np.float32)
    lead = (silence[:, : start - at] for at in range(0, start, SAMPLE_RATE))
    source, pending, skip = chain(lead, blocks), silence[:, :0], max(-start, 0)
    for at in range(0, samples, SAMPLE_RATE):
        while pending.shape[1] < SAMPLE_RATE:
            block = next(source, silence)
            pending, skip = np.hstack([pending, block[:, skip:]]), max(skip - block.shape[1], 0)
        yield pending[:, : min(SAMPLE_RATE, samples - at)]
        pending = pending[:, SAMPLE_RATE:]
