"""Turns a song into frames: analysis, look, direction, scenes and rendering. Imports no pipeline code."""
