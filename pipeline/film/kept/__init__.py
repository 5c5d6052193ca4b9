"""Kept films: a song's look, cast and shots, saved so that a new master gets the same film."""
