"""A city's architectures: one file models each from parts.py, and styles.py says how it is painted."""
