"""The camera's moves in a location. Each file has one, as `MOVE`."""

from songstage.engine.direction.move import Move
from songstage.engine.discovery import module_in, names_in

_PACKAGE = "songstage.engine.direction.moves"  # spelt out, so that code hashes cover its files
MOVES: dict[str, Move] = {name: module_in(_PACKAGE, name).MOVE for name in names_in(_PACKAGE)}
