"""The files that a new bank starts with."""
