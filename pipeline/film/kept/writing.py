"""Writes a film as a kept file, laid out to be read: a line for each shot, and the long lists last."""

import io
import textwrap
from collections.abc import Iterator
from typing import Any

from ruamel.yaml import YAML

from songstage.engine.actors.spec import KeptActor
from songstage.engine.direction.drafting import outline_of
from songstage.engine.direction.outline import Cue, Outline, Pulse, steered
from songstage.engine.errors import UserError
from songstage.pipeline.base.progress import clock
from songstage.pipeline.executor.units import Place, Task
from songstage.pipeline.film.film import Film
from songstage.pipeline.film.kept.document import VERSION, Master, read_document
from songstage.pipeline.film.plugin_scenes import cards_of, locations_of
from songstage.pipeline.film.steps.actors import cast_of
from songstage.pipeline.film.steps.analyze import score_of
from songstage.pipeline.film.steps.direct import direction_of
from songstage.pipeline.film.steps.identity import identity_of

TRACE = Task("songstage.pipeline.tasks.trace", "Tracing the master", Place.HOST)

WIDTH = 110


def kept_text(film: Film) -> str:
    identity, (_, steering) = identity_of(film), direction_of(film)
    if film.kept and film.kept.outline:  # keep the original times, so that alignment errors never add up
        planned, master = film.kept.document.outline(), film.kept.document.master
    else:
        planned = outline_of(score_of(film), identity, cards_of(film), steering, locations_of(film))
        master = _master(film, planned.pulse)
    outline = steered(planned, identity, cards_of(film), steering, locations_of(film))
    actors = {actor.role: KeptActor.of(actor).model_dump(mode="json") for actor in cast_of(film).actors}
    lines = [
        "# A kept film. Its song's video comes from this file, on this master or on a new one.",
        "# Edit it freely. What params.yaml sets for the song acts on top of it.",
        f"version: {VERSION}",
        f"seed: {film.settings.seed}  # the take that it was; changing this changes nothing",
        f"director: {outline.director}",
        f"intensity: {'auto' if outline.intensity is None else outline.intensity}",
        f"climax: {outline.climax}",
        "",
        "# A shot starts on a `bar`, counted from 1, or `at` a second of the master that was kept.",
        "sections:",
        *_sections(outline),
        "",
        "actors:",
        *(line for role, actor in actors.items() for line in _entry(role, actor)),
        "",
        "identity:",
        *_entries(identity.model_dump(mode="json", exclude_none=True)),
        "",
        "# What was heard, and a trace of the sound to line a new master up with. Leave these as they are.",
        "master:",
        *_entries(master.model_dump(mode="json", exclude={"trace"}, exclude_defaults=True)),
        "  trace: |",
        *(f"    {line}" for line in textwrap.wrap("".join(master.trace.split()), WIDTH - 4)),
    ]
    text = "\n".join(lines) + "\n"
    if read_document(text.encode()).outline() != outline:
        raise UserError(f"{film.slug} has shots that a kept film cannot hold")
    return text


def _master(film: Film, pulse: Pulse) -> Master:
    trace = film.runner.fetch(TRACE.unit({"song": film.audio}, seconds=film.duration / 200))["trace.txt"]
    corrections = film.settings.corrections
    return Master(**dict(pulse), fingerprint=film.fingerprint, corrections=corrections, trace=trace.decode())


def _sections(outline: Outline) -> Iterator[str]:
    bars = {time: number for number, time in enumerate(outline.pulse.downbeats, 1)}

    def shot(cue: Cue) -> dict[str, Any]:
        start = {"bar": bars[cue.start]} if cue.start in bars else {"at": cue.start}
        omitted = [key for key in ("location", "drop", "overlays") if not getattr(cue, key)]
        return start | cue.model_dump(mode="json", exclude={"start", *omitted})

    for number, passage in enumerate(outline.passages):
        yield f"  {number}:"
        yield f"    label: {_inline(passage.label)}"
        yield f"    reroll: {passage.reroll}"
        yield "    shots:"
        yield from (f"      - {_inline(shot(cue))}  # {clock(cue.start)}" for cue in passage.cues)


def _entries(values: dict[str, Any]) -> list[str]:
    return [line for key, value in values.items() for line in _entry(key, value)]


def _entry(key: str, value: Any) -> list[str]:
    """Wraps `key: value` only after commas, so that a key stays beside its value."""
    pieces = f"{key}: {_inline(value)}".replace(" ", "\0").replace(",\0", ", ")
    lines = textwrap.wrap(
        pieces, WIDTH, initial_indent="  ", subsequent_indent=" " * 6, break_on_hyphens=False
    )
    return [line.replace("\0", " ") for line in lines]


def _inline(value: Any) -> str:
    yaml, text = YAML(pure=True), io.StringIO()
    yaml.default_flow_style, yaml.width = True, 2**30
    yaml.dump({0: value}, text)
    return text.getvalue().strip().removeprefix("{0: ").removesuffix("}")
