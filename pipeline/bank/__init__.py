"""A project on disk: its locks, stage outputs, deliveries and history."""
