"""A labelled filmstrip of a whole video, under a timeline of the song's sections and cuts."""

import math

from PIL import Image, ImageDraw

from songstage.pipeline.base.progress import clock, counted, progress
from songstage.pipeline.film.film import Film
from songstage.pipeline.film.frame_inputs import (
    before_transition,
    drawing_seconds,
    shot_at,
    shot_frames,
    small_setup,
    spread,
    take_of,
)
from songstage.pipeline.film.steps.analyze import score_of
from songstage.pipeline.film.steps.direct import plan_of
from songstage.pipeline.film.steps.identity import identity_of
from songstage.pipeline.previews.style import (
    GAP,
    INK,
    MARGIN,
    PAPER,
    QUIET,
    section_colours,
    write,
    write_title,
)
from songstage.pipeline.tasks.gl_context import draw

TILE_PIXELS = 384 * 216
WIDTH = 2400  # pixels, rounded to whole tiles
MOST_TILES = 120
HEADER, CAPTION, BAND = 256, 46, 5


def filmstrip(film: Film) -> Image.Image:
    setup = small_setup(film, TILE_PIXELS)
    width, height = setup[0]
    columns = max(1, round(WIDTH / (width + GAP)))
    frames = [before_transition(film, frame) for frame in _tile_frames(film, columns)]
    across, down = width + GAP, height + CAPTION
    size = 2 * MARGIN + columns * across - GAP, HEADER + math.ceil(len(frames) / columns) * down + MARGIN // 2
    sheet = Image.new("RGB", size, PAPER)
    pen = ImageDraw.Draw(sheet)
    _title(pen, film)
    _timeline(pen, film, frames, sheet.width - 2 * MARGIN)

    score, cost = score_of(film), drawing_seconds(1, setup)
    colours = section_colours(score)
    with progress("Drawing", [cost] * len(frames)) as advance:
        for index, frame in enumerate(frames):
            x, y = MARGIN + index % columns * across, HEADER + index // columns * down
            picture = draw(take_of(film, range(frame, frame + 1)), frame, film.fps, setup).rgb()
            sheet.paste(Image.fromarray(picture), (x, y))
            shot, y = shot_at(film, frame), y + height
            # The band bridges the gap to the next tile of the same section.
            has_neighbour = (index + 1) % columns and index + 1 < len(frames)
            continues = has_neighbour and shot_at(film, frames[index + 1]).section == shot.section
            pen.rectangle(
                (x, y, x + (across if continues else width) - 1, y + BAND - 1), colours[shot.section]
            )
            section = f"{shot.section} {score.sections[shot.section].label}"
            told = shot.staging.episode.replace("-", " ") or shot.title
            caption = (clock(film.time_of(frame)), INK), (section, colours[shot.section]), (told, QUIET)
            for text, colour in caption:
                x += write(pen, (x, y + BAND + 21), text, 16 if width > height else 14, colour) + 8
            advance(cost)
    return sheet


def _tile_frames(film: Film, columns: int) -> list[int]:
    """Chooses frames for whole rows of tiles: one for every section, and the rest shared out by length."""
    sections: dict[int, range] = {}
    for frames, shot in shot_frames(film):
        sections[shot.section] = range(sections.get(shot.section, frames).start, frames.stop)
    wanted = max(len(sections), min(36, max(12, film.duration / 3)))
    wanted = columns * math.ceil(wanted / columns)
    if wanted > MOST_TILES:
        return spread(film.frames, MOST_TILES // columns * columns)
    counts = dict.fromkeys(sections, 1)
    for _ in range(wanted - len(sections)):
        counts[max(sections, key=lambda section: len(sections[section]) / (counts[section] + 0.5))] += 1
    return [frame for section, frames in sections.items() for frame in spread(frames, counts[section])]


def _title(pen: ImageDraw.ImageDraw, film: Film) -> None:
    score, plan = score_of(film), plan_of(film)
    facts = (
        clock(film.duration),
        f"{score.bpm:.0f} bpm in {score.metre}" if score.bpm else "no pulse",
        counted(len(plan.shots), "shot"),
        f"{identity_of(film).world} world",
        f"{plan.director} director",
        f"seed {film.settings.seed}",
    )
    write_title(pen, film.slug, facts)
    write(pen, (MARGIN, HEADER - 18), plan.logline, 20, INK)


def _timeline(pen: ImageDraw.ImageDraw, film: Film, frames: list[int], width: int) -> None:
    """A block for each section, as tall as its energy, over a tick for each cut and a dot for each tile."""
    score, plan, floor = score_of(film), plan_of(film), 176

    def x_at(seconds: float) -> int:
        return MARGIN + round(width * seconds / film.duration)

    for number, (section, colour) in enumerate(zip(score.sections, section_colours(score), strict=True)):
        left, right = x_at(section.start), x_at(section.end)
        pen.rectangle((left, floor - 26 - round(44 * section.energy), max(left, right - 3), floor), colour)
        if right - left > 44:
            write(pen, (left + 7, floor - 7), f"{number} {section.label}", 16, PAPER)
    for shot in plan.shots:
        pen.line((x_at(shot.start), floor + 5, x_at(shot.start), floor + 15), QUIET)
    for frame in frames:
        pen.circle((x_at(film.time_of(frame)), floor + 25), 2, INK)
    peak = x_at(plan.climax)
    pen.polygon(((peak - 6, floor - 86), (peak + 6, floor - 86), (peak, floor - 76)), INK)
    write(pen, (peak + 12 if peak < width - 40 else peak - 58, floor - 77), "climax", 15, INK)
