from songstage.engine.direction.move import Move

MOVE = Move(
    about="Is carried near the lead, and jolts with the music.",
    sizes=("medium", "close"),
    tension=(0.5, 1.0),
    least_seconds=0.6,
)
