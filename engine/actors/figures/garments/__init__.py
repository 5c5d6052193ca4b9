"""The parts that outfits share. Each is cut to a `Body`, and yields bound meshes and cloths."""
