"""params.yaml: its schema, and loading and editing it."""
