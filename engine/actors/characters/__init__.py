"""Rigged figures: the user's characters, and the crowd's clips."""
