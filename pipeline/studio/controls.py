"""The params that the page may set, and where in params.yaml each change goes."""

import re
from typing import Annotated, Any

from pydantic import BaseModel, Field

from songstage.engine.direction.steering import ShotSteering
from songstage.engine.errors import UserError
from songstage.pipeline.bank.bank import Bank
from songstage.pipeline.config.schema import Params
from songstage.pipeline.studio.access import inside
from songstage.pipeline.studio.undo import KeyPath

FILE_KEYS = ("cover", "font", "logo")
SECTION_KEY = re.compile(r"sections\.([0-9]+)\.(reroll|scene|location)")
SHOT_KEY = re.compile(rf"shots\.([\w-]+)\.({'|'.join(ShotSteering.model_fields)})")

Line = Annotated[str, Field(pattern=r"^[^\p{Cc}\p{Zl}\p{Zp}]*$")]


class Edit(BaseModel):
    """A change of params, as the page sends it. A value of None means `auto`."""

    label: str
    values: dict[str, Line | bool | int | float | list[Line] | list[int] | list[float] | None]
    everywhere: bool = False  # set at the top level, for every song without a value of its own


def values_of(params: Params, slug: str) -> dict[str, Any]:
    """Returns the effective value of each control for one song, by key."""
    settings = params.settings(slug).model_dump(mode="json")
    steering, picture = settings["steering"], settings["picture"]
    sections = {
        f"sections.{number}.{key}": value or None
        for number, section in steering["sections"].items()
        for key, value in section.items()
    }
    shots = {
        f"shots.{name}.{key}": value
        for name, shot in params.settings(slug).steering.shots.items()
        for key, value in shot.model_dump(mode="json", exclude_defaults=True).items()
    }
    return {
        "seed": settings["seed"],
        **settings["look"],
        **settings["lettering"],
        **{key: steering[key] for key in ("location", "director", "intensity", "motion")},
        "story": steering["plot"],
        "formats": settings["release"]["formats"],
        "render.size": "{}x{}".format(*picture["size"]),
        "render.quality": picture["quality"],
        **sections,
        **shots,
    }


def changes_for(edit: Edit, params: Params, slug: str, bank: Bank) -> dict[KeyPath, Any]:
    """Returns the keys to set, with None for those to remove. A song keeps only what it would not inherit."""
    inherited = values_of(params.model_copy(update={"songs": {}}), slug)
    top = values_of(params.model_copy(update={"songs": {}, "albums": {}}), slug)
    changes: dict[KeyPath, Any] = {}
    for key, value in edit.values.items():
        if section := SECTION_KEY.fullmatch(key):
            changes["songs", slug, "sections", int(section[1]), section[2]] = value
            continue
        if shot := SHOT_KEY.fullmatch(key):
            changes["songs", slug, "shots", shot[1], shot[2]] = value
            continue
        if key not in inherited:
            raise UserError(f"{key} is not a param that the studio sets")
        if key in FILE_KEYS and value is not None:
            inside(bank, bank.root / str(value))
        path = tuple(key.split("."))
        own = "auto" if value is None else value
        if edit.everywhere and value != top[key]:
            changes[path] = own  # written as `auto` and not removed, so that its comment stays
        # An album's value would hide the top level's.
        is_hidden = edit.everywhere and any(slug.startswith(f"{album}/") for album in params.albums)
        is_own = is_hidden or (not edit.everywhere and value != inherited[key])
        changes["songs", slug, *path] = own if is_own else None
    return changes
