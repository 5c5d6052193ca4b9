"""From a song to its frames. Knows nothing of DVC, dask or the store."""
