"""Places beats on the onsets, given the tempo."""

import numpy as np
from scipy import ndimage

from songstage.engine.audio.curve_tools import Array, best_path, smooth, values_at
from songstage.engine.audio.onsets import Onsets, emphasised
from songstage.engine.audio.signals import HIGH, LOW, MID, RATE
from songstage.engine.audio.spectra import SLOW_RATE
from songstage.engine.audio.tempo import Tempo

_LOOSE, _STRICT = 30, 1000  # cost of straying from the period, times the square of the share strayed
_SLIDE = 100.0  # the cost of moving to another subdivision mid-song
_SUBDIVISIONS = np.array([0, 1 / 4, 1 / 3, 1 / 2, 2 / 3, 3 / 4])
_SLIP = 8.0  # the most that one beat of the wrong length costs, in beats of good evidence


def beat_evidence(onsets: Onsets) -> Array:
    """How likely a beat is at each frame. The treble counts least, since hats play between beats too."""
    heard = (emphasised(onsets.flux) + emphasised(onsets.punch)) / 2
    return smooth(0.35 * heard[LOW] + 0.5 * heard[MID] + 0.15 * heard[HIGH], 2).clip(0) ** 0.75


def track_beats(evidence: Array, tempo: Tempo) -> Array:
    """Beat times by dynamic programming, (Ellis, 2007), but with a period that changes.

    The clearer the pulse, the more a beat pays for straying from the period, so a drum machine is held
    through its syncopations while a pianist is followed.
    """
    frames = np.arange(len(evidence))
    period = values_at(tempo.period, frames / RATE, 1)
    clarity = values_at(smooth(tempo.clarity, 30), frames / RATE, 1)
    stiffness = np.exp(np.interp(clarity, (0.1, 0.35), np.log([_LOOSE, _STRICT])))
    total, came_from = np.zeros(len(frames)), np.full(len(frames), -1)
    start = 0
    while start < len(frames):
        gaps = np.arange(int(period[start] * 0.6), int(period[start] * 1.6))
        now = frames[start : start + gaps[0]]  # none of these can follow another, so they are solved together
        earlier = now[:, None] - gaps
        stray = (np.abs(gaps - period[now, None]) - 0.5).clip(0) / np.sqrt(period[now, None] * gaps)
        cost = np.minimum(stiffness[now, None] * stray**2, _SLIP * (1 + stray))
        options = np.where(earlier >= 0, total[earlier.clip(0)], 0) - cost
        total[now] = options.max(axis=1) + evidence[now]
        came_from[now] = now - gaps[options.argmax(axis=1)]
        start += gaps[0]
    last = max(0, len(frames) - round(period[-1]))
    beats = [last + int(total[last:].argmax())]
    while came_from[beats[-1]] >= 0:
        beats.append(came_from[beats[-1]])
    return np.array(beats[::-1]) / RATE


def onto_the_beat(beats: Array, onsets: Onsets, snare: Array) -> Array:
    """Slides `beats` to the subdivision on which the bass and the snare strike and long notes start.

    The sharpest onsets keep the best time, but they are often hats, snares or chords between the beats.
    """
    if len(beats) < 2:
        return beats
    beats = np.insert(beats, 0, 2 * beats[0] - beats[1])  # sliding later must not lose the first
    period = np.append(np.diff(beats), beats[-1] - beats[-2])
    options = beats + _SUBDIVISIONS[:, None] * period

    def log_mean(cue: Array, rate: int = RATE, later: float = 0) -> Array:
        met = values_at(ndimage.maximum_filter1d(cue, rate // 20), options + later * period, rate)
        return np.log(smooth(met, 32) + 0.1 * met.mean() + 0.01)

    bass = log_mean(emphasised(onsets.flux[LOW])) + log_mean(emphasised(onsets.punch[LOW]))
    notes = log_mean(emphasised(onsets.flux[MID])) + log_mean(onsets.held, SLOW_RATE)
    # Swing is long then short, so a note with another just a triplet after it is the pickup.
    triplet, *others = (log_mean(onsets.novelty, later=later) for later in (1 / 3, 1 / 4, 1 / 2, 2 / 3))
    rewards = bass + notes / 2 - 2 * (triplet - np.max(others, axis=0)).clip(0)
    # A snare marks beats or, in fast styles, the eighths between them, but seldom sixteenths.
    rewards += np.logaddexp(log_mean(snare + 0.03), log_mean(snare + 0.03, later=1 / 2) - 0.3)
    rewards[0] += 0.15  # without a reason, stay
    chosen = best_path(rewards.T, _SLIDE * (1 - np.eye(len(options))))
    return options[chosen, np.arange(len(beats))]
