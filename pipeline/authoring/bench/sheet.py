"""Lays out the bench's pictures on one sheet, each above its label and statistics."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from PIL import Image, ImageDraw

from songstage.engine.colour import Pixels
from songstage.pipeline.authoring.bench.stats import PictureStats
from songstage.pipeline.previews.style import GAP, INK, MARGIN, PAPER, QUIET, plain, write, write_title

HEADER, LINE, FONT_SIZE = 96, 20, 14
MIN_WIDTH = 720  # pixels, to fit the title
STAT_WIDTH = 180


@dataclass(frozen=True)
class BenchTile:
    label: str
    rgb: Pixels
    stats: PictureStats


def bench_sheet(title: str, facts: Iterable[str], tiles: Sequence[BenchTile], columns: int) -> Image.Image:
    height, width, _ = tiles[0].rgb.shape
    per_line = max(1, min(3, width // STAT_WIDTH))
    across = max(width, STAT_WIDTH) + GAP
    down = height + LINE * (2 + math.ceil(3 / per_line))
    size = max(columns * across - GAP, MIN_WIDTH), math.ceil(len(tiles) / columns) * down
    sheet = Image.new("RGB", (size[0] + 2 * MARGIN, size[1] + HEADER + MARGIN // 4), PAPER)
    pen = ImageDraw.Draw(sheet)
    write_title(pen, title, facts)
    for index, tile in enumerate(tiles):
        x, y = MARGIN + index % columns * across, HEADER + index // columns * down
        sheet.paste(Image.fromarray(tile.rgb), (x, y))
        write(pen, (x, y + height + LINE), plain(tile.label), FONT_SIZE + 1, INK)
        for number, line in enumerate(tile.stats.lines()):
            row, column = divmod(number, per_line)
            write(pen, (x + column * STAT_WIDTH, y + height + LINE * (2 + row)), line, FONT_SIZE, QUIET)
    return sheet
