from songstage.engine.direction.move import Move

MOVE = Move(about="Slides along one of the place's own vantages.")
