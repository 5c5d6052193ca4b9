from songstage.engine.direction.move import Move

MOVE = Move(
    about="Looks up from the floor, through a short lens.",
    sizes=("wide", "medium"),
    tension=(0.35, 1.0),
    least_seconds=0.8,
)
