"""What a figure does besides dancing, read from actions.toml."""

from functools import cache
from typing import Literal

from songstage.engine.actors.figures.motion import Motion
from songstage.engine.actors.figures.moves import Move, chained, table

Action = Literal["fly", "swim", "sing"]


@cache
def action(name: Action) -> Motion:
    """A loop of upright poses. In `fly` and `swim` the toes are clear of the floor."""
    return chained([Move.model_validate(table("actions")[name])], snap=0)
