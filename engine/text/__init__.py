"""Lays out titles and lyrics as captions, which are outlines with times, and rasterises them.

Unless stated otherwise, lengths are in units of the frame's shorter side, measured from its centre with
y down, and times are seconds of the song. Outlines are `Edges`: (edge, start and end, x and y).
"""
