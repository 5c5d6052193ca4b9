"""The song of the pipeline's tests."""

import wave

import numpy as np

RATE = 22_050


def write_song(path, seconds=12.0, seed=0, gain=1.0):
    """A kick at 120 bpm under a tone, with noise coming in half-way."""
    t = np.arange(round(seconds * RATE)) / RATE
    kick = np.sin(2 * np.pi * 60 * t) * np.exp(-18 * (t % 0.5))
    noise = np.random.default_rng(seed).uniform(-1, 1, len(t)) * np.exp(-30 * (t % 0.25)) * (t > seconds / 2)
    sound = gain * (0.5 * kick + 0.1 * np.sin(2 * np.pi * (220 + 55 * seed) * t) + 0.3 * noise)
    path.parent.mkdir(parents=True, exist_ok=True)
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes((32767 * sound).astype("<i2").tobytes())
    return path
