"""Scenes: each turns a shot, its actors, the music's signals and a time into a description of one frame.

Unless stated otherwise: `t` is seconds from the start of the song, lengths are metres with z up and x
forward, angles are radians, and `eye` is the camera's position. One point is shaped (3,), n points (n, 3) and
n transforms (n, 4, 4). Other arrays have one row for each instance. A share runs from 0 to 1.
"""
