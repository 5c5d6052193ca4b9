"""`songstage scenes`: lists the built-in scenes and the user's, without running any."""

from songstage.engine.scenes.catalog import cards
from songstage.pipeline.bank.plugins import local_plugins
from songstage.pipeline.base.printing import print_json, print_table
from songstage.pipeline.base.progress import say
from songstage.pipeline.film.plugin_scenes import listed_cards


def show_scenes(as_json: bool) -> None:
    own, problems = listed_cards(local_plugins())
    for problem in problems:
        say(f"skipping {problem}")
    listed = [
        *((card, False) for card in cards()),
        *((card, True) for card in own if card.label != "location"),
    ]
    if as_json:
        print_json([card.model_dump(warnings=False) | {"own": is_own} for card, is_own in listed])
    else:
        print_table((card.name, "your " * is_own + card.kind, card.about) for card, is_own in listed)
