"""Measures taken on frames."""
