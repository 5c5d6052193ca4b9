"""What a story adds to a location: a company, a motif and a set piece."""
