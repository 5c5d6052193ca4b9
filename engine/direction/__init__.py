"""The story, the shot plan and the camera."""
