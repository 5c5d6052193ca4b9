"""The camera's moves in a location. Each file has one, as `MOVE`."""

from songstage.engine.direction.move import Move
from songstage.engine.discovery import module_in, names_in

MOVES: dict[str, Move] = {name: module_in(__name__, name).MOVE for name in names_in(__name__)}
