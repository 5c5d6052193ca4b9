"""The rows of benchmarks/speed.py. Each is a function from a `Bench` to its `Figure`s."""
