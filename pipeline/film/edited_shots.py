"""A film's outline before and after its params, and warnings about edits to shots that do not fit it."""

from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from songstage.engine.direction.card import LocationCard, SceneCard
from songstage.engine.direction.drafting import outline_of
from songstage.engine.direction.edits import unheeded
from songstage.engine.direction.outline import Outline, steered
from songstage.engine.direction.steering import Steering
from songstage.engine.errors import UserError
from songstage.engine.look.identity import Identity
from songstage.pipeline.base.progress import say
from songstage.pipeline.film.about import knowing, own_scene_tags
from songstage.pipeline.film.film import FILM_CACHE_SIZE, Film
from songstage.pipeline.film.plugin_scenes import cards_of, locations_of
from songstage.pipeline.film.steps.direct import direction_of
from songstage.pipeline.film.steps.identity import identity_of


class Draft(NamedTuple):
    """The arguments of `steered` and of `plan_from_outline`."""

    outline: Outline
    identity: Identity
    cards: tuple[SceneCard, ...]
    steering: Steering
    locations: tuple[LocationCard, ...]


@lru_cache(FILM_CACHE_SIZE)
def draft_of(film: Film) -> Draft:
    source, steering = direction_of(film)
    identity = knowing(identity_of(film), film, own_scene_tags(film, film.code))
    rest = identity, cards_of(film), steering, locations_of(film)
    return Draft(source if isinstance(source, Outline) else outline_of(source, *rest), *rest)


def warn_about_edits(film: Film) -> None:
    """These are no errors, since another seed, story or director cuts the song elsewhere."""
    steering = film.settings.steering
    with suppress(UserError):  # whatever needs the plan reports it
        for line in unheeded(steered(*draft_of(film)), steering) if steering.shots else ():
            say(f"{film.slug}: {line}")
