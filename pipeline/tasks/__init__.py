"""One module per kind of unit, with a `run` that turns plain inputs into named bytes.

A module's imports are its code stamp, so each imports only what it needs.
"""
