"""Reads the user's model files, and writes glTF."""
