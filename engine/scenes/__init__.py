"""Scenes: a shot, a cast, signals and a time in, a description of the frame out."""
