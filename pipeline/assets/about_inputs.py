"""What `about` reads besides its own text: the song's lyrics and tags, and the tags in the user's code."""

import math
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from songstage.engine.errors import UserError
from songstage.pipeline.assets.plugins import Plugins
from songstage.pipeline.assets.text_inputs import lyrics_of
from songstage.pipeline.base.files import read_input
from songstage.pipeline.config.schema import Lettering, Settings

# `lyrics` or `tags`, alone or as one item of a list.
_SOURCE = re.compile(r"(?:^|(?<=[,;+\n]))\s*(lyrics|tags)\s*(?=[,;+\n]|\.?$)", re.IGNORECASE)
_DECLARED_TAGS = re.compile(r"\btags\s*=\s*[(\[](.*?)[)\]]", re.DOTALL)


def description_in(about: str | None) -> str:
    return _SOURCE.sub("", about or "")


def sources_in(about: str | None) -> set[str]:
    return {name.lower() for name in _SOURCE.findall(about or "")}


def about_files(song: Path, settings: Settings, root: Path) -> list[Path]:
    """The lyrics files that `about` reads, even if the lyrics are not shown."""
    lettering = Lettering(lyrics_file=settings.lettering.lyrics_file)
    return lyrics_of(song, lettering, root) if "lyrics" in sources_in(settings.look.about) else []


def own_words(song: Path, settings: Settings, root: Path) -> dict[str, str]:
    """Those of the song's `lyrics`, `genre` and `title` that `about` asks for. Any may be empty."""
    if not (sources := sources_in(settings.look.about)):
        return {}
    from songstage.engine.audio.tags import read_tag, read_tags

    words = {}
    if "lyrics" in sources:
        files = about_files(song, settings, root)
        words["lyrics"] = _lyrics_in(files[0]) if files else read_tag(song, "lyrics")
    if "tags" in sources:
        words |= {
            "genre": read_tag(song, "genre"),
            "title": settings.lettering.title or read_tags(song).title,
        }
    return words


def declared_tags(plugins: Plugins, files: Iterable[str]) -> set[str]:
    """The tags that are spelt out in these scenes or actors, which are read and not run."""
    tags = set()
    for file in files:
        with suppress(UserError):  # the step that runs it reports this
            source = plugins.bundle_to_read(file).files[file].decode(errors="replace")
            tags |= {*re.findall(r"""["']([^"']+)["']""", " ".join(_DECLARED_TAGS.findall(source)))}
    return tags


def _lyrics_in(file: Path) -> str:
    from songstage.engine.text.lyrics import read_lyrics

    content = read_input(file, file.name)
    try:
        return "\n".join(line.text for line in read_lyrics(content, file.suffix, math.inf))
    except UserError as error:
        raise UserError(f"{file.name}: {error}") from None
