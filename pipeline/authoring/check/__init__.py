"""`songstage check`: the tests that every scene and actor must pass."""
