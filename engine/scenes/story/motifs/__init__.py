"""One file for each motif, with a `model(site)` that returns its props, about 0.3 m across, at the origin."""
