"""A score and signals made without audio, with every kind of event that a scene can react to."""

from functools import cache

import numpy as np

from songstage.engine.audio.score import Event, Score, Section, Summary
from songstage.engine.audio.signals import RATE, Signals
from songstage.engine.rng import Rng
from songstage.pipeline.authoring.bench.synthetic_band import Band, played_by, signals_of_score

BPM, METRE, BARS_A_SECTION = 120, 4, 8
FORM = (("A", 0.1), ("B", 0.5), ("C", 0.9), ("B", 0.5), ("D", 0.2), ("C", 1.0), ("A", 0.1))
SECTION_SECONDS = BARS_A_SECTION * METRE * 60 / BPM
DURATION = SECTION_SECONDS * len(FORM)
# Every part plays the downbeat of each fourth bar, where `check` looks at the picture.
BAND = Band(
    kick="x.....x.x.......",
    snare=3 * "....x.......x..." + "x...x.......x...",
    hat="x.x.x.x.x.x.x.x.",
    tom=48 * "." + "x...............",
    crash=48 * "." + "x...............",
    bass="x.....x.x...x...",
    lead="x...x.x.x.....x.",
)
FILLS, STOPS = ((30, 32), (55, 56), (95, 96)), ((42.1, 44),)  # seconds


def synthetic_score(seed: int) -> Score:
    """Returns a score of a whole band, with every kind of event. The seed changes only its summary traits."""
    rng, length = Rng(seed).fork("made-up song"), SECTION_SECONDS
    traits = {trait: rng.uniform(trait, 0.1, 0.9) for trait in Summary.model_fields}
    beats = tuple(np.arange(0, DURATION, 60 / BPM))
    score = Score(
        duration=DURATION,
        bpm=BPM,
        metre=METRE,
        confidence=1,
        beats=beats,
        downbeats=beats[::METRE],
        sections=tuple(
            Section(start=number * length, end=(number + 1) * length, label=label, energy=energy)
            for number, (label, energy) in enumerate(FORM)
        ),
        events=(
            Event(kind="build", start=1.5 * length, end=2 * length),
            Event(kind="drop", start=2 * length, end=2 * length),
            Event(kind="break", start=4 * length, end=5 * length),
            *(Event(kind="fill", start=start, end=end) for start, end in FILLS),
            *(Event(kind="stop", start=start, end=end) for start, end in STOPS),
            *(Event(kind="entry", start=end, end=end) for _, end in STOPS),
        ),
        summary=Summary(**traits | {"tempo": BPM}),
    )
    return played_by(BAND, score)


@cache
def synthetic_signals() -> Signals:
    """Returns the signals of `synthetic_score`, whose levels follow its sections' energy."""
    t = np.arange(round(DURATION * RATE) + 1) / RATE
    edges = np.arange(len(FORM)).repeat(2) * SECTION_SECONDS + np.tile([1, SECTION_SECONDS - 1], len(FORM))
    energy = np.interp(t, edges, np.repeat([energy for _, energy in FORM], 2))[:, None]
    beat = t * BPM / 60
    since = np.column_stack([beat % 1, (beat + 1) % 2, (beat + 0.5) % 1])  # (sample, band), in beats
    hit = (1 - 1.5 * since).clip(0) ** 2 * (0.4 + 0.6 * energy)
    presence = (0.2 + 0.65 * energy) * (0.9 + 0.1 * np.sin(t[:, None] * (0.31, 0.53, 0.79)))
    return signals_of_score(synthetic_score(0), presence * (0.85 + 0.3 * hit), hit, presence)
