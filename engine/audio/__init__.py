"""Decoding; beats, bars and sections; signals sampled by time."""
