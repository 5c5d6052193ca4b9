"""Analyses a song. A new master has its beats, bars and sections from its kept film."""

from functools import cache
from pathlib import Path

from numba.core import event

from songstage.engine.audio.analysis import analyze
from songstage.engine.audio.corrections import Corrections, KnownGrid
from songstage.pipeline.base.progress import say
from songstage.pipeline.base.zarr_io import to_zarr


def run(song: Path, corrections: Corrections, known: KnownGrid | None) -> dict[str, bytes]:
    with event.install_listener("numba:run_pass", _CompileNotice()):
        score, signals = analyze(song, corrections, known=known)
    return {"score.json": score.model_dump_json().encode(), **to_zarr("signals.zarr", signals.curves)}


class _CompileNotice(event.Listener):
    """Explains the wait when numba compiles librosa's functions, rather than loading them from its cache."""

    def on_start(self, _: event.Event) -> None:
        _say_once("librosa is compiling: this happens once after an install, and takes about 20 s")

    def on_end(self, _: event.Event) -> None:
        pass


_say_once = cache(say)
