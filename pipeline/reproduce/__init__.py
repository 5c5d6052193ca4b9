"""Manifests, and rebuilding videos from them."""
