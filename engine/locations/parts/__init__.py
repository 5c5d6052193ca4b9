"""Things that locations are built from."""
