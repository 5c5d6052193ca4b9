from songstage.engine.direction.move import Move

MOVE = Move(
    about="Follows the lead from behind.", sizes=("wide", "medium"), needs="travel", least_seconds=1.5
)
