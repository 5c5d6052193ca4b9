"""A song that never repeats, so that a new master lines up with it in only one way."""

import wave
from functools import cache

import numpy as np

RATE = 12_000


@cache
def tune(seed=0, drums=True):
    """32 s at 120 bpm: a melody that never repeats, with drums that come in, or free notes with none."""
    rng, t = np.random.default_rng(seed), np.arange(32 * RATE) / RATE
    starts = np.arange(0, 32, 0.25) if drums else np.cumsum(rng.uniform(0.5, 2.3, 40))
    note = np.searchsorted(starts, t, "right") - 1
    pitch, force = 220 * 2 ** (rng.integers(0, 36, len(starts)) / 12), rng.uniform(0.05, 1, len(starts)) ** 2
    since = np.abs(t - starts[note])
    envelope = np.exp(-8 * since) if drums else since * np.exp(2 - 4 * since)
    sound = 0.25 * force[note] * envelope * np.sin(2 * np.pi * pitch[note] * since)
    if drums:
        sound += 0.4 * np.sin(2 * np.pi * 55 * t) * np.exp(-18 * (t % 0.5)) * (t > 8)
        sound += 0.2 * rng.uniform(-1, 1, len(t)) * np.exp(-30 * (t % 0.25)) * (t > 16) * (t < 26)
    return sound[None]


def save(sound, path="song.wav"):
    with wave.open(path, "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes((32767 * sound[0].clip(-1, 1)).astype("<i2").tobytes())
