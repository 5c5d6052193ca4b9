"""Members of a crowd: generated walkers and the user's rigged characters, and the clips that they play."""
