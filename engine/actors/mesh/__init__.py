"""Geometry routines: closed solids, repair of users' meshes, the vertex format, and validation."""
