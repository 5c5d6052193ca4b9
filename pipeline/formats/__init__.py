"""What a release needs besides the video: the same film in other shapes, lengths and codecs."""
