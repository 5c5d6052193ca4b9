"""Measurements of rendered frames, for the quality gate and the reports.

A frame is 8-bit sRGB (height, width, 3) unless it is called `yuv`. Times are seconds of the song, shares run
from 0 to 1, and a "level" is one 8-bit step. A result that cannot be measured gives its `reason`.
"""
