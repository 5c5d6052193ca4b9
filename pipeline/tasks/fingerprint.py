"""Checks that a song can be decoded, and fingerprints it."""

from pathlib import Path

from songstage.engine.audio.decode import probe


def run(path: Path) -> dict[str, bytes]:
    return {"recording.json": probe(path).model_dump_json().encode()}
