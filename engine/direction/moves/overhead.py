from songstage.engine.direction.move import Move

MOVE = Move(about="Looks straight down, and turns.", sizes=("wide", "medium"), least_seconds=1.2)
