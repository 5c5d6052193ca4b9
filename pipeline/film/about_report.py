"""Says what was understood of `about`: for commands, builds and the studio."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from songstage.engine.errors import UserError
from songstage.engine.look.about import Reading, entry_of
from songstage.engine.look.phrases import meant_by, tag_of
from songstage.engine.scenes.tagged import shown_by
from songstage.pipeline.assets.about_inputs import own_words
from songstage.pipeline.assets.plugins import Plugins
from songstage.pipeline.base.progress import counted
from songstage.pipeline.film.about import own_actor_tags, own_scene_tags, reading_of, theme_of
from songstage.pipeline.film.film import SongInputs
from songstage.pipeline.film.kept.document import read_document

PICTURED_KINDS = ("places", "creatures", "weather", "hours")  # the other kinds act through traits and colours
MOST_SLUGS = 3  # named in one line


def about_lines(song: SongInputs) -> list[str]:
    """What was understood, what was not, and what has a rough picture or none. Empty without `about`."""
    if not (song.settings.look.about or "").strip():
        return []
    if (kept := song.kept_file) and _differs_from_kept(song, kept):
        return [f"not used, since {kept} holds the look, the cast and the scenes"]
    code = Plugins(song.home)
    own = own_scene_tags(song, code) | own_actor_tags(song, code)
    reading, words = reading_of(song, own), own_words(song.path, song.settings, song.home)
    stand_ins = dict(_stand_ins(reading, {tag_of(tag) or tag for tag in own}))
    parts = {
        "understood": [
            *(_named(said, tag) for tag, said in reading.wanted.items()),
            *(f"no {_named(said, tag)}" for tag, said in reading.refused.items()),
        ]
        or ["nothing, so the audio alone decides"],
        "the song has no": [name for name, text in words.items() if not text.strip()],
        "not understood": [_with_hint(word) for word in reading.unknown],
        "approximated": [f"{said} ({instead})" for said, instead in stand_ins.items() if instead],
        "nothing to show yet for": [said for said, instead in stand_ins.items() if not instead],
    }
    return [f"{label}: {', '.join(items)}" for label, items in parts.items() if items]


def about_messages(songs: Iterable[SongInputs]) -> Iterator[str]:
    """Yields the songs' lines, once for all that share them. The step that reads a faulty file reports it."""
    slugs: dict[tuple[str, ...], list[str]] = {}
    for song in songs:
        with suppress(UserError, OSError):
            slugs.setdefault(tuple(about_lines(song)), []).append(song.slug)
    for lines, names in slugs.items():
        who = ", ".join(names) if len(names) <= MOST_SLUGS else counted(len(names), "song")
        yield from (f"{who}: about: {line}" for line in lines)


def _differs_from_kept(song: SongInputs, kept: str) -> bool:
    return read_document((song.home / kept).read_bytes()).identity.theme != theme_of(song)


def _named(words: str, tag: str) -> str:
    return tag if words.replace(" ", "").startswith(tag.replace("-", "")) else f"{words} ({tag})"


def _with_hint(word: str) -> str:
    near = meant_by(word)
    return f"{word} (did you mean {near}?)" if near else word


def _stand_ins(reading: Reading, own: set[str]) -> Iterator[tuple[str, str]]:
    """Yields the words for each named thing that has no true picture, and what stands in for it, if any."""
    for tag, words in reading.wanted.items():
        entry = entry_of(tag)
        nearest = [it for it in entry.like if it in reading.theme.tags]
        if tag in own or entry.kind not in PICTURED_KINDS:
            continue
        if entry.instead:
            yield words, entry.instead if nearest or not entry.like else ""
        elif not shown_by(tag):
            yield words, " and ".join(nearest)
