"""Analyses a song, from its file to its score and signals."""

from dataclasses import replace
from pathlib import Path
from types import MappingProxyType

import numpy as np

from songstage.engine.audio.corrections import Corrections, KnownGrid
from songstage.engine.audio.curves import draw_signals
from songstage.engine.audio.decode import stereo_blocks
from songstage.engine.audio.dynamics import find_swells, measure_dynamics
from songstage.engine.audio.events import find_events
from songstage.engine.audio.fills import find_fills, find_stops
from songstage.engine.audio.grid import find_grid
from songstage.engine.audio.harmony import best_key, key_fits, note_amplitudes
from songstage.engine.audio.network import probabilities
from songstage.engine.audio.onsets import find_onsets
from songstage.engine.audio.performance import hear_mix
from songstage.engine.audio.score import Score
from songstage.engine.audio.sections import Sound, describe_sections, find_boundaries, given_boundaries
from songstage.engine.audio.signals import Signals
from songstage.engine.audio.spectra import SAMPLE_RATE, Spectra, measure_spectra
from songstage.engine.audio.stem_hearing import Stems, with_stems
from songstage.engine.audio.summary import summarise

_UNCORRECTED = Corrections()
_NO_STEMS: Stems = MappingProxyType({})


def analyze(
    path: Path,
    corrections: Corrections = _UNCORRECTED,
    stems: Stems = _NO_STEMS,
    known: KnownGrid | None = None,
) -> tuple[Score, Signals]:
    return hear(measure_spectra(stereo_blocks(path, SAMPLE_RATE)), corrections, stems, known)


def hear(
    spectra: Spectra,
    corrections: Corrections = _UNCORRECTED,
    stems: Stems = _NO_STEMS,
    known: KnownGrid | None = None,
) -> tuple[Score, Signals]:
    """With a `known` grid, the corrections' `section_times` are taken exactly, and must start with 0.

    The grid, the sections, the key and the summary come from the mix alone, so stems never change the cast.
    """
    onsets, dynamics, heard = find_onsets(spectra), measure_dynamics(spectra), probabilities(spectra.bands)
    grid = find_grid(
        spectra, onsets, dynamics, heard["snare"], Corrections(bpm=corrections.bpm) if known else corrections
    )
    if known:
        beats, downbeats, pulse = (
            np.array(known.beats),
            np.array(known.downbeats),
            grid.pulse * bool(known.bpm),
        )
        grid = replace(grid, beats=beats, downbeats=downbeats, bpm=known.bpm, metre=known.metre, pulse=pulse)
    swells = np.zeros(0) if grid.bpm else find_swells(dynamics)
    sound = Sound(spectra, onsets, dynamics)
    if known:
        boundaries = np.array([*corrections.section_times, spectra.duration])
    elif corrections.section_times:
        boundaries = given_boundaries(corrections.section_times, grid, spectra.duration)
    else:
        boundaries = find_boundaries(sound, grid, swells)
    sections = describe_sections(sound, boundaries)

    notes = note_amplitudes(spectra)
    mix = hear_mix(spectra, heard, notes, onsets, grid)
    keys = key_fits(notes, mix.chords)
    key, mode = best_key(keys)
    played = with_stems(mix, stems, grid) if stems else mix
    events = [
        *find_events(dynamics, grid, sections, swells),
        *find_fills(played.hits, grid),
        *find_stops(played.hits, dynamics, grid),
    ]
    score = Score(
        duration=spectra.duration,
        bpm=grid.bpm,
        metre=grid.metre,
        confidence=grid.confidence,
        beats=tuple(grid.beats),
        downbeats=tuple(grid.downbeats),
        sections=sections,
        events=tuple(sorted(events, key=lambda event: (event.start, event.end, event.kind))),
        summary=summarise(sound, grid, keys),
        key=key,
        mode=mode,
        **dict(played),
    )
    return score, draw_signals(score, spectra, onsets, dynamics, grid)
