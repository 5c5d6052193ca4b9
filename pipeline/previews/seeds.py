"""Draws one song at several seeds ("takes"), each shown by a few representative frames."""

from collections.abc import Sequence

from PIL import Image, ImageDraw

from songstage.engine.direction.shot import Shot
from songstage.pipeline.base.progress import clock, counted, progress
from songstage.pipeline.film.film import Film
from songstage.pipeline.film.frame_inputs import (
    actors_in,
    drawing_seconds,
    shot_at,
    shot_frames,
    small_setup,
    spread,
    take_of,
)
from songstage.pipeline.film.steps.actors import cast_of
from songstage.pipeline.film.steps.bake import body_unit
from songstage.pipeline.film.steps.direct import plan_of
from songstage.pipeline.film.steps.identity import identity_of
from songstage.pipeline.previews.style import GAP, INK, MARGIN, PAPER, QUIET, plain, write, write_title
from songstage.pipeline.tasks.gl_context import draw

FRAMES = 4
TILE_PIXELS = 400 * 225
WIDTH = 2400  # at most, unless one take is wider
HEADER, HEADING, CAPTION, GUTTER = 100, 44, 66, 40


def at_seed(film: Film, seed: int) -> Film:
    """Returns the film that `songs.SLUG.seed` would give. A kept film at its own seed is unchanged."""
    return film if seed == film.settings.seed else film.with_settings(seed=seed)


def representative_frames(film: Film, count: int = FRAMES) -> list[int]:
    """Returns the middle frames of the opening shot, the climax, and shots of the most used other scenes."""
    spans = shot_frames(film)
    time = {shot.title: sum(len(it) for it, other in spans if other.title == shot.title) for _, shot in spans}
    if len(spans) < count:
        return spread(film.frames, count)
    climax = next((span for span in spans if span[1].act == "climax"), spans[-1])
    chosen = [climax] if climax is spans[0] else [climax, spans[0]]

    def novelty(span: tuple[range, Shot]) -> tuple[float, ...]:
        frames, shot = span
        seen = sum(shot.title == other.title for _, other in chosen)
        apart = min(abs(frames.start - other.start) for other, _ in chosen)
        return -seen, not shot.fade_out, shot.size != "close", time[shot.title], apart

    while len(chosen) < count:
        chosen.append(max((span for span in spans if span not in chosen), key=novelty))
    return sorted(frames[len(frames) // 2] for frames, _ in chosen[:count])


def take_frames(film: Film, pixels: int = TILE_PIXELS, count: int = FRAMES) -> dict[int, Image.Image]:
    """Draws the film's `representative_frames` on this thread, and returns them by frame number."""
    setup = small_setup(film, pixels)
    return {
        frame: Image.fromarray(
            draw(take_of(film, range(frame, frame + 1), bake_all=False), frame, film.fps, setup).rgb()
        )
        for frame in representative_frames(film, count)
    }


def _take_facts(film: Film) -> tuple[str, ...]:
    lead, plan = cast_of(film).actors[0], plan_of(film)
    return (
        f"{identity_of(film).world} world",
        f"{plan.director} director",
        counted(len(plan.shots), "shot"),
        f"lead: {lead.archetype}, {lead.plan}",
    )


def how_to_choose(film: Film, seed: int) -> str:
    """Returns the option or command that chooses `seed` for the song."""
    if not film.kept:
        return f"--set songs.{film.slug}.seed={seed}"
    return "kept" if seed == film.settings.seed else f"songstage keep {film.slug} --replace --seed {seed}"


def takes_sheet(film: Film, seeds: Sequence[int]) -> Image.Image:
    takes = [at_seed(film, seed) for seed in seeds]
    film.runner.make(
        body_unit(take, actor)
        for take in takes
        for frame in representative_frames(take)
        for actor in actors_in(take, shot_at(take, frame)).values()
    )
    setup = small_setup(film, TILE_PIXELS)
    width, height = setup[0]
    across, down = FRAMES * (width + GAP) - GAP + GUTTER, HEADING + height + CAPTION
    columns = max(1, min(len(takes), WIDTH // across))
    rows = -(-len(takes) // columns)
    sheet = Image.new("RGB", (2 * MARGIN + columns * across - GUTTER, HEADER + rows * down), PAPER)
    pen = ImageDraw.Draw(sheet)
    hint = () if film.kept else ("to settle on one, put its seed under the song in params.yaml",)
    write_title(pen, film.slug, (clock(film.duration), counted(len(takes), "take"), *hint))

    cost = drawing_seconds(FRAMES, setup)
    with progress("Drawing", [cost] * len(takes)) as advance:
        for index, (seed, take) in enumerate(zip(seeds, takes, strict=True)):
            left, top = MARGIN + index % columns * across, HEADER + index // columns * down + HEADING
            x = left + write(pen, (left, top - 13), f"seed {seed}", 24, INK) + 24
            for fact in _take_facts(take):
                x += write(pen, (x, top - 13), fact, 16, QUIET) + 22
            for place, (frame, picture) in enumerate(take_frames(take).items()):
                x = left + place * (width + GAP)
                sheet.paste(picture, (x, top))
                caption = f"{clock(take.time_of(frame))}  {shot_at(take, frame).title}"
                write(pen, (x, top + height + 20), caption, 14, QUIET)
            line = how_to_choose(film, seed)
            line = line if plain(line) == line else line.replace(film.slug, "SLUG")  # the font is ASCII only
            write(pen, (left, top + height + 46), line, 17, INK)
            advance(cost)
    return sheet
