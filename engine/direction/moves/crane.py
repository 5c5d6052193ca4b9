from songstage.engine.direction.move import Move

MOVE = Move(about="Rises from the floor, or comes down to it.", sizes=("wide", "medium"), least_seconds=2.2)
