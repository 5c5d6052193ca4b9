"""A cold `dvc repro` of a new bank, with the time of each stage and the memory of its render workers."""

import json
import re
import shutil
import tempfile
import time
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from speed_rows.bench import Bench, Picture, clip
from speed_rows.processes import Run, empty_store, memories, timed, watching

STAGE = re.compile(r"Running stage '(\w+)'")


@dataclass(frozen=True)
class Build:
    bank: Path
    store: dict[str, str]
    run: Run
    stages: dict[str, float]  # seconds, each with what DVC does to its outs
    memory: int  # the most bytes that one process held while rendering

    @property
    def videos(self) -> list[Path]:
        return sorted(self.bank.glob("data/videos/*.mp4"))


def build_cold(bench: Bench, songs: list[Path], picture: Picture, **variables: str) -> Build:
    """The store and DVC's cache are empty, and compile caches are warm."""
    if not (warmed := bench.cache / "warmed").exists():
        snippet = clip(bench.song, 0, 3, bench.folder / "snippet.wav")
        _build(bench, [snippet], Picture("128x72", 2, picture.quality), {})
        warmed.touch()
    return _build(bench, songs, picture, variables)


def _build(bench: Bench, songs: list[Path], picture: Picture, variables: dict[str, str]) -> Build:
    bank, store = Path(tempfile.mkdtemp(prefix="bank-", dir=Path.cwd())), empty_store()
    timed("songstage", "init", bank)
    # The gates are measured and compared all the same. Whether they pass is not this command's matter.
    params = {"seed": bench.options.seed, "render": vars(picture), "gate": {"enforce": False}}
    (bank / "params.yaml").write_text(json.dumps(params))
    for song in songs:
        shutil.copyfile(song, bank / "data/songs" / song.name)
    starts = {"starting DVC": time.perf_counter()}

    def on_line(line: str) -> None:
        if found := STAGE.search(line):
            starts[found[1]] = time.perf_counter()

    with watching(lambda: _render_memory() if [*starts][-1] == "render" else []) as sizes:
        run = timed("dvc", "repro", cwd=bank, on_line=on_line, **store, **variables)
    spans = pairwise([*starts.values(), time.perf_counter()])
    stages = {name: end - start for name, (start, end) in zip(starts, spans, strict=True)}
    return Build(bank, store, run, stages, max(sizes))


def _render_memory() -> list[int]:
    """Of the workers, or of the stage's own process if it has none."""
    workers, stage = [], []
    for arguments, size in memories():
        if "--multiprocessing-fork" in arguments:
            workers.append(size)
        elif arguments[-2:] == ["stage", "render"]:
            stage.append(size)
    return workers or stage
