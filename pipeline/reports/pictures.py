"""The report's pictures. All come from what the build has already drawn."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import ceil

from PIL import Image, ImageDraw

from songstage.pipeline.base.progress import clock
from songstage.pipeline.film.film import Film
from songstage.pipeline.film.frame_inputs import shot_at, spread
from songstage.pipeline.film.steps.chunks import ChunkedVideo
from songstage.pipeline.film.steps.direct import plan_of
from songstage.pipeline.film.steps.probes import probe_pictures
from songstage.pipeline.media.reading import segment_pictures
from songstage.pipeline.previews.style import INK, PAPER, QUIET, plain, write

TILES = 12
STRIP_WIDTH = 800  # at most, so that `dvc plots diff` fits two on a screen
GAP, CAPTION = 8, 24
POSTER_SIDE = 960
LABEL_LETTERS = 18  # at most, which leaves room for the note


@dataclass(frozen=True)
class Tile:
    picture: Image.Image
    label: str
    note: str  # in fainter letters


@dataclass(frozen=True)
class Strip:
    """One labelled picture of many frames. The page shows each tile by cropping it, so a song is one file."""

    image: Image.Image
    tile: tuple[int, int]
    corners: dict[int, tuple[int, int]]  # by frame


def filmstrip(film: Film) -> Strip:
    """Uses the probe frames nearest to evenly spread times, so that two builds show the same ones."""
    probes = probe_pictures(film)
    drawn = sorted(probes)
    moments = spread(film.frames, 2 * TILES)[:: 2 if len(drawn) > TILES else 1] if drawn else []
    frames = sorted({min(drawn, key=lambda frame: abs(frame - moment)) for moment in moments})
    return strip_of(film, {frame: Image.fromarray(probes[frame]) for frame in frames})


def strip_of(film: Film, pictures: dict[int, Image.Image]) -> Strip:
    tiles = [
        Tile(picture, clock(film.time_of(frame)), shot_at(film, frame).title)
        for frame, picture in pictures.items()
    ]
    size = _tile_size(tiles)
    sheet, corners = sheet_of(tiles, columns=max(1, min(len(tiles), STRIP_WIDTH // (size[0] + GAP))))
    return Strip(sheet, size, dict(zip(pictures, corners, strict=True)))


def sheet_of(tiles: Sequence[Tile], columns: int) -> tuple[Image.Image, list[tuple[int, int]]]:
    """Lays out tiles of one size in rows. Returns the picture, and each tile's top left corner in it."""
    width, height = _tile_size(tiles)
    across, down = width + GAP, height + CAPTION
    sheet = Image.new("RGB", (columns * across + GAP, ceil(len(tiles) / columns) * down + GAP), PAPER)
    corners = [(GAP + n % columns * across, GAP + n // columns * down) for n in range(len(tiles))]
    pen = ImageDraw.Draw(sheet)
    for tile, (x, y) in zip(tiles, corners, strict=True):
        sheet.paste(tile.picture, (x, y))
        x += write(pen, (x, y + height + 16), plain(tile.label)[:LABEL_LETTERS], 12, INK) + 6
        write(pen, (x, y + height + 16), plain(tile.note), 12, QUIET)
    return sheet, corners


def _tile_size(tiles: Sequence[Tile]) -> tuple[int, int]:
    return tiles[0].picture.size if tiles else (16, 16)


def poster(video: ChunkedVideo) -> Image.Image:
    """Returns the first frame of a chunk just after the climax, since that needs no other frame decoded."""
    film = video.film
    starts = [frames.start for frames in video.chunks()]
    frame = next((start for start in starts if film.time_of(start) > plan_of(film).climax + 1), starts[-1])
    return video_frames(video, [frame], POSTER_SIDE)[frame]


def video_frames(video: ChunkedVideo, frames: Iterable[int], longest_side: int) -> dict[int, Image.Image]:
    """Decodes frames from the chunks, since a video that fails the flash check is never written."""
    pictures: dict[int, Image.Image] = {}
    frames = sorted(frames)
    for span, chunk in video.chunks().items():
        if numbers := [frame - span.start for frame in frames if frame in span]:
            found = segment_pictures(video.film.runner.fetch(chunk)["segment.mp4"], numbers, longest_side)
            pictures |= {span.start + number: picture for number, picture in found.items()}
    return pictures
