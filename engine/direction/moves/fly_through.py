from songstage.engine.direction.move import Move

MOVE = Move(
    about="Flies through the place to the lead.", sizes=("wide",), tension=(0.25, 1.0), least_seconds=2.5
)
