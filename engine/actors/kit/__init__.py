"""The kit: low-polygon bases, drawn as strokes, which `massing` styles into the centrepiece of a body.

A base spans z = -1 to 1, and all lengths here are in those units. A stroke is a polyline with a width,
swept into a solid. Its knots are an array (knot, 5), with the columns that strokes.py names.
"""
