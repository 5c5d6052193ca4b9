"""What a painter can be asked to do. The server imports none of this, so no scene can bring it down."""

import io
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from PIL import Image

from songstage.engine.audio.decode import probe
from songstage.engine.errors import UserError
from songstage.engine.scenes.catalog import cards
from songstage.engine.scenes.take import Take
from songstage.engine.text.fonts import Fonts, OwnFont
from songstage.engine.text.logo import read_logo
from songstage.pipeline.assets.text_inputs import title_and_artist
from songstage.pipeline.bank.bank import Bank
from songstage.pipeline.bank.renames import remember
from songstage.pipeline.bank.validate import KINDS, shipped_names
from songstage.pipeline.base.files import data_digest
from songstage.pipeline.config.schema import Lettering
from songstage.pipeline.film.captions import captions_of
from songstage.pipeline.film.cover import embedded_art
from songstage.pipeline.film.film import Film
from songstage.pipeline.film.frame_inputs import shot_at, shot_frames, take_of
from songstage.pipeline.film.plugin_scenes import listed_cards
from songstage.pipeline.film.steps.actors import cast_of
from songstage.pipeline.film.steps.analyze import score_of
from songstage.pipeline.film.steps.direct import plan_of
from songstage.pipeline.film.steps.identity import identity_of
from songstage.pipeline.previews.seeds import at_seed, take_frames
from songstage.pipeline.previews.style import PAPER, section_colours
from songstage.pipeline.studio.drawing import drawn, film_of, setup_of, take_for
from songstage.pipeline.studio.query import SongQuery
from songstage.pipeline.studio.sound import write_sound
from songstage.pipeline.studio.up_to_date import current_files
from songstage.pipeline.tasks import swatches
from songstage.pipeline.tasks.gl_context import device

SCRUB_ROWS = 360
THUMBNAIL = (320, 320)  # the most pixels each way
TAKE_FRAMES, TAKE_PIXELS, TAKE_GAP = 3, 320 * 180, 6

_last_good: list[Any] = []  # a subject and its film


