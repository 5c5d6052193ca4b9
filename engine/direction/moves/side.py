from songstage.engine.direction.move import Move

MOVE = Move(
    about="Tracks sideways, with things passing in front.", sizes=("wide", "medium"), least_seconds=1.5
)
