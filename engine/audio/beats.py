"""Placing beats on the onsets, given the tempo."""

import numpy as np
from scipy import ndimage

from songstage.engine.audio.onsets import Onsets, attacks_around, emphasised
from songstage.engine.audio.signals import HIGH, LOW, MID, RATE
from songstage.engine.audio.spectra import Array, smooth
from songstage.engine.audio.tempo import Tempo


def accents(onsets: Onsets) -> Array:
    """Evidence that a frame is on the beat."""
    punch = onsets.punch
    return smooth((onsets.novelty + emphasised(punch[LOW] / 2 + punch[MID] + punch[HIGH])) / 2, 2)


def track_beats(accent: Array, tempo: Tempo) -> Array:
    frames = np.arange(len(accent))
    seconds = np.arange(len(tempo.period)) * RATE
    period = np.interp(frames, seconds, tempo.period)
    steadiness = np.interp(smooth(tempo.clarity, 30), (0.1, 0.35), (np.log(60), np.log(1500)))
    stiffness = np.exp(np.interp(frames, seconds, steadiness))
    reward = np.sqrt(accent.clip(0))
    total = np.zeros(len(accent))
    before = np.full(len(accent), -1)
    start = 0
    while start < len(accent):
        gaps = np.arange(int(period[start] * 0.6), int(period[start] * 1.6))
        now = frames[start : start + gaps[0]]
        earlier = now[:, None] - gaps
        stray = (np.abs(gaps - period[now, None]) - 0.5).clip(0) / np.sqrt(period[now, None] * gaps)
        cost = np.minimum(stiffness[now, None] * stray**2, 6 + 6 * stray)
        options = np.where(earlier >= 0, total[earlier.clip(0)], 0) - cost
        best = options.argmax(axis=1)
        rows = np.arange(len(now))
        total[now] = options[rows, best] + reward[now]
        before[now] = earlier[rows, best]
        start += gaps[0]
    last = max(0, len(accent) - round(period[-1]))
    beats = [last + int(total[last:].argmax())]
    while before[beats[-1]] >= 0:
        beats.append(before[beats[-1]])
    return np.array(beats[::-1]) / RATE
