"""One file for each style of dance. dance.py describes a style, and moves.py its moves."""
