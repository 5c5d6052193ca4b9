from songstage.engine.direction.move import Move

MOVE = Move(
    about="Looks over the lead's shoulder at the other.",
    sizes=("medium", "close"),
    needs="other",
    least_seconds=1.2,
)
