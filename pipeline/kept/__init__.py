"""Kept films: a song's identity, actors and shots in a file of the user's, which outlives its master."""
