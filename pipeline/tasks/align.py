"""Finds the delay between a new master and the one that a kept film was made for."""

from pathlib import Path

from pydantic_core import to_json

from songstage.engine.audio.alignment import find_delay
from songstage.engine.audio.decode import stereo_blocks
from songstage.engine.audio.spectra import SAMPLE_RATE, measure_bands
from songstage.pipeline.tasks.trace import read_trace


def run(song: Path, trace: str) -> dict[str, bytes]:
    bands = measure_bands(stereo_blocks(song, SAMPLE_RATE))
    return {"delay.json": to_json(find_delay(read_trace(trace), bands))}
