"""Parts of the forest, the meadow and the dunes."""
