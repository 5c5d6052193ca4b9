"""What a figure does besides dancing, read from actions.toml."""

from functools import cache

from songstage.engine.actors.figures.motion import Motion
from songstage.engine.actors.figures.moves import Move, chained, table


@cache
def motion_of(action: str) -> Motion:
    """A loop of upright poses. In `fly` and `swim` the toes are clear of the floor."""
    return chained([Move.model_validate(table("actions")[action])], snap=0)
