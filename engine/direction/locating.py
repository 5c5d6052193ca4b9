"""Gives each shot of a located scene its location: the one that is pinned, cast or kept, or else another."""

from collections.abc import Sequence

from songstage.engine.direction.card import PERFORMANCE, LocationCard, SceneCard
from songstage.engine.direction.casting import themed
from songstage.engine.direction.steering import SectionSteering, Steering
from songstage.engine.errors import UserError
from songstage.engine.look.identity import Identity
from songstage.engine.look.personality import affinity
from songstage.engine.rng import Rng
from songstage.engine.spelling import unknown

_PREFIX = "/"  # which no scene's name can have


def as_rivals(locations: Sequence[LocationCard]) -> list[SceneCard]:
    """Return the locations under names by which they can compete with scenes in `cast_scenes`."""
    return [card.model_copy(update={"name": _PREFIX + card.name}) for card in locations]


def scene_and_location(rival: str) -> dict[str, str]:
    """Return a cue's fields for a name that `cast_scenes` chose."""
    if rival.startswith(_PREFIX):
        return {"scene": PERFORMANCE, "location": rival.removeprefix(_PREFIX)}
    return {"scene": rival}


def pinned(steering: Steering, section: SectionSteering, located: Sequence[str]) -> tuple[str | None, ...]:
    """Return the scene and the location that are pinned for a section. Its own pins override the song's."""
    scene, location = section.scene or steering.scene, section.location or steering.location
    if not location or scene in located:
        return scene, location
    for scope in section, steering:
        if scope.scene and scope.location:
            raise UserError(
                f"the scene {scope.scene} has a place of its own, so it cannot play in the location "
                f"{scope.location}: set only one of `scene` and `location`"
            )
        if scope.scene or scope.location:
            break
    return (scene, None) if scope.scene else (PERFORMANCE, location)


def stand_in(locations: Sequence[LocationCard], identity: Identity, steering: Steering, rng: Rng) -> str:
    """Return an allowed location that suits the song, for a shot that has none or may not keep its own."""
    allowed = [card for card in locations if card.cast and steering.locations.allows(card.name)]
    if not allowed:
        raise UserError("locations.use and locations.avoid leave no location to show")
    weights = {
        card.name: 1e-9 + affinity(identity.personality, card.suits) for card in themed(allowed, identity)
    }
    return rng.weighted("location", weights or {card.name: 1.0 for card in allowed})


def check_locations(steering: Steering, names: Sequence[str]) -> None:
    asked = steering.location, *(section.location for section in steering.sections.values())
    for name in (*asked, *steering.locations.use):
        if name is not None and name not in names:
            raise unknown("location", name, "locations", names)
