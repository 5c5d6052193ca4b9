"""reports/assets/record.json: the facts about a build that `songstage compare` reads."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from av import FFmpegError

from songstage.engine.spec import Spec
from songstage.pipeline.bank.bank import Bank
from songstage.pipeline.config.schema import Params
from songstage.pipeline.film.film import Film
from songstage.pipeline.film.input_files import input_files
from songstage.pipeline.film.steps.actors import base_name, cast_of
from songstage.pipeline.film.steps.analyze import score_of
from songstage.pipeline.film.steps.chunks import chunked_video
from songstage.pipeline.film.steps.direct import plan_of
from songstage.pipeline.film.steps.identity import identity_of
from songstage.pipeline.film.steps.mux import video_key
from songstage.pipeline.media.reading import read_video_key
from songstage.pipeline.previews.style import section_colours

FOLDERS = ("assets", "curves", "filmstrips")  # under reports/; the report stage empties them at each run
RECORD = "assets/record.json"
FORMAT = 1
SHORT_HASH = 8


class SectionRecord(Spec):
    start: float
    end: float
    label: str
    energy: float
    colour: str


class SongRecord(Spec):
    file: str = ""
    problem: str | None = None
    video: str | None = None  # its key, if this build delivered one
    earlier_video: str | None = None  # the key of the video that a failed song still has
    duration: float = 0
    sections: tuple[SectionRecord, ...] = ()
    cuts: tuple[float, ...] = ()
    cast: tuple[tuple[str, str], ...] = ()  # each role's body
    facts: tuple[tuple[str, str], ...] = ()


class BuildRecord(Spec):
    format: int = FORMAT
    params: dict[str, Any]  # by dotted key, with `--set` and the defaults filled in
    songs: dict[str, SongRecord]


def song_record(bank: Bank, film: Film, figures: Mapping[str, Any], *, delivered: bool) -> SongRecord:
    score, plan, identity = score_of(film), plan_of(film), identity_of(film)
    facts = {"world": identity.world, "lattice": identity.lattice, "director": plan.director}
    facts |= made_facts(film.fingerprint, figures["renderer"])
    bases = [(actor, base_name(film, actor)) for actor in cast_of(film).actors]
    return SongRecord(
        file=film.path.relative_to(bank.root).as_posix(),
        problem=figures.get("problem"),
        video=video_key(chunked_video(film)) if delivered else None,
        earlier_video=None if delivered else earlier_video(bank, film.slug),
        duration=film.duration,
        sections=tuple(
            SectionRecord(**section.model_dump(include=set(SectionRecord.model_fields)), colour=colour)
            for section, colour in zip(score.sections, section_colours(score), strict=True)
        ),
        cuts=tuple(shot.start for shot in plan.shots),
        cast=tuple((actor.role, f"{actor.plan} ({base})" if base else actor.plan) for actor, base in bases),
        facts=tuple(facts.items()),
    )


def earlier_video(bank: Bank, slug: str) -> str | None:
    with suppress(FFmpegError):  # it is missing or damaged
        return read_video_key(bank.video(slug))
    return None


def made_facts(fingerprint: str, renderer: str) -> dict[str, str]:
    return {"audio": fingerprint[:SHORT_HASH], "renderer": renderer}


def files_record(hashes: Mapping[str, str]) -> dict[str, str]:
    return {name: sha256[:SHORT_HASH] for name, sha256 in hashes.items()}


def params_record(params: Params, films: Iterable[Film]) -> dict[str, Any]:
    """Returns the params by dotted key, with the hashes of the user's files as further params."""
    overrides = params.model_dump(mode="json", include={"albums", "songs"}, exclude_unset=True)
    files = files_record({file.name: file.sha256 for film in films for file in input_files(film)})
    return dict(dotted(params.model_dump(mode="json") | overrides)) | files


def dotted(values: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in values.items():
        if isinstance(value, Mapping):
            yield from dotted(value, f"{prefix}{key}.")
        elif key == "size" and isinstance(value, list):
            yield f"{prefix}{key}", "x".join(map(str, value))
        else:
            yield f"{prefix}{key}", value
