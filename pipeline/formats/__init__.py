"""Release formats: the same film in other shapes, lengths and codecs, with its stills and chapters."""
