"""Gives a song its personality, palette and world."""

from songstage.engine.audio.score import Summary
from songstage.engine.look.identify import identify, restyled, with_company_cast
from songstage.engine.look.identity import Identity


def run(
    source: Identity | tuple[Summary, int, str],
    company: tuple[str, int] | None,
    world: str | None,
    colours: tuple[str, ...],
) -> dict[str, bytes]:
    """`source` is a kept identity, or the summary, seed and fingerprint to generate one from."""
    identity = source if isinstance(source, Identity) else identify(*source)
    if company:
        identity = with_company_cast(identity, *company)
    return {"identity.json": restyled(identity, world, colours).model_dump_json(indent=1).encode()}
