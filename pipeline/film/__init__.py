"""One song's build graph."""
