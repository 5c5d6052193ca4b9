"""Every kit base by name, and the personality that each suits."""

from songstage.engine.actors.kit.emblems import EMBLEMS
from songstage.engine.actors.kit.vessels import VESSELS

BASES = VESSELS | EMBLEMS
SUITS = {name: base.suits for name, base in BASES.items()}
