"""Draws a song's actors on turntables: a labelled row of headings for each, lit as at the climax."""

import math
from dataclasses import replace
from functools import partial

from PIL import Image, ImageDraw

from songstage.engine.actors.spec import ActorSpec
from songstage.engine.scenes.turntable import turntable
from songstage.pipeline.base.progress import progress
from songstage.pipeline.film.film import Film
from songstage.pipeline.film.frame_inputs import drawing_seconds, take_of
from songstage.pipeline.film.steps.actors import base_name, cast_of
from songstage.pipeline.film.steps.bake import bodies_of
from songstage.pipeline.film.steps.direct import plan_of
from songstage.pipeline.film.steps.identity import identity_of
from songstage.pipeline.previews.style import GAP, INK, MARGIN, PAPER, QUIET, plain, write, write_title
from songstage.pipeline.tasks.gl_context import renderer_for

HEADINGS = (0, 35, 80, 150)  # degrees: uneven, or a symmetric body would show one side four times
COLUMNS = 2  # of actors, under the protagonist
TILE = 284
HEADER, CAPTION, GUTTER = 100, 58, 32


def cast_sheet(film: Film) -> Image.Image:
    lead, *others = cast_of(film).actors
    row = len(HEADINGS) * (TILE + GAP) - GAP
    width = COLUMNS * (row + GUTTER) - GUTTER
    large = (width + GAP) // len(HEADINGS) - GAP
    top = HEADER + large + CAPTION
    places = [(lead, MARGIN, HEADER, large)] + [
        (actor, MARGIN + index % COLUMNS * (row + GUTTER), top + index // COLUMNS * (TILE + CAPTION), TILE)
        for index, actor in enumerate(others)
    ]
    height = top + math.ceil(len(others) / COLUMNS) * (TILE + CAPTION) + MARGIN // 2
    sheet = Image.new("RGB", (width + 2 * MARGIN, height), PAPER)
    pen, identity = ImageDraw.Draw(sheet), identity_of(film)
    facts = (
        f"{identity.world} world",
        f"{identity.protagonist.profile.sides} sides",
        f"seed {film.settings.seed}",
        f"turned by {', '.join(map(str, HEADINGS))} degrees",
    )
    write_title(pen, film.slug, facts)

    frame = film.frame_at(min(plan_of(film).climax + 1, film.duration), "the climax")
    actors = {actor.role: actor for actor in (lead, *others)}
    take = replace(take_of(film, range(frame, frame + 1)), actors=actors, bodies=bodies_of(film))
    take = replace(take, shot=take.shot.model_copy(update={"fade_in": 0, "fade_out": 0}))
    setups = [((side, side), "standard", film.settings.picture.effects) for *_, side in places]
    costs = [drawing_seconds(len(HEADINGS), setup) for setup in setups]
    with progress("Drawing", costs) as advance:
        for (actor, x, y, side), setup, cost in zip(places, setups, costs, strict=True):
            renderer = renderer_for(setup)
            for index, heading in enumerate(HEADINGS):
                frame_at = partial(turntable, take, actor.role, heading=math.radians(heading))
                renderer.draw_frames(take, frame_at, film.time_of(frame), 0)
                sheet.paste(Image.fromarray(renderer.rgb()), (x + index * (side + GAP), y))
            _label(pen, (x, y + side + 27), film, actor)
            advance(cost)
    return sheet


def _label(pen: ImageDraw.ImageDraw, baseline: tuple[int, int], film: Film, actor: ActorSpec) -> None:
    (x, y), base = baseline, base_name(film, actor)
    x += write(pen, baseline, actor.role, 21, INK) + 20
    facts = (
        f"{actor.archetype}: {actor.plan}",
        base and f"base: {plain(base)}",
        f"{actor.scale:.1f} m",
        f"{bodies_of(film)[actor.role].triangles:,} triangles",
    )
    for fact in filter(None, facts):
        x += write(pen, (x, y), fact, 17, QUIET) + 22
