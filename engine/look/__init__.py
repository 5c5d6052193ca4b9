"""A song's personality, forms, palette and lighting world."""
