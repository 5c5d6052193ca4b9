"""Lines a new master up with a kept one, and finds the corrections under which it has the same bars."""

from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike
from pydantic_core import to_json

from songstage.engine.audio.alignment import find_delay
from songstage.engine.audio.corrections import Corrections
from songstage.engine.audio.decode import stereo_blocks
from songstage.engine.audio.dynamics import measure_dynamics
from songstage.engine.audio.grid import find_grid
from songstage.engine.audio.onsets import find_onsets
from songstage.engine.audio.spectra import SAMPLE_RATE, Spectra, measure_spectra
from songstage.engine.direction.outline import Pulse
from songstage.pipeline.tasks.trace import read_trace

SAME_BEAT = 0.07  # seconds
GOOD_ENOUGH, WORTH_HAVING = 0.98, 0.5  # shares of the kept beats and bars


def run(song: Path, trace: str, pulse: Pulse, corrections: Corrections) -> dict[str, bytes]:
    spectra = measure_spectra(stereo_blocks(song, SAMPLE_RATE))
    delay = find_delay(read_trace(trace), spectra)
    fitting = _fitting(spectra, pulse.delayed(delay, spectra.duration), corrections)
    return {"retiming.json": to_json({"delay": delay, "corrections": fitting})}


def _fitting(spectra: Spectra, pulse: Pulse, own: Corrections) -> Corrections:
    """The lightest that will do, since a given metre forbids odd bars and a given tempo may forbid rubato."""
    if not pulse.downbeats:
        return Corrections(metre=own.metre)
    bars = {"metre": pulse.metre, "first_downbeat": pulse.downbeats[0]}
    trials = [{"bpm": own.bpm, "metre": own.metre}, {"bpm": pulse.bpm}, {"bpm": pulse.bpm, **bars}]
    onsets, dynamics = find_onsets(spectra), measure_dynamics(spectra)
    agreement = {}
    for trial in dict.fromkeys(map(Corrections.model_validate, trials)):
        grid = find_grid(spectra, onsets, dynamics, trial)
        agreement[trial] = (shared(grid.beats, pulse.beats) + shared(grid.downbeats, pulse.downbeats)) / 2
        if agreement[trial] >= GOOD_ENOUGH:
            break
    best = max(agreement, key=agreement.__getitem__)
    return best if agreement[best] >= WORTH_HAVING else next(iter(agreement))


def shared(times: ArrayLike, others: ArrayLike) -> float:
    """The share of both sets of times that the other has too."""
    times, others = np.asarray(times), np.asarray(others)
    near = np.searchsorted(others, times + SAME_BEAT) > np.searchsorted(others, times - SAME_BEAT)
    return 2 * np.count_nonzero(near) / (len(times) + len(others))
