"""One file for each style of dance. poses.py describes the parts of a key, and dance.py the rest."""
