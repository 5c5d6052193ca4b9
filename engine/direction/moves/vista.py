from songstage.engine.direction.move import Move

MOVE = Move(
    about="Shows the whole place from far off, with the lead small in it.",
    sizes=("wide",),
    tension=(0.0, 0.75),
    least_seconds=2.0,
)
