"""A film's title and lyric captions, and the variants of them that release formats use."""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from songstage.engine.errors import UserError
from songstage.engine.text.caption import Caption
from songstage.pipeline.assets.text_inputs import lyrics_of, title_and_artist
from songstage.pipeline.base.code_hash import code_stamp
from songstage.pipeline.base.errors import BuildError
from songstage.pipeline.base.files import data_digest, read_input
from songstage.pipeline.config.schema import Lettering
from songstage.pipeline.film.film import DIGEST_CACHE_SIZE, FILM_CACHE_SIZE, Film
from songstage.pipeline.film.steps.analyze import score_of
from songstage.pipeline.film.steps.direct import plan_of
from songstage.pipeline.film.steps.identity import identity_of

if TYPE_CHECKING:
    from songstage.engine.text.fonts import UserFont
    from songstage.engine.text.subtitles import Subtitles

LARGEST_LYRICS, LARGEST_FILE = 2, 256  # megabytes

_first_digests: WeakKeyDictionary[Film, str] = WeakKeyDictionary()


class _MovedTitle(Lettering):
    """Lettering whose opening title is at the second `at`, and not at the song's start."""

    at: float
    poster: bool


@lru_cache(DIGEST_CACHE_SIZE)  # films are cached by identity, so the same object must come back
def without_captions(film: Film) -> Film:
    """The film without titles or lyrics, so that no tag, font or lyric affects its keys."""
    return film.with_settings(lettering=Lettering(titles=False, lyrics=False))


def titled_from(film: Film, frame: int) -> Film:
    """The film with its opening title at `frame`, for an excerpt that starts there."""
    return _with_moved_title(film, at=film.time_of(frame), poster=False)


def poster_at(film: Film, frame: int) -> Film:
    """The film with a large title fully shown at `frame` and no lyrics, for a thumbnail or cover."""
    return _with_moved_title(film, at=film.time_of(frame), poster=True, lyrics=False)


def captions_in(film: Film, frames: range) -> tuple[Caption, ...]:
    return _between(film, film.time_of(frames.start), film.time_of(frames[-1]))


def captions_of(film: Film) -> tuple[Caption, ...]:
    """All of the film's captions, which takes much memory if the lyrics are long."""
    return _between(film, -math.inf, math.inf)


def captions_digest(film: Film) -> str:
    if film not in _first_digests:
        _titles_and_lyrics(film)
    return _first_digests[film]


def _between(film: Film, first: float, last: float) -> tuple[Caption, ...]:
    titles, lyrics = _titles_and_lyrics(film)
    shown = (title for title in titles if title.shows(first, last))
    return *shown, *(lyrics.between(first, last) if lyrics else ())


@lru_cache(FILM_CACHE_SIZE)
def _titles_and_lyrics(film: Film) -> tuple[tuple[Caption, ...], "Subtitles | None"]:
    titles = tuple(_titles(film))
    lyrics = _lyrics(film, titles)
    digests = [title.digest() for title in titles]
    if lyrics and lyrics.showings:
        digests += lyrics.digest(), code_stamp("songstage.engine.text.subtitles")
    # Keys were made from the first reading, so a later one must agree with it.
    digest = data_digest(digests)
    if _first_digests.setdefault(film, digest) != digest:
        raise BuildError(f"the titles or lyrics of {film.path.name} changed during the build; run it again")
    return titles, lyrics


def _with_moved_title(film: Film, **changes: float) -> Film:
    return film.with_settings(
        lettering=_MovedTitle.model_validate(film.settings.lettering.model_dump() | changes)
    )


def _titles(film: Film) -> Iterator[Caption]:
    lettering = film.settings.lettering
    title, artist = title_and_artist(film.path, lettering)
    if not (title or artist or (lettering.titles and lettering.logo)):
        return
    # Imported here, so that a song without words loads no fonts.
    from songstage.engine.text.logo import read_logo
    from songstage.engine.text.style import Page
    from songstage.engine.text.titles import Credits, poster_card, title_card, title_spans

    name = lettering.logo
    logo = read_logo(name, read_input(film.home / name, name, LARGEST_FILE)) if name else None
    credits, shots = Credits(title, artist, logo, _font(film)), plan_of(film).shots
    identity, page = identity_of(film), Page.of(film.settings.picture.size)
    at, poster = (lettering.at, lettering.poster) if isinstance(lettering, _MovedTitle) else (0.0, False)
    if poster:
        # Shots begin on the nearest frame, so the middle of this one is surely in its own.
        shot = next(shot for shot in reversed(shots) if shot.start <= at + film.time_of(1) / 2)
        yield poster_card(credits, identity, shot, page, at)
    else:
        for span in title_spans(score_of(film), shots, at):
            yield title_card(credits, identity, shots, page, span)


def _lyrics(film: Film, titles: tuple[Caption, ...]) -> "Subtitles | None":
    if not (paths := lyrics_of(film.path, film.settings.lettering, film.home)):
        return None
    from songstage.engine.text.lyrics import read_lyrics
    from songstage.engine.text.style import Page
    from songstage.engine.text.subtitles import Subtitles

    path, *others = paths
    if others:
        raise UserError(f"{path.name} and {others[0].name} are both lyrics for {film.path.name}; remove one")
    content, font = read_input(path, path.name, LARGEST_LYRICS), _font(film)
    page, printed = Page.of(film.settings.picture.size), plan_of(film).shots[0].lighting.drawn
    try:
        return Subtitles(read_lyrics(content, path.suffix, film.duration), font, page, titles, printed)
    except UserError as error:
        raise UserError(f"{path.name}: {error} (`lyrics: false` leaves the lyrics out)") from None


def _font(film: Film) -> "UserFont | None":
    from songstage.engine.text.fonts import UserFont

    name = film.settings.lettering.font
    return UserFont(name, read_input(film.home / name, name, LARGEST_FILE)) if name else None
