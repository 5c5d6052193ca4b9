"""Analyses a song. A new master has its beats, bars and sections from its kept film."""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from numba.core import event

from songstage.engine.audio.analysis import analyze
from songstage.engine.audio.corrections import Corrections, KnownGrid
from songstage.engine.audio.stem_files import StemFile, line_up
from songstage.pipeline.base.progress import say
from songstage.pipeline.base.zarr_io import to_zarr


def run(
    song: Path, corrections: Corrections, known: KnownGrid | None, stems: Sequence[tuple[str, Path, str]] = ()
) -> dict[str, bytes]:
    """`stems` has each file's name, path and role. stems.json has each one's use, from `line_up`."""
    lined_up, uses = line_up(song, [StemFile(*stem) for stem in stems])
    with event.install_listener("numba:run_pass", _CompileNotice()):
        score, signals = analyze(song, corrections, lined_up, known)
    files = {"score.json": score.model_dump_json().encode(), **to_zarr("signals.zarr", signals.curves)}
    return files | ({"stems.json": json.dumps(uses).encode()} if stems else {})


class _CompileNotice(event.Listener):
    """Explains the wait when numba compiles librosa's functions, rather than loading them from its cache."""

    def on_start(self, _: event.Event) -> None:
        _say_once("librosa is compiling: this happens once after an install, and takes about 20 s")

    def on_end(self, _: event.Event) -> None:
        pass


_say_once = cache(say)
