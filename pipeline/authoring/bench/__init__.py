"""The parts of `songstage bench`: its options, a song to show a scene in, and its contact sheet."""
