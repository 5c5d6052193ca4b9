"""Hearing a song, from its file to its score and signals."""

from pathlib import Path

import numpy as np

from songstage.engine.audio.corrections import Corrections
from songstage.engine.audio.curves import draw_signals
from songstage.engine.audio.decode import stereo_blocks
from songstage.engine.audio.dynamics import find_swells, measure_dynamics
from songstage.engine.audio.events import find_events
from songstage.engine.audio.grid import find_grid
from songstage.engine.audio.onsets import find_onsets
from songstage.engine.audio.score import Score
from songstage.engine.audio.sections import Sound, describe_sections, find_boundaries, given_boundaries
from songstage.engine.audio.signals import Signals
from songstage.engine.audio.spectra import SAMPLE_RATE, Spectra, measure_spectra
from songstage.engine.audio.summary import summarise

_UNCORRECTED = Corrections()


def analyze(path: Path, corrections: Corrections = _UNCORRECTED) -> tuple[Score, Signals]:
    return hear(measure_spectra(stereo_blocks(path, SAMPLE_RATE)), corrections)


def hear(spectra: Spectra, corrections: Corrections = _UNCORRECTED) -> tuple[Score, Signals]:
    onsets = find_onsets(spectra)
    dynamics = measure_dynamics(spectra)
    grid = find_grid(spectra, onsets, dynamics, corrections)
    swells = np.zeros(0) if grid.bpm else find_swells(dynamics)
    sound = Sound(spectra, onsets, dynamics)
    if corrections.section_times:
        boundaries = given_boundaries(corrections.section_times, grid, spectra.duration)
    else:
        boundaries = find_boundaries(sound, grid, swells)
    sections = describe_sections(sound, boundaries)
    score = Score(
        duration=spectra.duration,
        bpm=grid.bpm,
        metre=grid.metre,
        confidence=grid.confidence,
        beats=tuple(grid.beats),
        downbeats=tuple(grid.downbeats),
        sections=sections,
        events=find_events(dynamics, grid, sections, swells),
        summary=summarise(spectra, onsets, dynamics, grid.bpm),
    )
    return score, draw_signals(score, spectra, onsets, dynamics, grid)
