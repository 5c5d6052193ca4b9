"""The parts of a city at human scale."""
