"""Analyses a new master, whose beats, bars and sections are known from its kept film."""

from dataclasses import replace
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
from songstage.engine.audio.sections import Sound, describe_sections
from songstage.engine.audio.spectra import SAMPLE_RATE, measure_spectra
from songstage.engine.audio.summary import summarise
from songstage.engine.direction.outline import Pulse
from songstage.pipeline.base.zarr_io import to_zarr


def run(song: Path, pulse: Pulse, starts: tuple[float, ...], bpm: float | None) -> dict[str, bytes]:
    """`bpm` is the user's correction, which also affects the measured strength of the beat."""
    spectra = measure_spectra(stereo_blocks(song, SAMPLE_RATE))
    onsets, dynamics = find_onsets(spectra), measure_dynamics(spectra)
    detected = find_grid(spectra, onsets, dynamics, Corrections(bpm=bpm))
    grid = replace(
        detected,
        beats=np.array(pulse.beats),
        downbeats=np.array(pulse.downbeats),
        bpm=pulse.bpm,
        metre=pulse.metre,
        pulse=detected.pulse * bool(pulse.bpm),
    )
    sections = describe_sections(Sound(spectra, onsets, dynamics), np.array([*starts, spectra.duration]))
    score = Score(
        **pulse.model_dump(exclude={"duration"}),
        duration=spectra.duration,
        confidence=grid.confidence,
        sections=sections,
        events=find_events(dynamics, grid, sections, np.zeros(0) if grid.bpm else find_swells(dynamics)),
        summary=summarise(spectra, onsets, dynamics, grid.bpm),
    )
    curves = draw_signals(score, spectra, onsets, dynamics, grid).curves
    return {"score.json": score.model_dump_json(indent=1).encode(), **to_zarr("signals.zarr", curves)}
