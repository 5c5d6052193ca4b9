"""Audio analysis: from a song's file to its score and signals.

Times are in seconds, and powers are mean squares of full scale. A curve's last axis is time, at `RATE` frames
a second unless it says otherwise. `beats` and `times` are sorted arrays shaped (n,).
"""
