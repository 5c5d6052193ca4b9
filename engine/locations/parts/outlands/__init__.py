"""The parts of the open road, the coast and other worlds."""
