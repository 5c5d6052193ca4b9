"""The materials of a song's bodies: one for the main surfaces, and one for the trim."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from songstage.engine.look.identity import Identity
from songstage.engine.look.personality import affinity
from songstage.engine.look.theme import Tags
from songstage.engine.modelling import materials
from songstage.engine.modelling.material import Material
from songstage.engine.rng import Rng

GOLD, COPPER, SILVER, STEEL = (0.95, 0.66, 0.24), (0.9, 0.45, 0.28), (0.85, 0.86, 0.88), (0.3, 0.31, 0.33)


@dataclass(frozen=True)
class Finish:
    """A material for a body. `own_colour` is the share of the world's paint that its colour replaces."""

    material: Material
    own_colour: float


@dataclass(frozen=True)
class Choice:
    material: Callable[[], Material]
    own_colour: float
    tags: Tags
    suits: dict[str, float]

    @cached_property
    def finish(self) -> Finish:
        return Finish(self.material(), self.own_colour)


MAIN = {
    "porcelain": Choice(materials.porcelain, 0.45, ("classical", "dreamy"), {"harshness": 0.15, "mood": 0.6}),
    "lacquer": Choice(materials.porcelain, 0.0, ("japan", "jazz"), {"electronic": 0.55, "harshness": 0.35}),
    "stone": Choice(
        materials.stone, 0.4, ("stone", "ruins"), {"solid": 0.7, "space": 0.7, "electronic": 0.3}
    ),
    "marble": Choice(materials.marble, 0.6, ("temple", "classical"), {"electronic": 0.1, "space": 0.6}),
    "wood": Choice(
        materials.wood, 0.75, ("forest", "folk"), {"electronic": 0.1, "harshness": 0.25, "space": 0.3}
    ),
    "steel": Choice(lambda: materials.brushed(STEEL), 0.8, ("machine", "metal"), {"harshness": 0.85}),
    "chrome": Choice(lambda: materials.polished(SILVER), 0.7, ("chrome",), {"electronic": 0.9}),
}
TRIM = {
    "gold": Choice(
        lambda: materials.polished(GOLD), 0.9, ("crown", "sacred"), {"electronic": 0.2, "mood": 0.6}
    ),
    "copper": Choice(
        lambda: materials.polished(COPPER), 0.9, ("clockwork",), {"electronic": 0.3, "mood": 0.35}
    ),
    "silver": Choice(lambda: materials.polished(SILVER), 0.7, ("chrome", "cold"), {"harshness": 0.6}),
    "enamel": Choice(materials.porcelain, 0.0, ("playful",), {"electronic": 0.7}),
}


def finishes_of(identity: Identity) -> tuple[Finish, Finish]:
    """The song's main material, and its trim."""
    cast = identity.as_cast()

    def chosen(part: str, choices: dict[str, Choice]) -> Finish:
        listed = cast.theme.shortlist({name: it.tags for name, it in choices.items()})
        weights = {name: affinity(cast.personality, choices[name].suits) for name in listed}
        return choices[Rng(cast.seed).weighted(f"finish {part}", weights)].finish

    return chosen("main", MAIN), chosen("trim", TRIM)
