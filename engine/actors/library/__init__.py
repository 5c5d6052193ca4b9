"""The built-in archetypes, one to a file. Each file's `PLANS` maps names to body plans.

A plan's function returns its pieces by name, in arbitrary units. "heart" is usually the song's massing.
"""
