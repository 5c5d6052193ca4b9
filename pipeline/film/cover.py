"""A song's cover art, from a file or from inside the song, and the colours that params ask for."""

import hashlib
import json
from pathlib import Path

from songstage.engine.errors import UserError
from songstage.pipeline.base.files import read_input
from songstage.pipeline.executor.units import Lazy, Place, Task
from songstage.pipeline.film.film import Film

SWATCHES = Task("songstage.pipeline.tasks.swatches", "Reading covers", Place.CLIENT)


def colours_for(film: Film) -> tuple[str, ...]:
    """The CSS colours that params or the cover give the palette, or () to leave it to the song."""
    look = film.settings.look
    if not look.follows_cover:
        return look.colours if isinstance(look.colours, tuple) else ()
    file = look.cover
    art = read_input(film.home / file, f"the cover {file}") if file else embedded_art(film.path)
    if art is None:
        if film.kept:
            return ()  # a new master often comes untagged, and the kept film has its colours
        raise UserError(f"{film.path.name} holds no art to take colours from; name an image with `cover`")
    name = file or f"the art in {film.path.name}"
    unit = SWATCHES.unit({"image": Lazy(hashlib.sha256(art).hexdigest(), lambda: (name, art))})
    return tuple(json.loads(film.runner.fetch(unit)["colours.json"]))


def embedded_art(song: Path) -> bytes | None:
    """The front cover in the song's file, or else its first picture, or None."""
    from songstage.engine.audio.container import container_in, reading

    with reading(song) as file, container_in(file) as container:
        pictures = [it for it in container.streams.video if it.disposition & it.disposition.attached_pic]
        pictures.sort(key=lambda picture: picture.metadata.get("comment") != "Cover (front)")
        return bytes(next(container.demux(pictures[0]))) if pictures else None
