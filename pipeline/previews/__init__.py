"""Contact sheets and analysis plots."""
