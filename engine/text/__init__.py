"""Titles and lyrics: from words and fonts to captions, which are plain outlines with times."""
