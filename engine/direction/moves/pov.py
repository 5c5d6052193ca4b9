from songstage.engine.direction.move import Move

MOVE = Move(
    about="Sees the other as the lead does.", sizes=("medium", "close"), needs="other", shows_lead=False
)
