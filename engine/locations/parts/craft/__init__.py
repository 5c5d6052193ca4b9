"""Cars and trains."""
