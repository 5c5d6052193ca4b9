"""The user's files: songs, models, scenes and actors, fonts and lyrics."""
