"""Plans a song's shots, and moves the camera through each of them.

Unless stated otherwise: `t` and other times are seconds from the start of the song, lengths are metres with z
up, angles are radians, and a point is an array shaped (..., 3). Tension runs from 0 (calm) to 1 (the climax),
and a share from 0 to 1. An `ArrayLike` argument may have any shape, and the result has that shape too.
"""
