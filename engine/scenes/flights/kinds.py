"""A flight's kinds of place. A song has one kind in each scene, for its whole film."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from songstage.engine.direction.card import Param, SceneCard
from songstage.engine.look.personality import affinity
from songstage.engine.look.theme import Tags
from songstage.engine.rng import Rng
from songstage.engine.scenes.flights.route import Route, Surroundings
from songstage.engine.scenes.take import Take

SPACE = 5000.0  # an altitude far above z = 0, where the ground would clip bodies
SELECTIVITY = 0.6  # an exponent of the affinity: below 1, so that songs of one genre still differ


@dataclass(frozen=True)
class FlightKind:
    build: Callable[[Route], Surroundings]
    suits: dict[str, float]  # the personality that it fits best
    tags: Tags  # by which `about` asks for it or rules it out, once its scene is cast
    altitude: float = 9.0  # the least metres from the ground to the course, or `SPACE`
    pace: float = 1.0  # scales the airspeed; lower where close, repeated shapes would flash


def kind_param(kinds: Mapping[str, FlightKind]) -> Param:
    """Return the param that pins one of `kinds` by its number."""
    numbered = ", ".join(f"{number} {name}" for number, name in enumerate(kinds, 1))
    about = f"0 is the song's own kind of place; {numbered}. Decimals give other versions of it"
    return Param(range=(0, len(kinds) + 0.9), default=0, about=about)


def kind_of(take: Take, card: SceneCard, kinds: Mapping[str, FlightKind]) -> FlightKind:
    """Return the kind that is pinned, or else one that fits the song's theme, and then its personality."""
    if number := int(take.params(card)["kind"]):
        return list(kinds.values())[number - 1]
    identity = take.identity
    listed = identity.theme.shortlist({name: kind.tags for name, kind in kinds.items()})
    weights = {name: affinity(identity.personality, kinds[name].suits) ** SELECTIVITY for name in listed}
    return kinds[Rng(identity.seed).weighted(f"kind of {card.name}", weights)]
