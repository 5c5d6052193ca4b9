"""One file per archetype."""
