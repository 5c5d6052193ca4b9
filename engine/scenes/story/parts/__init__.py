"""What motifs and set pieces are built from."""
