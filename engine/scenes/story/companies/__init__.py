"""One file for each kind of company, with a `stage(setting)` that returns an `Addition`."""
