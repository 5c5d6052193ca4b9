"""Gives a song its personality, palette and world."""

from songstage.engine.audio.score import Summary
from songstage.engine.look.identify import identify, restyled, with_company_cast
from songstage.engine.look.identity import Identity
from songstage.engine.look.theme import Theme


def run(
    source: Identity | tuple[Summary, int, str, Theme],
    company: tuple[str, int, Theme] | None,
    world: str | None,
    colours: tuple[str, ...],
) -> dict[str, bytes]:
    """`source` is a kept identity, or the summary, seed, fingerprint and theme to draw one from."""
    identity = source if isinstance(source, Identity) else identify(*source)
    if company:
        identity = with_company_cast(identity, *company)
    return {"identity.json": restyled(identity, world, colours).model_dump_json(indent=1).encode()}
