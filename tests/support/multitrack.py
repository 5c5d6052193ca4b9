"""A synthetic band as separate tracks, with the times of what each plays. Tracks are mono, at `RATE`."""

from functools import cache
from typing import NamedTuple

import numpy as np
from support.synthetic_music import RATE, ROOTS, decaying, place, pluck

TUNE = (440, 494, 587, 523, 659, 392)


class Multitrack(NamedTuple):
    tracks: dict
    times: dict

    @property
    def mix(self):
        return sum(self.tracks.values())


@cache
def multitrack(seconds=12, seed=0, bpm=120, loops=False):
    """The voice sings in the middle third. With `loops`, each drum repeats one bar to the sample."""
    rng, beat = np.random.default_rng(seed), 60 / bpm
    eighths = np.arange(0.25, seconds - 0.5, beat / 2)
    steps = np.arange(len(eighths))
    kicks = np.isin(steps % 8, (0, 3, 4)) if loops else (steps % 4 != 2) & (rng.random(len(steps)) < 0.55)
    times = {"kick": eighths[kicks], "snare": eighths[2::4], "hat": eighths, "bass": eighths[::2]}
    tracks = {name: np.zeros(seconds * RATE) for name in (*times, "keys", "voice")}

    def noise(decay, order=0):
        t, envelope = decaying(decay)
        return envelope * np.diff(rng.normal(size=len(t) + order), order)

    t, envelope = decaying(0.05)
    thump = envelope * np.sin(2 * np.pi * ((50 + 7 * seed) * t + 3 * (1 - np.exp(-t / 0.02))))
    place(tracks["kick"], times["kick"], 0.3 * thump)
    for name, gain, shape in ("snare", 0.08, (0.04,)), ("hat", 0.01, (0.015, 3)):
        sample = noise(*shape)
        for time in times[name]:
            place(tracks[name], [time], gain * (sample if loops else noise(*shape)))
    for index, time in enumerate(times["bass"]):
        root = ROOTS[index // 4 % 4] * (1 if loops else rng.uniform(0.995, 1.005))
        place(tracks["bass"], [time], 0.08 * pluck([root], 0.1))
        place(tracks["keys"], [time], 0.02 * pluck([4 * root, 5 * root, 6 * root], 0.2))
    t = np.arange(len(tracks["voice"])) / RATE
    hertz = np.take(TUNE, (t / beat).astype(int) + seed, mode="wrap") * (1 + 0.005 * np.sin(33 * t))
    sung = sum(np.sin(2 * np.pi * n * hertz.cumsum() / RATE) / n for n in range(1, 7))
    tracks["voice"] = 0.05 * sung * (np.abs(t - seconds / 2) < seconds / 6)
    return Multitrack(tracks, times)


def blocks(track):
    return [np.broadcast_to(track, (2, track.shape[-1])).astype(np.float32)]
