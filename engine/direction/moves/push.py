from songstage.engine.direction.move import Move

MOVE = Move(about="Closes in on the lead.", least_seconds=1.2)
