from songstage.engine.direction.move import Move

MOVE = Move(
    about="Goes very close to the motif, the hands, the mask or the feet.",
    sizes=("close",),
    least_seconds=0.6,
)
