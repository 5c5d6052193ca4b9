"""Skinned animals: a grammar for each kind of body, and the motion that goes with it."""
