"""Locations: generators of places in which scenes play. library/ has a file for each, and parts/ their kit."""
