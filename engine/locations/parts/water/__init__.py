"""Parts of the lake and the sea bed."""
