"""The names of what songstage ships, by kind. Each catalogue is imported only when it is asked for."""

from typing import get_args

from songstage.engine.discovery import names_in
from songstage.pipeline.config.schema import Actors

ROLES = tuple(role for role in Actors.model_fields if role != "add")
SHOT_KINDS = ("size", "move", "action", "transition")
KINDS = ("world", "story", "director", "scene", "location", "actor", *ROLES, *SHOT_KINDS)

_PACKAGES = {
    "move": "songstage.engine.direction.moves",
    "motif": "songstage.engine.scenes.story.motifs",
    "piece": "songstage.engine.scenes.story.pieces",
    "company": "songstage.engine.scenes.story.companies",
}


def shipped_names(kind: str) -> list[str]:
    if kind in _PACKAGES:
        return names_in(_PACKAGES[kind])
    if kind == "world":
        from songstage.engine.look.worlds import WORLDS

        return list(WORLDS)
    if kind == "story":
        from songstage.engine.direction.stories import STORIES
        from songstage.engine.direction.telling import NO_STORY

        return [*STORIES, NO_STORY]
    if kind == "director":
        from songstage.engine.direction.directors import DIRECTORS

        return [director.name for director in DIRECTORS]
    if kind == "scene":
        from songstage.engine.scenes.catalog import scene_names

        return scene_names()
    if kind == "location":
        from songstage.engine.locations.catalog import LOCATION_FILES

        return list(LOCATION_FILES)
    if kind in ROLES:
        from songstage.engine.actors.naming import names_for

        return list(names_for(kind))
    if kind == "size":
        from songstage.engine.direction.shot import Size

        return list(get_args(Size))
    if kind == "action":
        from songstage.engine.direction.actions import ACTIONS

        return list(ACTIONS)
    if kind == "transition":
        from songstage.engine.direction.transitions import TRANSITIONS

        return list(TRANSITIONS)
    return []
