"""Random band mixes of the isolated sounds, with the time of every drum stroke and of the singing."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy import fft
from sources import Accompaniment

from songstage.engine.audio.curve_tools import Array, smooth
from songstage.engine.audio.network import OUTPUTS
from songstage.engine.audio.signals import RATE
from songstage.engine.audio.spectra import SAMPLE_RATE

SECONDS = 5
SAMPLES, FRAMES = SECONDS * SAMPLE_RATE, SECONDS * RATE
UNKNOWN = -1
LEVELS = {"kick": 0, "snare": 0, "hat": -11, "ride": -12, "tom": -2, "crash": -5, "other": -8}  # dB

Stroke = tuple[float, str, float]  # time, kind, velocity
Rng = np.random.Generator


class Sources(NamedTuple):
    drums: dict[str, list[list[Array]]]
    accompaniments: list[Accompaniment]
    singing: list[Array]
    guitars: list[Array]
    instrumentals: list[Array]


def mix(sources: Sources, rng: Rng) -> tuple[Array, Array]:
    """The audio, and the targets shaped (output, frame): 0 to 1, or UNKNOWN."""
    targets = np.zeros((len(OUTPUTS), FRAMES), np.float32)
    backing, speed = _pick(sources.accompaniments, rng), np.exp(rng.uniform(-0.15, 0.25))
    start = rng.uniform(0, len(backing.parts[0]) / SAMPLE_RATE - SECONDS * speed)
    parts = []
    if rng.random() < 0.17:
        targets[:-1] = UNKNOWN
        pace = speed + (_vibrato(rng) if rng.random() < 0.2 else 0)
        parts.append(_treated(_played(_pick(sources.instrumentals, rng), start, pace), 3, rng))
    else:
        for index, part in enumerate(backing.parts):
            if rng.random() < (0.85, 0.6, 0.5, 0.45)[index]:
                part = _played(part, start, speed + (_vibrato(rng) if index and rng.random() < 0.2 else 0))
                if index and rng.random() < 0.3:
                    part = _amplified(part, rng)
                parts.append(_treated(part, rng.normal(-1, 3), rng))
        if rng.random() < 0.25:
            parts.append(_treated(_played(_pick(sources.guitars, rng), start, speed), rng.normal(0, 3), rng))
        if rng.random() < 0.84:
            own = len(backing.drums) > 20 and rng.random() < 0.3
            strokes = backing.drums if own else _groove(backing.beats, rng)
            strokes = [((time - start) / speed, kind, velocity) for time, kind, velocity in strokes]
            parts.append(_treated(_kit(strokes, sources, targets, rng), rng.normal(-1.5, 4.5), rng))
    if rng.random() < 0.5:
        parts.append(_treated(_singer(sources, targets[-1], rng), rng.normal(-2, 3), rng))
    audio = sum(parts) + rng.normal(0, 10 ** rng.uniform(-4.5, -2.3), SAMPLES).astype(np.float32)
    if rng.random() < 0.4:  # a loud master
        audio = np.tanh(audio / audio.std() * rng.uniform(0.15, 0.5))
    return 0.1 * audio / audio.std(), targets


def _pick(options: list, rng: Rng):
    return options[rng.integers(len(options))]


def _vibrato(rng: Rng) -> Array:
    """A waver in speed, so that a violin's vibrato is not taken for a singer's."""
    return rng.uniform(0.004, 0.025) * np.sin(np.arange(SAMPLES) * rng.uniform(30, 45) / SAMPLE_RATE)


def _played(audio: Array, start: float, speed: float | Array, samples: int = SAMPLES) -> Array:
    at = start * SAMPLE_RATE + np.cumsum(np.broadcast_to(speed, samples))
    whole = at.astype(np.int32)
    before, after = audio.take(whole, mode="clip"), audio.take(whole + 1, mode="clip")
    return before + (after - before) * (at - whole).astype(np.float32)


def _equalised(spectrum: Array, decibels: float, rng: Rng) -> Array:
    knots = np.geomspace(30, SAMPLE_RATE / 2, 9) / (SAMPLE_RATE / 2) * len(spectrum)
    gains = 10 ** ((rng.normal(0, decibels, 9) + rng.normal(0, decibels) * np.linspace(-1, 1, 9)) / 20)
    return spectrum * np.interp(np.arange(len(spectrum)), knots, gains).astype(np.float32)


def _amplified(audio: Array, rng: Rng) -> Array:
    """Through a distorting amplifier and its loudspeaker."""
    spectrum = fft.rfft(np.tanh(audio / (audio.std() + 1e-9) * rng.uniform(1, 12)))
    hertz = np.arange(1, len(spectrum) + 1, dtype=np.float32) / SECONDS
    return fft.irfft(spectrum / (1 + (hertz / rng.uniform(3500, 6000)) ** 4) / (1 + (90 / hertz) ** 2))


def _treated(audio: Array, level: float, rng: Rng) -> Array:
    """Equalised, perhaps in a room, and at `level` decibels."""
    size = SAMPLES + SAMPLE_RATE
    spectrum = _equalised(fft.rfft(audio, size), 3.5, rng)
    if rng.random() < 0.6:
        t = np.arange(SAMPLE_RATE, dtype=np.float32) / SAMPLE_RATE
        room = (
            rng.standard_normal(SAMPLE_RATE, np.float32) * np.exp(-t / rng.uniform(0.03, 0.25)) * (t > 0.008)
        )
        spectrum *= 1 + fft.rfft(room / np.sqrt(np.square(room).sum()), size) * 10 ** rng.uniform(-1.1, -0.2)
    audio = fft.irfft(spectrum)[:SAMPLES]
    return audio / max(audio.std(), 1e-4) * 10 ** (level / 20)


def _groove(beats: Array, rng: Rng) -> Iterator[Stroke]:
    """A bar of a random beat, repeated loosely, with ghost notes, fills and crashes."""
    if len(beats) < 2:
        return
    steps = np.interp(np.arange(4 * len(beats) - 3) / 4, np.arange(len(beats)), beats)
    if rng.random() < 0.2:  # swing
        steps[2::4] += np.diff(beats) / 6
    kicks = rng.random(16) < np.tile([0.9, 0.08, 0.2, 0.12, 0.3, 0.08, 0.3, 0.12], 2) * rng.uniform(0.6, 1.6)
    snares = rng.random(16) < np.tile([0.03, 0.03, 0.06, 0.06, 0.85, 0.03, 0.06, 0.08], 2)
    if rng.random() < 0.15:
        snares = np.arange(16) % 4 == 2
    if rng.random() < 0.15:
        kicks = np.arange(16) % rng.choice([1, 2, 4, 4, 4]) == 0
    backbeat, ghosts = rng.choice(["snare", "other"], p=[0.88, 0.12]), rng.choice([0, 0, 0.1, 0.3])
    cymbal, every = (
        rng.choice(["hat", "ride", "other", ""], p=[0.65, 0.15, 0.08, 0.12]),
        rng.choice([1, 2, 2, 4]),
    )
    fills, offbeat = rng.random(len(steps) // 4 + 1) < 0.09, 2 * (every == 4 and rng.random() < 0.4)
    for at, time in enumerate(steps):
        if fills[at // 4]:
            yield time, rng.choice(["snare", "tom"]), rng.uniform(0.5, 1)
            continue
        if kicks[at % 16] != (rng.random() < 0.03):
            yield time, "kick", rng.uniform(0.7, 1)
        if snares[at % 16]:
            yield time, backbeat, rng.uniform(0.75, 1)
        elif rng.random() < ghosts:
            yield time, "snare", rng.uniform(0.25, 0.55)
        if at % 4 == 0 and rng.random() < (0.7 if fills[at // 4 - 1] else 0.07):
            yield time, "crash", rng.uniform(0.7, 1)
        elif cymbal and at % every == offbeat:
            yield time, cymbal, rng.uniform(0.5, 1)


def _kit(strokes: list[Stroke], sources: Sources, targets: Array, rng: Rng) -> Array:
    """Plays the strokes on drums from any kits, and marks them in `targets`."""
    audio, loose = np.zeros(SAMPLES + 4 * SAMPLE_RATE, np.float32), rng.choice([0, 0.006, 0.012])
    for kind, level in LEVELS.items():
        played = [(time, velocity) for time, it, velocity in strokes if it == kind and -1 < time < SECONDS]
        if not played:
            continue
        drums = [_drum(kind, sources, rng) for _ in range(2 if kind in ("tom", "hat") else 1)]
        gain, hardest = 10 ** (rng.normal(level, 3.5) / 20), max(velocity for _, velocity in played)
        for time, velocity in played:
            time, velocity = max(-1, time + rng.normal(0, loose)), velocity / hardest
            layers = drums[-1 if rng.random() < 0.3 else 0]
            sample = layers[int(np.clip(velocity * len(layers) - rng.random(), 0, len(layers) - 1))]
            window = audio[round((time + 1) * SAMPLE_RATE) :][: len(sample)]
            window += (gain * velocity**1.7 * rng.uniform(0.85, 1.15)) * sample[: len(window)]
            if (output := "hat" if kind == "ride" else kind) in OUTPUTS:
                row = targets[OUTPUTS.index(output)]
                np.maximum(row, (1.5 - np.abs(np.arange(FRAMES) - time * RATE) / 1.5).clip(0, 1), out=row)
    return audio[SAMPLE_RATE:][:SAMPLES]


def _drum(kind: str, sources: Sources, rng: Rng) -> list[Array]:
    """One drum's layers, retuned, damped and equalised."""
    layers = _pick(sources.drums[kind], rng)
    if kind in ("kick", "snare", "hat") and rng.random() < 0.12:
        layers = [_synthetic(kind, rng)]
    layers = [layers[at] for at in sorted({0, len(layers) // 2, len(layers) - 1})]
    length = SAMPLE_RATE * (3 if kind in ("crash", "ride") else 1) // 2
    speed, seed = np.exp(rng.normal(0, 0.14)), rng.integers(1 << 30)
    damping = np.exp(-np.arange(length) / length * rng.choice([2, 2, 3, 6])).astype(np.float32)
    damping *= np.linspace(8, 0, length, dtype=np.float32).clip(0, 1)
    drive, result = rng.choice([0.1, 0.1, 1, 2.5]), []
    for layer in layers:
        sample = fft.rfft(np.tanh(drive * _played(layer, 0, speed, length)) * damping, 2 * length)
        sample = fft.irfft(_equalised(sample, 4, np.random.default_rng(seed)))[:length]
        result.append((sample / (sample[: SAMPLE_RATE // 15].std() + 1e-6)).astype(np.float32))
    return result


def _synthetic(kind: str, rng: Rng) -> Array:
    """A drum machine's swept sine, or burst of noise."""
    t = np.arange(SAMPLE_RATE // 2) / SAMPLE_RATE
    sweep, noise = rng.uniform(0.006, 0.035), rng.normal(size=len(t))
    if kind == "kick":
        phase = rng.uniform(38, 65) * t + rng.uniform(80, 500) * sweep * (1 - np.exp(-t / sweep))
        sound = np.sin(2 * np.pi * phase) * np.exp(-t / rng.uniform(0.04, 0.25))
    elif kind == "snare":
        body = rng.uniform(0, 3) * np.sin(2 * np.pi * rng.uniform(160, 260) * t) * np.exp(-t / 0.04)
        sound = body + noise * np.exp(-t / rng.uniform(0.03, 0.1))
    else:
        sound = np.diff(noise, 3, prepend=[0, 0, 0]) * np.exp(-t / rng.uniform(0.008, 0.05))
    return (sound / np.abs(sound).max()).astype(np.float32)


def _singer(sources: Sources, target: Array, rng: Rng) -> Array:
    """Phrases and rests, marked in `target`."""
    audio, at = np.zeros(SAMPLES, np.float32), int(rng.uniform(0, 2) ** 2 / 2 * SAMPLE_RATE)
    voice = _pick(sources.singing, rng)
    while at < SAMPLES:
        phrase = voice[rng.integers(len(voice) // 2) :][
            : min(SAMPLES - at, int(rng.uniform(1, 5) * SAMPLE_RATE))
        ]
        fade = np.minimum(np.arange(len(phrase)), np.arange(len(phrase))[::-1]).clip(0, 900) / 900
        audio[at : at + len(phrase)] = phrase * fade
        target[at * RATE // SAMPLE_RATE : (at + len(phrase)) * RATE // SAMPLE_RATE] = 1
        at += len(phrase) + int(rng.uniform(0.3, 2) * SAMPLE_RATE)
    if rng.random() < 0.3:  # double-tracked, or in harmony
        audio += 0.6 * np.roll(_played(audio, 0, rng.uniform(0.994, 1.006)), rng.integers(200, 700))
    loudness = np.sqrt(smooth(np.square(audio), SAMPLE_RATE / 10).clip(0))
    return audio / (loudness + 0.2 * loudness.max() + 1e-6) ** rng.uniform(0, 0.8)  # compressed
