"""What `songstage new` starts from."""
