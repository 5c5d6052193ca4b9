"""The battery that `songstage check` runs on a scene or an actor."""
