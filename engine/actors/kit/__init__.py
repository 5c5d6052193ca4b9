"""The low-polygon bases that bodies start from, and their shaping."""
