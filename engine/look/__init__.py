"""A song's visual identity: its personality, forms, palette and lighting world.

Traits, shares and tension run from 0 to 1. Lightness, chroma and hue (in degrees) are OKLCH, the polar form
of Oklab (Ottosson, 2020). A colour `Triple` is linear RGB, and exceeds 1 for a source of light.
"""
