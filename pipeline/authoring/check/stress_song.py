"""The synthetic song of the flash check: the fastest and choppiest signals that analysis can report."""

from functools import cache

import numpy as np

from songstage.engine.audio.score import Score
from songstage.engine.audio.signals import FULL_SCALE, RATE, Signals
from songstage.pipeline.authoring.bench import synthetic_song
from songstage.pipeline.authoring.bench.synthetic_band import Band, played_by, signals_of_score

STRESS_BPM = 200
HITS_A_SECOND = 3  # the most that analysis reports
SWELLS_A_SECOND = 4  # of the level, which is smoothed over an eighth of a second
# A blast beat over double kicks. They come in bursts, since an even stream of them blurs into one level.
STRESS_BAND = Band(
    kick="x.xx",
    snare=".x",
    hat="x",
    tom="x.",
    crash="x...",
    bass="x.",
    chord="x...",
    lead="x.",
)


def stress_score() -> Score:
    beats = tuple(np.arange(0, synthetic_song.DURATION, 60 / STRESS_BPM))
    faster = {"bpm": STRESS_BPM, "beats": beats, "downbeats": beats[:: synthetic_song.METRE]}
    score = synthetic_song.synthetic_score(0)
    unbroken = tuple(event for event in score.events if event.kind not in ("fill", "stop", "entry"))
    return played_by(STRESS_BAND, score.model_copy(update=faster | {"events": unbroken}))


@cache
def stress_signals() -> Signals:
    presence = synthetic_song.synthetic_signals().curves["presence"] / FULL_SCALE
    t = np.arange(len(presence))[:, None] / RATE + np.zeros(3)
    level = 0.7 + 0.3 * np.cos(2 * np.pi * SWELLS_A_SECOND * t)
    return signals_of_score(stress_score(), level, (1 - HITS_A_SECOND * t % 1) ** 3, presence)
