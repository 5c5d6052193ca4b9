"""Draws frames with OpenGL. No other package makes GL calls."""
