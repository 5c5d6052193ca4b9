"""Orchestration and I/O: stages, store, cluster, params, delivery, reports, command line."""
