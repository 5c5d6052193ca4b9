"""Everything that makes a song's video its own, as plain data. identify.py draws it."""

from typing import Literal

from songstage.engine.look.form import Form
from songstage.engine.look.ink import Ink
from songstage.engine.look.lighting import Skyline
from songstage.engine.look.palette import Palette
from songstage.engine.look.personality import Personality
from songstage.engine.spec import Spec

Lattice = Literal["grid", "radial", "spiral", "scatter", "strata"]
Impact = Literal["shift", "warp", "punch", "morph", "overlay"]


class Casting(Spec):
    """What a cast is drawn from, when that is not its song."""

    seed: int
    personality: Personality


class Identity(Spec):
    seed: int
    personality: Personality
    world: str
    palette: Palette
    ink: Ink
    protagonist: Form
    chorus: Form
    lattice: Lattice
    skyline: Skyline
    impact: Impact
    casting: Casting | None = None

    def as_cast(self) -> "Identity":
        return self.model_copy(update=dict(self.casting)) if self.casting else self
