"""The bench's pictures on one sheet, each over its label and its figures."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from PIL import Image, ImageDraw

from songstage.engine.colour import Pixels
from songstage.pipeline.authoring.bench.stats import PictureStats
from songstage.pipeline.previews.style import GAP, INK, MARGIN, PAPER, QUIET, plain, write, write_title

HEADER, LINE, TYPE = 96, 20, 14
NARROWEST = 720  # the title's room
FIGURE_WIDTH = 180


@dataclass(frozen=True)
class Tile:
    label: str
    rgb: Pixels
    figures: PictureStats


def bench_sheet(title: str, facts: Iterable[str], tiles: Sequence[Tile], columns: int) -> Image.Image:
    height, width, _ = tiles[0].rgb.shape
    abreast = max(1, min(3, width // FIGURE_WIDTH))  # figures on a line
    across = max(width, FIGURE_WIDTH) + GAP
    down = height + LINE * (2 + math.ceil(3 / abreast))
    size = max(columns * across - GAP, NARROWEST), math.ceil(len(tiles) / columns) * down
    sheet = Image.new("RGB", (size[0] + 2 * MARGIN, size[1] + HEADER + MARGIN // 4), PAPER)
    pen = ImageDraw.Draw(sheet)
    write_title(pen, title, facts)
    for index, tile in enumerate(tiles):
        x, y = MARGIN + index % columns * across, HEADER + index // columns * down
        sheet.paste(Image.fromarray(tile.rgb), (x, y))
        write(pen, (x, y + height + LINE), plain(tile.label), TYPE + 1, INK)
        for number, line in enumerate(tile.figures.lines()):
            row, column = divmod(number, abreast)
            write(pen, (x + column * FIGURE_WIDTH, y + height + LINE * (2 + row)), line, TYPE, QUIET)
    return sheet
