"""Analyses a song into its score and signals."""

from pathlib import Path

from songstage.engine.audio.analysis import analyze
from songstage.engine.audio.corrections import Corrections
from songstage.pipeline.base.zarr_io import to_zarr


def run(song: Path, corrections: Corrections) -> dict[str, bytes]:
    score, signals = analyze(song, corrections)
    return {"score.json": score.model_dump_json(indent=1).encode(), **to_zarr("signals.zarr", signals.curves)}
