"""One file for each set piece, with a `stage(setting)` that returns an `Addition`."""
