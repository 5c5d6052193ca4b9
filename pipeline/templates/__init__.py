"""The files of a new bank, and the page of the report."""
