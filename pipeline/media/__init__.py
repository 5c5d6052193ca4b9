"""Encoding and muxing: frames and a song in, an MP4 out."""
