"""A song's title and artist, from its tags."""

import io
import re
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

from tinytag import TinyTag, TinyTagException

from songstage.engine.audio.container import container_in, reading
from songstage.engine.audio.headers import riff_chunks


class Tags(NamedTuple):
    """Empty where there is none. Bytes in an unstated code page come out as U+FFFD."""

    title: str = ""
    artist: str = ""


def read_tags(path: Path) -> Tags:
    """Each from the first kind of tag that has it."""
    with reading(path) as file:
        found = _by_tinytag(io.BytesIO(_id3_chunk(file))), _by_tinytag(file), _by_ffmpeg(file)
    return Tags(*(next(filter(None, values), "") for values in zip(*found, strict=True)))


def read_tag(path: Path, name: str) -> str:
    """Another tag by tinytag's name for it, such as "genre" or "lyrics". Each value has a line."""
    with reading(path) as file:
        for source in io.BytesIO(_id3_chunk(file)), file:
            source.seek(0)
            with suppress(TinyTagException):
                values = TinyTag.get(file_obj=source, duration=False).as_dict().get(name)
                if isinstance(values, list) and values:
                    return "\n".join(values)
        with container_in(file) as container:
            return next((value for key, value in container.metadata.items() if key.lower() == name), "")


def _id3_chunk(file: BinaryIO) -> bytes:
    """A WAV's ID3 tag states its encoding and its INFO does not, but tinytag takes whichever comes first."""
    return next((file.read(length) for name, length in riff_chunks(file) if name.lower() == b"id3 "), b"")


def _by_tinytag(file: BinaryIO) -> Tags:
    file.seek(0)
    with suppress(TinyTagException):
        tag = TinyTag.get(file_obj=file, duration=False)
        artists = [tag.artist or tag.albumartist or "", *tag.other.get("artist", ())]
        return Tags((tag.title or "").strip(), _joined(artists))
    return Tags()


def _by_ffmpeg(file: BinaryIO) -> Tags:
    """For the containers that tinytag does not read, such as WebM, CAF, WavPack and RF64."""
    with container_in(file) as container:
        # Elsewhere a stream's title names the track, as "Stereo" does.
        streams = container.streams.audio[:1] if container.format.name == "ogg" else ()
        places = [*(stream.metadata for stream in streams), container.metadata]
        tags = {name.lower(): value.strip() for place in places for name, value in place.items()}
    artist = tags.get("artist") or tags.get("album_artist") or tags.get("author", "")
    return Tags(tags.get("title", ""), _joined([artist]))


def _joined(artists: list[str]) -> str:
    """Taggers that write "A feat. B" also list A and B, which must not be shown twice."""
    names = list(dict.fromkeys(filter(None, map(str.strip, ";".join(artists).split(";")))))
    return ", ".join(
        name
        for name in names
        if not any(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", other) for other in names if other != name)
    )
