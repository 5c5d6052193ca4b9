"""The materials of a song's bodies: one for the main surfaces, and one for the trim."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from songstage.engine.look.personality import Personality, affinity
from songstage.engine.look.theme import Tags, Theme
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


def finish_names(seed: int, personality: Personality, theme: Theme) -> tuple[str, str]:
    main, trim = (
        Rng(seed).weighted(
            f"finish {part}",
            {
                name: affinity(personality, choices[name].suits)
                for name in theme.shortlist({name: it.tags for name, it in choices.items()})
            },
        )
        for part, choices in (("main", MAIN), ("trim", TRIM))
    )
    return main, trim


@lru_cache(64)
def finishes(main: str, trim: str) -> tuple[Finish, ...]:
    return tuple(Finish(it.material(), it.own_colour) for it in (MAIN[main], TRIM[trim]))
