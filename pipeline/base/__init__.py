"""Files, hashes, errors and progress, which every other package uses."""
