"""Buildings: each plan is an architecture, whose houses, towers and street furniture a city places."""

from collections.abc import Callable

from songstage.engine.actors.body_plan import BodyPlan, Pieces
from songstage.engine.actors.buildings import deco, domes, eaves, gables, neon, quarter, slabs, tenements
from songstage.engine.actors.shapes import Shapes


def _plan(build: Callable[[Shapes], Pieces], *tags: str, **suits: float) -> BodyPlan:
    return BodyPlan(build, (), suits, has_front=True, tags=tags)


PLANS = {
    "deco": _plan(deco.build, "jazz", "period", "ornate", "disco", swing=0.3, electronic=0.45),
    "neon": _plan(neon.build, "neon", "cyberpunk", "synthwave", "techno", electronic=0.85),
    "gables": _plan(
        gables.build, "village", "folk", "castle", "gothic", electronic=0.1, space=0.4, harshness=0.15
    ),
    "eaves": _plan(eaves.build, "japan", harshness=0.15, electronic=0.45),
    "domes": _plan(domes.build, "desert", space=0.7, electronic=0.15, harshness=0.2),
    "slabs": _plan(slabs.build, "industrial", "minimal", "modern", harshness=0.85, mood=0.25),
    "tenements": _plan(
        tenements.build, "hip-hop", "blues", "punk", "factory", space=0.2, harshness=0.45, mood=0.5
    ),
    "quarter": _plan(quarter.build, "sci-fi", space=1, electronic=1, radiant=1),
}
