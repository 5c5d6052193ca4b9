"""Runs units of work through the store: in this process, or on dask workers."""
