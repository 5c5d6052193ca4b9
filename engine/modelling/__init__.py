"""Indexed meshes, procedural textures and materials. Lengths are in metres, and z is up."""
