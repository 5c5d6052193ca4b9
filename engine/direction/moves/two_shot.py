from songstage.engine.direction.move import Move

MOVE = Move(
    about="Holds the lead and the other in profile.",
    sizes=("wide", "medium"),
    needs="other",
    least_seconds=1.2,
)
