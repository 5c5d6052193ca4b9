from songstage.engine.direction.move import Move

MOVE = Move(
    about="Circles the lead, as far as the place and the time allow.",
    sizes=("wide", "medium"),
    tension=(0.3, 1.0),
    least_seconds=2.0,
)
