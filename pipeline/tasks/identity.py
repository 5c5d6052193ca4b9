"""Gives a song its personality, palette and world."""

from songstage.engine.audio.score import Summary
from songstage.engine.look.identity import identify


def run(summary: Summary, seed: int, fingerprint: str) -> dict[str, bytes]:
    return {"identity.json": identify(summary, seed, fingerprint).model_dump_json(indent=1).encode()}
