"""A painter's films, takes and renderers, each kept for as long as that makes the next frame sooner."""

import math
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from PIL import Image

from songstage.engine.direction.shot import Shot
from songstage.engine.render.device import Device
from songstage.engine.render.renderer import Renderer
from songstage.engine.scenes.take import Take
from songstage.pipeline.bank.bank import Bank
from songstage.pipeline.bank.resolve import Request
from songstage.pipeline.bank.validate import check_song, check_top_level, shipped_names
from songstage.pipeline.executor.runner import CachedRunner
from songstage.pipeline.film.captions import captions_in
from songstage.pipeline.film.film import FILM_CACHE_SIZE, Film
from songstage.pipeline.film.frame_inputs import full_setup, shot_at, small_setup, take_of
from songstage.pipeline.studio.query import SongQuery
from songstage.pipeline.tasks.gl_context import Setup, device, with_live_gl_context

RENDERERS_KEPT = 4

_runner = CachedRunner()  # a new one would look through the whole store before its first work
_renderers: dict[Setup, tuple[Device, Renderer]] = {}  # the last used comes last


@lru_cache(FILM_CACHE_SIZE)
def film_of(subject: SongQuery) -> Film:
    check_top_level(subject.params, Path.cwd(), shipped_names)
    check_song(subject.params, Path.cwd(), subject.slug)
    return _before_rerolls(subject).with_settings(steering=subject.params.settings(subject.slug).steering)


@lru_cache(1)
def take_for(subject: SongQuery, frames: range, shot: Shot | None = None) -> Take:
    """What `take_of` gives. Asked again it is the same object, which the renderer need not lay out anew."""
    film = film_of(subject)
    take = take_of(_before_rerolls(subject), frames, shot or shot_at(film, frames.start))
    return take if shot else replace(take, captions=captions_in(film, frames))


def setup_of(film: Film, rows: int, fine: bool = False) -> Setup:
    """With a short side of up to `rows`, as a draft unless `fine`."""
    size, quality, effects = full_setup(film)
    if rows < min(size):
        size, _, _ = small_setup(film, round(math.prod(size) * (rows / min(size)) ** 2))
    return size, quality if fine else "draft", effects


def drawn(film: Film, take: Take, number: int, setup: Setup) -> Image.Image:
    def draw() -> Image.Image:
        renderer = _renderer(setup)
        renderer.draw(take, film.time_of(number), film.time_of(1))
        return Image.fromarray(renderer.rgb())

    return with_live_gl_context(draw)


def _before_rerolls(subject: SongQuery) -> Film:
    """One film for all that differ only in their sections, whose song and bodies are then read once."""
    settings = subject.params.settings(subject.slug)
    steering = settings.steering.model_copy(update={"sections": {}})
    return _first_film(replace(subject, digest=settings.model_copy(update={"steering": steering}).digest()))


@lru_cache(FILM_CACHE_SIZE)
def _first_film(subject: SongQuery) -> Film:
    bank = Bank(Path.cwd())
    return Request(bank, subject.params, {subject.slug: subject.path}, _runner, bank.models).film()


def _renderer(setup: Setup) -> Renderer:
    """One is kept for each of a few sizes, since making one costs several frames."""
    if any(made_on is not device() for made_on, _ in _renderers.values()):
        _renderers.clear()  # they went with a lost context
    kept = _renderers.pop(setup) if setup in _renderers else (device(), Renderer(device(), *setup))
    _renderers[setup] = kept
    if len(_renderers) > RENDERERS_KEPT:
        _renderers.pop(next(iter(_renderers)))[1].release()
    return kept[1]
