"""The jobs of a `DrawWorker`. The server never imports this module, so a broken scene cannot crash it."""

import io
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from PIL import Image

from songstage.engine.audio.decode import probe
from songstage.engine.direction.card import PERFORMANCE, LocationCard
from songstage.engine.direction.plan import moved
from songstage.engine.errors import UserError
from songstage.engine.locations.catalog import location_cards
from songstage.engine.scenes.catalog import cards
from songstage.engine.scenes.take import Take
from songstage.engine.text.caption import Caption
from songstage.engine.text.fonts import Fonts, UserFont
from songstage.engine.text.logo import read_logo
from songstage.pipeline.assets.text_inputs import title_and_artist
from songstage.pipeline.bank.bank import Bank
from songstage.pipeline.bank.delivery import is_delivered
from songstage.pipeline.bank.ledger import Ledger
from songstage.pipeline.bank.renames import remember
from songstage.pipeline.base.files import data_digest
from songstage.pipeline.config.schema import FORMAT_OF, Lettering
from songstage.pipeline.film.about_report import about_lines
from songstage.pipeline.film.captions import captions_of
from songstage.pipeline.film.cover import embedded_art
from songstage.pipeline.film.film import Film
from songstage.pipeline.film.frame_inputs import shot_at, shot_frames, take_of
from songstage.pipeline.film.plugin_scenes import listed_cards
from songstage.pipeline.film.shipped import KINDS, shipped_names
from songstage.pipeline.film.steps.actors import cast_of
from songstage.pipeline.film.steps.analyze import score_of
from songstage.pipeline.film.steps.chunks import chunked_video
from songstage.pipeline.film.steps.direct import plan_of
from songstage.pipeline.film.steps.identity import identity_of
from songstage.pipeline.formats.format_set import FormatSet
from songstage.pipeline.previews.seeds import at_seed, take_frames
from songstage.pipeline.previews.style import PAPER, section_colours
from songstage.pipeline.studio.drawing import drawn, film_of, setup_of, take_for
from songstage.pipeline.studio.query import SongQuery
from songstage.pipeline.studio.shots import alternatives_of, cuts_of, rerolled_shot, unedited_film
from songstage.pipeline.studio.sound import write_sound
from songstage.pipeline.tasks import swatches
from songstage.pipeline.tasks.gl_context import device

SCRUB_ROWS = 360
THUMBNAIL = (320, 320)  # the most pixels each way
ALTERNATIVES = 6  # at a time
TAKE_FRAMES, TAKE_PIXELS, TAKE_GAP = 3, 320 * 180, 6

_last_good: list[Any] = []  # the query and the film of the last frame that was drawn without error


