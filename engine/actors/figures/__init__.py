"""The figure: a costumed person on a humanoid skeleton. Metres, with z up; it faces x, and y is its left."""
