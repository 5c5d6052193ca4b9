"""One module for each step of a film: the units that do its work, and functions that fetch their results."""
