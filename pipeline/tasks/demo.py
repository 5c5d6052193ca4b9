"""Synthesises a demo song."""

import tempfile
from pathlib import Path

from songstage.pipeline.demo.songs import DEMO_SONGS


def run(name: str) -> dict[str, bytes]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "song.flac")
        DEMO_SONGS[name].write(path)
        return {path.name: path.read_bytes()}
