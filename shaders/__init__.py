"""GLSL sources, shared through includes."""
