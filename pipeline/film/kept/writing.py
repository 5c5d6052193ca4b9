"""Writes a film as a kept file, laid out to be read: a line for each shot, and the long lists last."""

import io
import textwrap
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator
from typing import Any

from ruamel.yaml import YAML

from songstage.engine.actors.spec import KeptActor
from songstage.engine.direction.outline import Cue, Outline, Pulse, steered
from songstage.engine.direction.staging import Staging
from songstage.engine.direction.telling import NO_STORY
from songstage.engine.errors import UserError
from songstage.pipeline.base.progress import clock
from songstage.pipeline.executor.units import Place, Task
from songstage.pipeline.film.edited_shots import draft_of
from songstage.pipeline.film.film import Film
from songstage.pipeline.film.kept.document import VERSION, KeptShot, Master, read_document
from songstage.pipeline.film.steps.actors import cast_of
from songstage.pipeline.film.steps.identity import identity_of

TRACE = Task("songstage.pipeline.tasks.trace", "Tracing the master", Place.HOST)

WIDTH = 110
_MOOD = ("act", "state", "tension", "rise", "journey", "drop", "overlays")  # which end a shot's line


def kept_text(film: Film) -> str:
    identity, draft = identity_of(film), draft_of(film)
    if film.kept and film.kept.outline:  # keep the original times, so that alignment errors never add up
        draft, master = draft._replace(outline=film.kept.document.outline()), film.kept.document.master
    else:
        master = _master(film, draft.outline.pulse)
    outline = steered(*draft)
    stagings = _stagings(outline)
    actors = {actor.role: KeptActor.of(actor).model_dump(mode="json") for actor in cast_of(film).actors}
    lines = [
        "# A kept film. Its song's video comes from this file, on this master or on a new one.",
        "# Edit it freely. What params.yaml sets for the song acts on top of it.",
        f"version: {VERSION}",
        f"seed: {film.settings.seed}  # the take that it was; changing this changes nothing",
        f"director: {outline.director}",
        f"story: {outline.story or NO_STORY}",
        f"intensity: {'auto' if outline.intensity is None else outline.intensity}",
        f"climax: {outline.climax}",
        "",
        "# A shot starts on a `bar` and its `beat`, counted from 1, or `at` a second of the kept master.",
        "sections:",
        *_sections(outline, stagings),
        "",
        "# What the story puts in the shots that name each of these. A pair is its start and its end.",
        "stagings:",
        *_entries({name: it.model_dump(mode="json", exclude_defaults=True) for it, name in stagings.items()}),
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


def _whole(staging: Staging) -> Staging:
    return staging.model_copy(update={"part": Staging().part})


def _stagings(outline: Outline) -> dict[Staging, str]:
    """A name for each staging that shots share, which is that of its episode or its company."""
    names: dict[Staging, str] = {}
    seen: Counter[str] = Counter()
    for staging in dict.fromkeys(_whole(cue.staging) for cue in outline.cues):
        if staging != Staging():
            seen[name := staging.episode or staging.company or "performance"] += 1
            names[staging] = name + f" {seen[name]}" * (seen[name] > 1)
    return names


def _start(cue: Cue, pulse: Pulse) -> dict[str, float]:
    bar = bisect_right(pulse.downbeats, cue.start)
    if bar and cue.start == pulse.downbeats[bar - 1]:
        return {"bar": bar}
    if bar and cue.start in pulse.beats:
        first = bisect_left(pulse.beats, pulse.downbeats[bar - 1])
        return {"bar": bar, "beat": 1 + pulse.beats.index(cue.start) - first}
    return {"at": cue.start}


def _sections(outline: Outline, stagings: dict[Staging, str]) -> Iterator[str]:
    def shot(cue: Cue) -> dict[str, Any]:
        staged = {"staging": stagings.get(_whole(cue.staging), ""), "part": cue.staging.part}
        kept = KeptShot.model_validate(cue.model_dump(exclude={"id", "start"}) | staged)
        values = kept.model_dump(mode="json", exclude_defaults=True)
        shown = cue.model_dump(include={"scene", "location", "size"}, exclude_none=True)
        last = {key: values.pop(key) for key in _MOOD if key in values}
        return {"id": cue.id} | _start(cue, outline.pulse) | shown | values | last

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
