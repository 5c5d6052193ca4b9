"""Plans each song's shots."""

from functools import lru_cache

from songstage.engine.audio.score import Score
from songstage.engine.direction.outline import Outline
from songstage.engine.direction.shot import Plan
from songstage.engine.direction.steering import Steering
from songstage.pipeline.bank import Bank
from songstage.pipeline.film import FILMS_IN_MIND, Film
from songstage.pipeline.own_scenes import among, cards_of
from songstage.pipeline.shelf import shelf
from songstage.pipeline.stages.analyze import score_of
from songstage.pipeline.stages.identity import identity_of
from songstage.pipeline.units import Place, Task, Unit

PLAN = Task("songstage.pipeline.tasks.plan", "Directing", Place.CLIENT)


def direction_of(film: Film) -> tuple[Score | Outline, Steering]:
    """What a film's shots are planned from."""
    names = [card.name for card in cards_of(film)]
    steering, kept = among(film.settings.steering, names), film.kept
    if not kept or not steering.story:
        return score_of(film), steering
    kept.check_scenes(names)
    return kept.outline or score_of(film), kept.under(steering)


def plan_unit(film: Film) -> Unit:
    source, steering = direction_of(film)
    return PLAN.unit(
        {"source": source, "identity": identity_of(film), "cards": cards_of(film), "steering": steering}
    )


@lru_cache(FILMS_IN_MIND)
def plan_of(film: Film) -> Plan:
    return Plan.model_validate_json(film.workshop.fetch(plan_unit(film))["plan.json"])


def run(bank: Bank) -> None:
    with shelf(bank, "plans", after="bodies") as out:
        out.stock(lambda film: {"": plan_unit(film)})
