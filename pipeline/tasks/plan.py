"""Plans a song's shots."""

from songstage.engine.audio.score import Score
from songstage.engine.direction.plan import direct
from songstage.engine.direction.shot import SceneCard
from songstage.engine.direction.steering import Steering
from songstage.engine.look.identity import Identity


def run(
    score: Score, identity: Identity, cards: tuple[SceneCard, ...], steering: Steering
) -> dict[str, bytes]:
    return {"plan.json": direct(score, identity, cards, steering).model_dump_json(indent=1).encode()}
