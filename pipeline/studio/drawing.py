"""Draws frames in a studio worker, and caches the films and takes that the next frame is likely to need."""

import math
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from PIL import Image

from songstage.engine.direction.shot import Shot
from songstage.engine.scenes.take import Take
from songstage.pipeline.bank.bank import Bank
from songstage.pipeline.bank.resolve import Request
from songstage.pipeline.bank.validate import check_song, check_top_level
from songstage.pipeline.executor.runner import CachedRunner
from songstage.pipeline.film.captions import captions_in
from songstage.pipeline.film.film import FILM_CACHE_SIZE, Film
from songstage.pipeline.film.frame_inputs import full_setup, incoming_shot, shot_at, small_setup, take_of
from songstage.pipeline.film.shipped import shipped_names
from songstage.pipeline.studio.query import SongQuery
from songstage.pipeline.tasks.gl_context import Setup, renderer_for, with_live_gl_context

RENDERERS_KEPT = 5

_runner = CachedRunner()  # a new one would look through the whole store before its first work


@lru_cache(FILM_CACHE_SIZE)
def film_of(query: SongQuery) -> Film:
    check_top_level(query.params, Path.cwd(), shipped_names)
    check_song(query.params, Path.cwd(), query.slug)
    return _before_rerolls(query).with_settings(steering=query.params.settings(query.slug).steering)


@lru_cache(1)
def take_for(query: SongQuery, frames: range, shot: Shot | None = None) -> Take:
    """A cached `take_of`. Given the same object again, the renderer need not lay the scene out again."""
    film = film_of(query)
    take = take_of(_before_rerolls(query), frames, shot or shot_at(film, frames.start))
    if shot:
        return take
    following = incoming_shot(film, frames)
    incoming = take_of(_before_rerolls(query), frames, following) if following else None
    return replace(take, captions=captions_in(film, frames), incoming=incoming)


def setup_of(film: Film, rows: int, fine: bool = False) -> Setup:
    """The film's setup, scaled down to a short side of `rows` at most, and a draft unless `fine`."""
    size, quality, effects = full_setup(film)
    if rows < min(size):
        size, _, _ = small_setup(film, round(math.prod(size) * (rows / min(size)) ** 2))
    return size, quality if fine else "draft", effects


def drawn(film: Film, take: Take, number: int, setup: Setup) -> Image.Image:
    def draw() -> Image.Image:
        renderer = renderer_for(setup, keep=RENDERERS_KEPT)
        renderer.draw(take, film.time_of(number), film.time_of(1))
        return Image.fromarray(renderer.rgb())

    return with_live_gl_context(draw)


def _before_rerolls(query: SongQuery) -> Film:
    """The film without its sections' and shots' steering, so that an edit does not reload song and bodies."""
    settings = query.params.settings(query.slug)
    steering = settings.steering.model_copy(update={"sections": {}, "shots": {}})
    return _first_film(replace(query, digest=settings.model_copy(update={"steering": steering}).digest()))


@lru_cache(FILM_CACHE_SIZE)
def _first_film(query: SongQuery) -> Film:
    bank = Bank(Path.cwd())
    return Request(bank, query.params, {query.slug: query.path}, _runner, bank.models).film()
