"""The model scenes. Each file has a `CARD` and a `stage`, and is found by its name."""
