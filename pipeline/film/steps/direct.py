"""The unit that plans a film's shots, and its result."""

from functools import cache, lru_cache

from songstage.engine.audio.score import Score
from songstage.engine.direction.outline import Outline
from songstage.engine.direction.shot import Plan
from songstage.engine.direction.steering import Steering
from songstage.pipeline.executor.units import Place, Task, Unit
from songstage.pipeline.film.about import knowing, own_scene_tags
from songstage.pipeline.film.film import FILM_CACHE_SIZE, Film
from songstage.pipeline.film.plugin_scenes import cards_of, locations_of, restricted_to
from songstage.pipeline.film.shipped import shipped_names
from songstage.pipeline.film.steps.analyze import score_of
from songstage.pipeline.film.steps.identity import identity_of

PLAN = Task("songstage.pipeline.tasks.plan", "Directing", Place.CLIENT)


def direction_of(film: Film) -> tuple[Score | Outline, Steering]:
    names = [card.name for card in cards_of(film)]
    steering, kept = restricted_to(film.settings.steering, names), film.kept
    if not kept or not steering.story:
        return score_of(film), steering
    own = {"scene": names, "location": [card.name for card in locations_of(film)]}
    kept.check_names(cache(lambda kind: own[kind] if kind in own else shipped_names(kind)))
    return kept.outline or score_of(film), kept.with_defaults(steering)


def plan_unit(film: Film) -> Unit:
    source, steering = direction_of(film)
    identity = knowing(identity_of(film), film, own_scene_tags(film, film.code))
    return PLAN.unit(
        {
            "source": source,
            "identity": identity,
            "cards": cards_of(film),
            "steering": steering,
            "locations": locations_of(film),
        }
    )


@lru_cache(FILM_CACHE_SIZE)
def plan_of(film: Film) -> Plan:
    return Plan.model_validate_json(film.runner.fetch(plan_unit(film))["plan.json"])
