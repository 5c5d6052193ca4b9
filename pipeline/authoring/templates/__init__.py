"""The templates of `songstage new`."""
