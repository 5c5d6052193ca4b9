"""`songstage looks`: lists the worlds and the directors."""

from songstage.engine.direction.directors import DIRECTORS
from songstage.engine.look.worlds import WORLDS
from songstage.pipeline.base.printing import print_json, print_table


def show_looks(as_json: bool) -> None:
    worlds = [{"name": name, "about": world.about} for name, world in WORLDS.items()]
    directors = [{"name": director.name, "about": director.about} for director in DIRECTORS]
    if as_json:
        print_json({"worlds": worlds, "directors": directors})
    else:
        kinds = {"world": worlds, "director": directors}
        print_table((kind, *each.values()) for kind, listed in kinds.items() for each in listed)
