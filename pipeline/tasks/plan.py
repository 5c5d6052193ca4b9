"""Plans a song's shots."""

from songstage.engine.audio.score import Score
from songstage.engine.direction.card import LocationCard, SceneCard
from songstage.engine.direction.outline import Outline
from songstage.engine.direction.plan import direct, plan_from_outline
from songstage.engine.direction.steering import Steering
from songstage.engine.look.identity import Identity


def run(
    source: Score | Outline,
    identity: Identity,
    cards: tuple[SceneCard, ...],
    steering: Steering,
    locations: tuple[LocationCard, ...],
) -> dict[str, bytes]:
    """`source` is the song's score, or the outline of a kept film."""
    if isinstance(source, Outline):
        plan = plan_from_outline(source, identity, cards, steering, locations)
    else:
        plan = direct(source, identity, cards, steering, locations)
    return {"plan.json": plan.model_dump_json(indent=1).encode()}
