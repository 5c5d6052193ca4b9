from songstage.engine.direction.move import Move

MOVE = Move(
    about="Closes in as the lens widens, so that the place falls away behind the lead.",
    sizes=("medium", "close"),
    tension=(0.55, 1.0),
    least_seconds=1.8,
)
