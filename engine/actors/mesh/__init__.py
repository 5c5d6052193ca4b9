"""Solids, surfaces and triangles, and their validation."""
