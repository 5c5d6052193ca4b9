"""`songstage looks`: lists all that params can name, and the tags that `about` knows."""

import textwrap
from collections.abc import Iterable
from itertools import groupby

from songstage.engine.actors.naming import ARCHETYPES_OF, names_for
from songstage.engine.direction.actions import ACTIONS
from songstage.engine.direction.card import LocationCard
from songstage.engine.direction.directors import DIRECTORS
from songstage.engine.direction.moves import MOVES
from songstage.engine.direction.stories import STORIES
from songstage.engine.direction.transitions import TRANSITIONS
from songstage.engine.locations.catalog import location_cards
from songstage.engine.look.theme import Tags
from songstage.engine.look.vocabulary import entries
from songstage.engine.look.worlds import WORLDS
from songstage.engine.scenes.tagged import shown_by
from songstage.pipeline.bank.plugins import local_plugins
from songstage.pipeline.base.printing import print_json, print_table
from songstage.pipeline.film.plugin_scenes import listed_cards

WIDTH = 110


def show_looks(as_json: bool) -> None:
    worlds = {name: (world.about, world.tags) for name, world in WORLDS.items()}
    directors = {director.name: (director.about, director.tags) for director in DIRECTORS}
    own = (card for card in listed_cards(local_plugins())[0] if isinstance(card, LocationCard))
    locations = {card.name: (card.about, card.tags) for card in (*location_cards(), *own)}
    kinds: dict[str, dict[str, tuple[str, Tags]]] = {
        "location": locations,
        "world": worlds,
        "director": directors,
        "story": {name: (story.about, story.tags) for name, story in STORIES.items()},
        "move": {name: (move.about, ()) for name, move in MOVES.items()},
        "action": {name: (action.about, ()) for name, action in ACTIONS.items()},
        "transition": {name: (transition.about, ()) for name, transition in TRANSITIONS.items()},
    }
    actors = {role: list(names_for(role)) for role in ARCHETYPES_OF}
    if as_json:
        looks = {
            ("stories" if kind == "story" else f"{kind}s"): [
                {"name": name, "about": about, "tags": tags} for name, (about, tags) in each.items()
            ]
            for kind, each in kinds.items()
        }
        known = [
            {"name": tag, "kind": it.kind, "words": it.words, "like": it.like, "shown_by": shown_by(tag)}
            for tag, it in entries().items()
        ]
        print_json(looks | {"actors": actors, "tags": known})
        return
    print_table((kind, name, about) for kind, each in kinds.items() for name, (about, _) in each.items())
    print("\nNames for `actors.ROLE`.")
    for role, names in actors.items():
        _print_list(role, names)
    print("\nTags for `about`. With --json, each has its other words, and what shows it.")
    for kind, tags in groupby(entries(), lambda tag: entries()[tag].kind):
        _print_list(kind, tags)


def _print_list(heading: str, names: Iterable[str]) -> None:
    line = f"{heading:<11} {', '.join(names)}"
    print(textwrap.fill(line, WIDTH, subsequent_indent=" " * 12, break_on_hyphens=False))
