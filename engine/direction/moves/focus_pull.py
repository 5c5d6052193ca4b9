from songstage.engine.direction.move import Move

MOVE = Move(
    about="Shifts the focus between the lead and the other.",
    sizes=("medium", "close"),
    needs="other",
    tension=(0.0, 0.75),
    least_seconds=1.8,
)
