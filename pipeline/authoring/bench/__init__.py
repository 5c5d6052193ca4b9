"""`songstage bench`: one scene or actor, drawn quickly."""
