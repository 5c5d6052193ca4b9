from songstage.engine.direction.move import Move

MOVE = Move(
    about="Starts close, and pulls back to show the place or the set piece.",
    sizes=("wide",),
    least_seconds=2.5,
)