def warm_up(query: SongQuery | None) -> dict[str, list[str]]:
    """Draws every scene once, raising if one is broken. Returns the built-in names of each kind."""
    device()
    if query and not problem_of(query):  # a problem of the song's is no fault of the code
        for card in cards():
            thumbnail(query, len(film_of(query).frames) // 2, card.name)
    return {kind: shipped_names(kind) for kind in KINDS}


def problem_of(query: SongQuery) -> str | None:
    """Returns the error that stops the song from being drawn with these params, if any."""
    try:
        take_for(query, range(1))
    except UserError as error:
        return str(error)
    return None


def check_file(kind: str, path: Path) -> None:
    """Raises unless the engine can read an uploaded file of this `kind`."""
    if kind in ("song", "master"):
        probe(path)
    elif kind == "font":
        Fonts.for_text("", UserFont(path.name, path.read_bytes()), weight=400)
    elif kind == "logo":
        read_logo(path.name, path.read_bytes())
    else:
        swatches.run((path.name, path.read_bytes()))


def check_lyrics(query: SongQuery, name: str) -> None:
    """Raises unless the lyrics in the file `name` can be shown, even if `lyrics` is off."""
    if not _captions_with(film_of(query), titles=False, lyrics=True, lyrics_file=None):
        raise UserError(f"{name} has no words to show")


def without_art(songs: dict[str, Path]) -> list[str]:
    found = []
    for slug, path in songs.items():
        with suppress(UserError):  # a damaged song is reported elsewhere
            if embedded_art(path) is None:
                found.append(slug)
    return found


def remember_songs() -> None:
    remember(Path.cwd())


def sound(song: Path, out: Path) -> list[float]:
    return write_sound(song, out)


def outline(query: SongQuery) -> dict[str, Any]:
    film = film_of(query)
    score, identity, plan = score_of(film), identity_of(film), plan_of(film)
    scenes = [
        card
        for card in (*location_cards(), *cards(), *listed_cards(film.code)[0])
        if card.name != PERFORMANCE
    ]
    palette, unseeded = identity.palette, film.settings.model_copy(update={"seed": 0})
    return {
        "duration": film.duration,
        "fps": float(film.fps),
        "frames": len(film.frames),
        "size": film.settings.picture.size,
        "bpm": score.bpm,
        "seed": film.settings.seed,
        "kept": film.kept and film.kept.name,
        "takes": data_digest(query.files, unseeded.digest()),  # cache key of the takes' pictures
        "tags": dict(zip(("title", "artist"), title_and_artist(film.path, Lettering()), strict=True)),
        "about": about_lines(film),
        "world": identity.world,
        "director": plan.director,
        "story": plan.story,
        "logline": plan.logline,
        "hues": [palette.shade, palette.light, palette.accent],
        "sections": [
            section.model_dump() | {"colour": colour}
            for section, colour in zip(score.sections, section_colours(score), strict=True)
        ],
        **cuts_of(film, _look(query)),
        "scenes": [
            {
                "name": card.name,
                "about": card.about,
                "param": "location" if isinstance(card, LocationCard) else "scene",
            }
            for card in scenes
        ],
    }


def alternatives(query: SongQuery, shot: str, first: int) -> list[dict[str, Any]]:
    return alternatives_of(film_of(query), shot, range(first, first + ALTERNATIVES), _look(query))


def film_to_keep(query: SongQuery) -> str:
    return unedited_film(film_of(query))


def frame(query: SongQuery, number: int, rows: int, fine: bool) -> tuple[bytes, str]:
    """Returns a frame as BMP, which is lossless and quick to encode, and an error message or "".

    If an edit of the user's files has broken the film, the frame is of the last good one with these params.
    """

    def picture(film: Film, take_at: Callable[[range], Take]) -> bytes:
        shown = min(number, film.frames[-1])
        take = take_at(next(frames for frames, _ in shot_frames(film) if shown in frames))
        return _encoded(drawn(film, take, shown, setup_of(film, rows, fine)), "BMP")

    try:
        image = picture(film := film_of(query), partial(take_for, query))
    except UserError as error:
        if not (_last_good and (_last_good[0].slug, _last_good[0].params) == (query.slug, query.params)):
            raise
        return picture(_last_good[1], partial(take_of, _last_good[1])), str(error)
    _last_good[:] = query, film
    return image, ""


def thumbnail(
    query: SongQuery, number: int, scene: str | None, location: str | None = None, reroll: int | None = None
) -> bytes:
    """Returns a small JPEG, of `scene`, `location` or `reroll` if given. It uses scrubbing's renderer."""
    film = film_of(query)
    number = min(number, film.frames[-1])
    shot = shot_at(film, number)
    if reroll is not None:
        shot = rerolled_shot(film, shot.id, reroll)
    if scene or location:
        shot = moved(shot, identity_of(film), scene or PERFORMANCE, location)
    take = take_for(query, range(number, number + 1), shot)
    image = drawn(film, take, number, setup_of(film, SCRUB_ROWS))
    image.thumbnail(THUMBNAIL)
    return _encoded(image, "JPEG", quality=88)


def take(query: SongQuery, seed: int) -> bytes:
    """Returns a JPEG strip of frames from the film that `seed` would give."""
    frames = list(take_frames(at_seed(film_of(query), seed), TAKE_PIXELS, TAKE_FRAMES).values())
    width, height = frames[0].size
    strip = Image.new("RGB", (len(frames) * (width + TAKE_GAP) - TAKE_GAP, height), PAPER)
    for place, picture in enumerate(frames):
        strip.paste(picture, (place * (width + TAKE_GAP), 0))
    return _encoded(strip, "JPEG", quality=88)


def title_frame(query: SongQuery) -> int | None:
    """Returns a frame in which the opening title is fully visible, or None if there is no title."""
    film = film_of(query)
    titles = _captions_with(film, lyrics=False)
    return film.frame_at(titles[0].end - titles[0].fade_out, "the title") if titles else None


def are_current(query: SongQuery, files: dict[str, Path]) -> dict[str, bool]:
    """Returns whether each of `files` is what a build would make now, even if its format is not selected."""
    bank, film = Bank(Path.cwd()), film_of(query)
    ledger = Ledger(bank)
    paths = [path for name in FORMAT_OF if (path := ledger.path(film.slug, name)).is_file()]
    release = film.settings.release.model_copy(update={"formats": tuple(FORMAT_OF[it.name] for it in paths)})
    format_set = FormatSet(film.with_settings(release=release))
    fresh = format_set.keys.keys() - {piece.name for piece in format_set.due(ledger, query.params.gate.flash)}
    current = {path.resolve(): path.name in fresh for path in paths}
    current[bank.video(film.slug).resolve()] = is_delivered(ledger, chunked_video(film))
    return {name: current[path.resolve()] for name, path in files.items() if path.resolve() in current}


def _look(query: SongQuery) -> str:
    film = film_of(query)
    specs = identity_of(film), cast_of(film), film.settings.picture
    return data_digest([spec.digest() for spec in specs], query.files)


def _captions_with(film: Film, **lettering: Any) -> Sequence[Caption]:
    return captions_of(film.with_settings(lettering=film.settings.lettering.model_copy(update=lettering)))


def _encoded(image: Image.Image, kind: str, **options: Any) -> bytes:
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()
