"""Locations: generators of places for scenes. library/ has a file for each, and parts/ their kit."""
