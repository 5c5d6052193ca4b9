from songstage.engine.direction.move import Move

MOVE = Move(about="Backs away before the lead.", sizes=("medium", "close"), needs="travel")
