"""Masks, helmets and headdresses: one file for each family, with `head(wardrobe, build, fabrics)`."""
