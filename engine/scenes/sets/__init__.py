"""Scenery that several scenes share."""
