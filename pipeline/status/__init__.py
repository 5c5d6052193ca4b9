"""A dry run of a build, and an estimate of its cost."""
