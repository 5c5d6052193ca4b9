"""One module per kind of unit, with a `run` that turns plain inputs into named bytes.

A unit's key hashes all the code that its module imports, so each imports only what it needs.
"""
