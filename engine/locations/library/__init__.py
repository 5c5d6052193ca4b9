"""One file for each location, with a `CARD` and a `build(site)`. The file's name is the location's."""
