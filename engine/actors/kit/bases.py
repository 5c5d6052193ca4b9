"""Every kit base by name, the personality that each suits, and its tags."""

from songstage.engine.actors.kit.emblems import EMBLEMS
from songstage.engine.actors.kit.vessels import VESSELS

BASES = VESSELS | EMBLEMS
SUITS = {name: base.suits for name, base in BASES.items()}
TAGS = {name: base.tags for name, base in BASES.items()}
