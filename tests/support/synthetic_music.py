"""Drum machines and metronomes that play any list of beat times, and a way to hear them without a file."""

import numpy as np

from songstage.engine.audio.analysis import hear
from songstage.engine.audio.corrections import Corrections
from songstage.engine.audio.spectra import SAMPLE_RATE, measure_spectra

RATE = SAMPLE_RATE

# Sixteen steps a bar. The synth's dotted rhythms are what draw trackers to 2/3 or 4/3 of the tempo.
STYLES = {
    "house": "x...x...x...x... ....x.......x... ..x...x...x...x. ..x...x...x...x. x..x..x..x..x...",
    "trance": "x...x...x...x... ....x.......x... xxxxxxxxxxxxxxxx .xxx.xxx.xxx.xxx x..x..x.x..x..x.",
    "breaks": "x.........x..... ....x.......x... x.x.x.xxx.x.x.xx x.....x...x..... x.....x.....x...",
    "dembow": "x...x...x...x... ...x..x....x..x. x.x.x.x.x.x.x.x. x..x..x.x..x..x. x.......x.......",
    "rock": "x.......x.x..... ....x.......x... x.x.x.x.x.x.x.x. x.x.x.x.x.x.x.x. x.......x.......",
}
ROOTS = (55.0, 43.65, 65.41, 49.0)


def heard(track, corrections=None):
    stereo = np.broadcast_to(track, (2, track.shape[-1])).astype(np.float32)
    return hear(measure_spectra([stereo]), corrections or Corrections())


def steady(bpm, seconds=30, start=0.5):
    return np.arange(start, seconds, 60 / bpm)


def following(tempo, seconds):
    """Beat times for `tempo`, a function from seconds to BPM."""
    beats = [0.5]
    while beats[-1] < seconds:
        beats.append(beats[-1] + 60 / tempo(beats[-1]))
    return np.array(beats)


def decaying(seconds):
    """The clock of a note, and its envelope."""
    t = np.arange(int(seconds * 6 * RATE)) / RATE
    return t, np.exp(-t / seconds)


def place(track, times, sound):
    for time in times:
        window = track[round(time * RATE) :][: len(sound)]
        window += sound[: len(window)]


def metronome(beats, pitch=1000):
    track = np.zeros(int((beats[-1] + 0.5) * RATE))
    t, envelope = decaying(0.01)
    place(track, beats, 0.5 * envelope * np.sin(2 * np.pi * pitch * t))
    return track


def band(beats, style="house", metre=4, bass_seconds=0.07):
    """Kick, snare, hat, bass and synth, with a new chord in each bar. The first beat is a downbeat."""
    noise = np.random.default_rng(0).normal(size=RATE)
    track = np.zeros(int((beats[-1] + 0.5) * RATE))
    steps = np.interp(np.arange(4 * len(beats) - 3) / 4, np.arange(len(beats)), beats)
    for bar, first in enumerate(range(0, len(steps), 4 * metre)):
        root = ROOTS[bar % 4]
        sounds = (
            _kick(),
            0.25 * _burst(noise, 0.04),
            0.06 * _burst(np.diff(noise, 2), 0.02),
            0.25 * pluck([root], bass_seconds),
            0.1 * pluck([4 * root, 6 * root, 8 * root], 0.12),
        )
        for pattern, sound in zip(STYLES[style].split(), sounds, strict=True):
            times = steps[first : first + 4 * metre]
            place(track, [time for time, mark in zip(times, pattern, strict=False) if mark == "x"], sound)
    return 0.9 * track / np.abs(track).max()


def _kick():
    t, envelope = decaying(0.08)
    return 0.8 * envelope * np.sin(2 * np.pi * (50 * t + 3 * (1 - np.exp(-t / 0.02))))


def _burst(noise, seconds):
    _, envelope = decaying(seconds)
    return noise[: len(envelope)] * envelope


def pluck(pitches, seconds):
    t, envelope = decaying(seconds)
    return envelope * sum(np.sin(2 * np.pi * pitch * n * t) / n for pitch in pitches for n in range(1, 9))
