"""The unit that chooses a film's identity, and its result."""

from functools import lru_cache

from songstage.engine.look.identity import Identity
from songstage.pipeline.executor.units import Place, Task, Unit
from songstage.pipeline.film.about import shared_theme, theme_of
from songstage.pipeline.film.cover import colours_for
from songstage.pipeline.film.film import FILM_CACHE_SIZE, Film
from songstage.pipeline.film.steps.analyze import score_of

IDENTITY = Task("songstage.pipeline.tasks.identity", "Finding a look", Place.CLIENT)


def identity_unit(film: Film) -> Unit:
    settings, kept = film.settings, film.kept
    shared_cast = None if kept else settings.company
    source = (
        kept.document.identity
        if kept
        else (score_of(film).summary, settings.seed, film.fingerprint, theme_of(film))
    )
    inputs = {
        "source": source,
        "company": shared_cast and (shared_cast.name, shared_cast.seed, shared_theme(shared_cast.about)),
        "world": settings.look.world,
        "colours": colours_for(film),
    }
    return IDENTITY.unit(inputs)


@lru_cache(FILM_CACHE_SIZE)
def identity_of(film: Film) -> Identity:
    return Identity.model_validate_json(film.runner.fetch(identity_unit(film))["identity.json"])
