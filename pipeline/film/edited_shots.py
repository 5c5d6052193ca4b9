"""A film's outline with its params applied, and warnings about the edits to shots that do not fit it."""

from contextlib import suppress
from functools import lru_cache

from songstage.engine.direction.drafting import outline_of
from songstage.engine.direction.edits import unheeded
from songstage.engine.direction.outline import Outline, steered
from songstage.engine.errors import UserError
from songstage.pipeline.base.progress import say
from songstage.pipeline.film.about import knowing, own_scene_tags
from songstage.pipeline.film.film import FILM_CACHE_SIZE, Film
from songstage.pipeline.film.plugin_scenes import cards_of, locations_of
from songstage.pipeline.film.steps.direct import direction_of
from songstage.pipeline.film.steps.identity import identity_of


@lru_cache(FILM_CACHE_SIZE)
def edited_outline(film: Film, *, retimed: bool = True) -> Outline:
    """The outline of the film's plan. Unless `retimed`, a kept one has the times of its own master."""
    source, steering = direction_of(film)
    identity = knowing(identity_of(film), film, own_scene_tags(film, film.code))
    choices = identity, cards_of(film), steering, locations_of(film)
    if not isinstance(source, Outline):
        source = outline_of(source, *choices)
    elif film.kept and not retimed:
        source = film.kept.document.outline()
    return steered(source, *choices)


def warn_about_edits(film: Film) -> None:
    """These are no errors, since another seed, story or director cuts the song elsewhere."""
    steering = film.settings.steering
    with suppress(UserError):  # whatever needs the plan reports it
        for line in unheeded(edited_outline(film), steering) if steering.shots else ():
            say(f"{film.slug}: {line}")
