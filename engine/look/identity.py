"""The choices that give a song's video its look, as plain data. identify.py draws them."""

from typing import Literal

from songstage.engine.look.form import Form
from songstage.engine.look.ink import Ink
from songstage.engine.look.lighting import Skyline
from songstage.engine.look.palette import Palette
from songstage.engine.look.personality import Personality
from songstage.engine.look.scenery import GroundName, WeatherName
from songstage.engine.look.theme import NO_THEME, Theme
from songstage.engine.rng import Rng
from songstage.engine.spec import Spec

Lattice = Literal["grid", "radial", "spiral", "scatter", "strata"]  # how a crowd is laid out
Impact = Literal["shift", "warp", "punch", "morph", "overlay"]  # the effect on bar lines and drops


class Casting(Spec):
    """The seed, personality and theme of a cast that several songs share."""

    seed: int
    personality: Personality
    theme: Theme = NO_THEME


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
    theme: Theme = NO_THEME
    ground: GroundName | None = None  # in place of the world's own
    weather: tuple[WeatherName, ...] = ()

    def palette_at(self, journey: float, location: str | None) -> Palette:
        """Return a shot's palette. A location has its own, which is the same at every visit."""
        rng = Rng(self.seed).fork(f"palette of {location}")
        return (self.palette.at_place(rng) if location else self.palette).travelled(journey)

    def as_cast(self) -> "Identity":
        """Return the identity to draw actors from: with the shared cast's `Casting`, if any."""
        return self.model_copy(update=dict(self.casting)) if self.casting else self
