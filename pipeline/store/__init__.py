"""The content-addressed store of results, and its garbage collection."""
