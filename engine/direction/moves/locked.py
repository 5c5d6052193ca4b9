from songstage.engine.direction.move import Move

MOVE = Move(about="Stands still, and lets the lead move in the frame.", least_seconds=0.6)
