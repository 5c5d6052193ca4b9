"""Scenes and actors on their own, with or without a song: what `bench`, `check` and `gallery` draw."""
