"""The only package that touches GL."""
