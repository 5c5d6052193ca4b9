"""The kit: the low-polygon bases that a massing starts from."""

SUITS: dict[str, dict[str, float]] = {"spindle": {"angular": 0.5}}
