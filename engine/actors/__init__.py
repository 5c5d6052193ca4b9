"""Actors: `cast` chooses a song's specs, `bake` models them as meshes, and `pose` animates them.

Throughout the package, x is forward, y is left and z is up. Points are (n, 3), faces are (triangle, 3)
indices into points, and "corners" are unindexed triangles (triangle, 3, xyz). Transforms are (..., 4, 4).
A body is modelled at any size and baked to a longest side of 1, which `ActorSpec.scale` turns into metres.
Angles are in radians unless they are called degrees; `Manifold.rotate` and a blade's `lean` take degrees.
"""
