"""The gate, the metrics file and the HTML report."""
