"""Each step's unit, and a function that fetches its result."""
