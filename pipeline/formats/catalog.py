"""Defines each release format: its size, its frames, its text and its files."""

import math

from songstage.engine.direction.loop import plan_loop
from songstage.engine.direction.passage import strongest_passage
from songstage.engine.errors import UserError
from songstage.pipeline.assets.chapter_marks import Mark, embedded_chapters
from songstage.pipeline.config.schema import FILES, LONGEST_SHORT, Format
from songstage.pipeline.film.captions import titled_from, without_captions
from songstage.pipeline.film.film import Film
from songstage.pipeline.film.plugin_scenes import cards_of
from songstage.pipeline.film.steps.analyze import score_of
from songstage.pipeline.film.steps.chunks import ChunkOptions
from songstage.pipeline.film.steps.direct import plan_of
from songstage.pipeline.formats.chapters import chapters_of, chapters_text
from songstage.pipeline.formats.pieces import ReleaseFile, StillPiece, TextPiece, VideoPiece

LARGEST_YOUTUBE, LARGEST_IN_APPS = 2160, 1080  # short sides
# Platforms fix the sizes below. They are scaled down only for a video with a short side under this.
DRAFT_SIDE = 720
THUMBNAIL, COVER = (1280, 720), (3000, 3000)
CANVAS = (594, 1056)  # Spotify takes up to 1080 rows, and these are the most that are exactly 9:16
AUDIO_PADDING = 0.05  # seconds kept free under a Short's limit
LONGEST_FADE = 1.5  # seconds
STILLS = ("cover", "thumbnail")


def pieces_of(
    film: Film, name: Format, excerpt: range | None = None, marks: list[Mark] | None = None
) -> list[ReleaseFile]:
    """Returns a format's files. `excerpt` overrides its choice of frames, and `marks` the song's chapters."""
    frames, side = excerpt or film.frames, min(film.settings.picture.size)
    own, *_ = FILES[name]
    match name:
        case "youtube":
            return _youtube(film, frames, embedded_chapters(film.path) if marks is None else marks)
        case "short":
            return [_short(_shaped(film, (9, 16), min(side, LARGEST_IN_APPS)), excerpt)]
        case "square":
            return [VideoPiece(own, _shaped(film, (1, 1), min(side, LARGEST_IN_APPS)), frames)]
        case "canvas":
            return [_canvas(without_captions(_at_platform_size(film, CANVAS)))]
        case "master":
            return [VideoPiece(own, film, frames, ChunkOptions(prores=True))]
        case "cover":
            if not excerpt and (at := film.settings.release.cover_at) is not None:
                frame = film.frame_at(at, "cover_at")
                frames = range(frame, frame + 1)
            return [StillPiece(own, _at_platform_size(film, COVER), frames)]


def thumbnail_of(film: Film, frames: range | None) -> StillPiece:
    return StillPiece(FILES["youtube"][1], _at_platform_size(film, THUMBNAIL), frames or film.frames)


def _youtube(film: Film, frames: range, marks: list[Mark]) -> list[ReleaseFile]:
    video, _, text = FILES["youtube"]
    start, end = film.time_of(frames.start), min(film.time_of(frames.stop), film.duration)
    chapters = tuple(chapters_of(marks, score_of(film), start, end))
    wide = _shaped(film, (16, 9), min(*film.settings.picture.size, LARGEST_YOUTUBE))
    pieces: list[ReleaseFile] = [
        VideoPiece(video, wide, frames, chapters=chapters),
        thumbnail_of(film, frames),
    ]
    return [*pieces, TextPiece(text, chapters_text(chapters))] if chapters else pieces


def _short(film: Film, frames: range | None) -> VideoPiece:
    asked, score = film.settings.release.short, score_of(film)
    if frames and len(frames) > LONGEST_SHORT * film.fps:
        raise UserError(f"a Short lasts at most {LONGEST_SHORT} s; give a nearer --to, or set `short.start`")
    if not frames:
        if asked.start is not None:
            film.frame_at(asked.start, "short.start")
        longest = LONGEST_SHORT - AUDIO_PADDING - film.time_of(1)
        start, end = strongest_passage(score, plan_of(film).shots, longest, asked.start, asked.seconds)
        # On the nearest frames, as cuts are.
        first = min(round(start * film.fps), film.frames[-1])
        frames = film.frames[first : max(first + 1, round(end * film.fps)) if end < film.duration else None]
    frames = frames[: math.floor((LONGEST_SHORT - AUDIO_PADDING) * film.fps)]
    fade = min(LONGEST_FADE, film.time_of(len(frames)) / 4)
    return VideoPiece(FILES["short"][0], titled_from(film, frames.start), frames, fade=fade)


def _canvas(film: Film) -> VideoPiece:
    at, steering = film.settings.release.canvas.start, film.settings.steering
    if at is not None:
        film.frame_at(at, "canvas.start")
    # Any scene in the film may be looped, even one that is there only because it was pinned or kept.
    shown = {shot.scene for shot in plan_of(film).shots}
    allowed = [
        card.model_copy(update={"cast": card.cast or card.name in shown})
        for card in cards_of(film)
        if card.name in shown or (not steering.scene and steering.scenes.allows(card.name))
    ]
    loop = plan_loop(score_of(film), plan_of(film).shots, allowed, film.fps, at)
    return VideoPiece(FILES["canvas"][0], film, loop.frames, ChunkOptions(loop=loop))


def _at_platform_size(film: Film, size: tuple[int, int]) -> Film:
    return _shaped(film, size, min(size) * min(1, min(film.settings.picture.size) / DRAFT_SIDE))


def _shaped(film: Film, shape: tuple[int, int], short_side: float) -> Film:
    side = 2 * max(1, round(short_side / 2))
    size = tuple(2 * round(side * part / min(shape) / 2) for part in shape)
    picture = film.settings.picture.model_copy(update={"size": size})
    return film if size == film.settings.picture.size else film.with_settings(picture=picture)
