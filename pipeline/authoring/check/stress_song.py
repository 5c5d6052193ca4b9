"""The synthetic song of the flash check: the fastest and choppiest signals that analysis can report."""

from functools import cache

import numpy as np

from songstage.engine.audio.score import Score
from songstage.engine.audio.signals import FULL_SCALE, RATE, Signals
from songstage.pipeline.authoring.bench import synthetic_song

STRESS_BPM = 200
HITS_A_SECOND = 3  # the most that analysis reports
SWELLS_A_SECOND = 4  # of the level, which is smoothed over an eighth of a second


def stress_score() -> Score:
    beats = tuple(np.arange(0, synthetic_song.DURATION, 60 / STRESS_BPM))
    faster = {"bpm": STRESS_BPM, "beats": beats, "downbeats": beats[:: synthetic_song.METRE]}
    return synthetic_song.synthetic_score(0).model_copy(update=faster)


@cache
def stress_signals() -> Signals:
    curves = synthetic_song.synthetic_signals().curves
    t = np.arange(len(curves["beat"]))[:, None] / RATE + np.zeros(3)
    level = np.rint(FULL_SCALE * (0.7 + 0.3 * np.cos(2 * np.pi * SWELLS_A_SECOND * t))).astype(np.int64)
    hit = np.rint(FULL_SCALE * (1 - HITS_A_SECOND * t % 1) ** 3).astype(np.int64)
    counts = {name: curves[name] * STRESS_BPM // synthetic_song.BPM for name in ("beat", "bar")}
    return Signals(curves | counts | {"level": level, "hit": hit, "travel": level.cumsum(axis=0)})
