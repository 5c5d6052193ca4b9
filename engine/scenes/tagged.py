"""Every built-in thing that `about` can choose, with the tags that it declares."""

from functools import cache

from songstage.engine.actors.archetypes import archetypes, plans_of
from songstage.engine.actors.finishes import MAIN, TRIM
from songstage.engine.actors.kit.bases import TAGS
from songstage.engine.direction.directors import DIRECTORS
from songstage.engine.direction.stories import STORIES
from songstage.engine.locations.catalog import location_cards
from songstage.engine.look.harmony import HARMONIES
from songstage.engine.look.scenery import GROUNDS, SKYLINES, WEATHERS
from songstage.engine.look.theme import Tags
from songstage.engine.look.worlds import WORLDS
from songstage.engine.scenes.catalog import cards


@cache
def tagged() -> dict[str, dict[str, Tags]]:
    """Return the tags by kind of thing, and then by name. A new kind of castable thing is added here."""
    return {
        "world": {name: it.tags for name, it in WORLDS.items()},
        "palette": {name: it.tags for name, it in HARMONIES.items()},
        "skyline": {name: it.tags for name, it in SKYLINES.items()},
        "ground": {name: it.tags for name, it in GROUNDS.items()},
        "weather": {name: it.tags for name, it in WEATHERS.items()},
        "scene": {card.name: card.all_tags for card in cards() if card.cast},
        "location": {card.name: card.all_tags for card in location_cards()},
        "body": {name: it.tags for kind in archetypes() for name, it in plans_of(kind).items()},
        "material": {name: it.tags for name, it in (MAIN | TRIM).items()},
        "base": dict(TAGS),
        "story": {name: it.tags for name, it in STORIES.items()},
        "director": {it.name: it.tags for it in DIRECTORS},
    }


def shown_by(tag: str) -> list[str]:
    """Return the things that declare a tag, such as "terrain scene"."""
    return [
        f"{name} {kind}" for kind, things in tagged().items() for name, tags in things.items() if tag in tags
    ]