def rehearse(subject: SongQuery | None) -> dict[str, list[str]]:
    """Raises if this process's code cannot draw every scene. Returns the names that it has, by kind."""
    device()
    if subject and not problem_of(subject):  # the song's own problem says nothing about the code
        for card in cards():
            thumbnail(subject, len(film_of(subject).frames) // 2, card.name)
    return {kind: shipped_names(kind) for kind in KINDS}


def problem_of(subject: SongQuery) -> str | None:
    """Why the song cannot be filmed under these params."""
    try:
        take_for(subject, range(1))
    except UserError as error:
        return str(error)
    return None


def check_file(kind: str, path: Path) -> None:
    """Raises unless the engine can read it."""
    if kind in ("song", "master"):
        probe(path)
    elif kind == "font":
        Fonts.to_set("", OwnFont(path.name, path.read_bytes()), weight=400)
    elif kind == "logo":
        read_logo(path.name, path.read_bytes())
    else:
        swatches.run((path.name, path.read_bytes()))


def check_lyrics(subject: SongQuery, name: str) -> None:
    """Raises unless the film can show them, even if it does not now. `name` is their file's."""
    film = film_of(subject)
    lettering = film.settings.lettering.model_copy(
        update={"titles": False, "lyrics": True, "lyrics_file": None}
    )
    if not captions_of(film.with_settings(lettering=lettering)):
        raise UserError(f"{name} has no words to show")


def without_art(songs: dict[str, Path]) -> list[str]:
    found = []
    for slug, path in songs.items():
        with suppress(UserError):  # a damaged song has its problem already
            if embedded_art(path) is None:
                found.append(slug)
    return found


def remember_songs() -> None:
    remember(Path.cwd())


def sound(song: Path, out: Path) -> list[float]:
    return write_sound(song, out)


def outline(subject: SongQuery) -> dict[str, Any]:
    film = film_of(subject)
    score, identity, plan = score_of(film), identity_of(film), plan_of(film)
    look = data_digest(
        identity.digest(), cast_of(film).digest(), film.settings.picture.digest(), subject.files
    )
    scenes = *cards(), *listed_cards(film.code)[0]
    palette, unseeded = identity.palette, film.settings.model_copy(update={"seed": 0})
    return {
        "duration": film.duration,
        "fps": float(film.fps),
        "frames": len(film.frames),
        "size": film.settings.picture.size,
        "bpm": score.bpm,
        "seed": film.settings.seed,
        "kept": film.kept and film.kept.name,
        "takes": data_digest(subject.files, unseeded.digest()),  # changes with anything that they show
        "tags": dict(zip(("title", "artist"), title_and_artist(film.path, Lettering()), strict=True)),
        "world": identity.world,
        "director": plan.director,
        "hues": [palette.shade, palette.light, palette.accent],
        "sections": [
            section.model_dump() | {"colour": colour}
            for section, colour in zip(score.sections, section_colours(score), strict=True)
        ],
        "shots": [
            {"first": frames.start, "stop": frames.stop, "key": data_digest(look, shot.digest())}
            | {"section": shot.section, "scene": shot.scene, "aside": shot.framing.anchor[0]}
            for frames, shot in shot_frames(film)
        ],
        "scenes": [{"name": card.name, "about": card.about} for card in scenes],
    }


def frame(subject: SongQuery, number: int, rows: int, fine: bool) -> tuple[bytes, str]:
    """As a BMP, which loses nothing and costs no time, and what is wrong if it is of the last good film.

    That one stands in while an edit to the user's files, under the same params, has broken the present one.
    """

    def picture(film: Film, take_at: Callable[[range], Take]) -> bytes:
        shown = min(number, film.frames[-1])
        take = take_at(next(frames for frames, _ in shot_frames(film) if shown in frames))
        return _encoded(drawn(film, take, shown, setup_of(film, rows, fine)), "BMP")

    try:
        image = picture(film := film_of(subject), partial(take_for, subject))
    except UserError as error:
        if not (_last_good and (_last_good[0].slug, _last_good[0].params) == (subject.slug, subject.params)):
            raise
        return picture(_last_good[1], partial(take_of, _last_good[1])), str(error)
    _last_good[:] = subject, film
    return image, ""


def thumbnail(subject: SongQuery, number: int, scene: str | None) -> bytes:
    """Drawn at the size of a scrub, whose shaders are then ready. `scene` stands in for the shot's own."""
    film = film_of(subject)
    number = min(number, film.frames[-1])
    shot = shot_at(film, number)
    take = take_for(subject, range(number, number + 1), shot.showing(scene) if scene else shot)
    image = drawn(film, take, number, setup_of(film, SCRUB_ROWS))
    image.thumbnail(THUMBNAIL)
    return _encoded(image, "JPEG", quality=88)


def take(subject: SongQuery, seed: int) -> bytes:
    """A strip of frames from the film that `seed` would give."""
    frames = list(take_frames(at_seed(film_of(subject), seed), TAKE_PIXELS, TAKE_FRAMES).values())
    width, height = frames[0].size
    strip = Image.new("RGB", (len(frames) * (width + TAKE_GAP) - TAKE_GAP, height), PAPER)
    for place, picture in enumerate(frames):
        strip.paste(picture, (place * (width + TAKE_GAP), 0))
    return _encoded(strip, "JPEG", quality=88)


def title_frame(subject: SongQuery) -> int | None:
    """One that shows the opening title in full."""
    film = film_of(subject)
    lettering = film.settings.lettering.model_copy(update={"lyrics": False})
    titles = captions_of(film.with_settings(lettering=lettering))
    return film.frame_at(titles[0].end - titles[0].fade_out, "the title") if titles else None


def are_current(subject: SongQuery, files: dict[str, Path]) -> dict[str, bool]:
    current = current_files(Bank(Path.cwd()), film_of(subject), subject.params.gate.flash)
    return {name: current[path.resolve()] for name, path in files.items() if path.resolve() in current}


def _encoded(image: Image.Image, kind: str, **options: Any) -> bytes:
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()
