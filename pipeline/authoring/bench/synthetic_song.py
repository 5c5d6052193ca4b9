"""A score and signals made without audio, with every kind of event that a scene can react to."""

from functools import cache

import numpy as np

from songstage.engine.audio.score import Event, Score, Section, Summary
from songstage.engine.audio.signals import FULL_SCALE, RATE, Signals
from songstage.engine.rng import Rng

BPM, METRE, BARS_A_SECTION = 120, 4, 8
FORM = (("A", 0.1), ("B", 0.5), ("C", 0.9), ("B", 0.5), ("D", 0.2), ("C", 1.0), ("A", 0.1))
SECTION_SECONDS = BARS_A_SECTION * METRE * 60 / BPM
DURATION = SECTION_SECONDS * len(FORM)


def synthetic_score(seed: int) -> Score:
    """Returns a score with a build, a drop and a break. The seed changes only its summary traits."""
    rng, length = Rng(seed).fork("made-up song"), SECTION_SECONDS
    traits = {trait: rng.uniform(trait, 0.1, 0.9) for trait in Summary.model_fields}
    beats = tuple(np.arange(0, DURATION, 60 / BPM))
    return Score(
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
        ),
        summary=Summary(**traits | {"tempo": BPM}),
    )


@cache
def synthetic_signals() -> Signals:
    """Returns signals of a kick on each beat, a snare on every other and hats between, scaled by energy."""
    t = np.arange(round(DURATION * RATE) + 1) / RATE
    beat = t * BPM / 60
    edges = np.arange(len(FORM)).repeat(2) * SECTION_SECONDS + np.tile([1, SECTION_SECONDS - 1], len(FORM))
    energy = np.interp(t, edges, np.repeat([energy for _, energy in FORM], 2))[:, None]
    since = np.column_stack([beat % 1, (beat + 1) % 2, (beat + 0.5) % 1])  # (sample, band), in beats
    hit = (1 - 1.5 * since).clip(0) ** 2 * (0.4 + 0.6 * energy)
    presence = (0.2 + 0.65 * energy) * (0.9 + 0.1 * np.sin(t[:, None] * (0.31, 0.53, 0.79)))
    curves = {
        "level": presence * (0.85 + 0.3 * hit),
        "hit": hit,
        "presence": presence,
        "beat": beat,
        "bar": beat / METRE,
        "pulse": np.ones_like(t),
    }
    stored = {name: np.rint(FULL_SCALE * curve).astype(np.int64) for name, curve in curves.items()}
    return Signals(stored | {"travel": stored["level"].cumsum(axis=0)})
