"""Tools for writing scenes and actors."""
