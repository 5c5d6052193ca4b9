"""`songstage new`: writes a working scene, location or actor from a template, varied by its name."""

import re
from collections.abc import Collection
from importlib.resources import files
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from songstage.engine.actors.archetypes import archetypes
from songstage.engine.actors.cast import ROLES
from songstage.engine.errors import UserError
from songstage.engine.locations.catalog import LOCATION_FILES
from songstage.engine.rng import Rng
from songstage.engine.scenes.catalog import scene_names
from songstage.pipeline.assets.allowed_code import allow, is_allowed
from songstage.pipeline.assets.plugins import ACTORS, SCENES
from songstage.pipeline.bank.plugins import local_plugins
from songstage.pipeline.base.progress import say

NAME = re.compile(r"[a-z][a-z0-9_-]{0,59}")
RESERVED_NAMES = ("auto", "none", "null", "true", "false")  # keywords in params.yaml


def new_scene(name: str, *, model: bool) -> None:
    kind, suffix = ("model", ".py") if model else ("shader", ".glsl")
    _write(name, f"{SCENES}/{name}{suffix}", start(kind, name), [*scene_names(), *LOCATION_FILES])
    say(f"see it with `songstage bench {name} --watch`, and play it with `--scene {name}`")


def new_location(name: str) -> None:
    _write(name, f"{SCENES}/{name}.py", start("location", name), [*scene_names(), *LOCATION_FILES])
    say(f"see it with `songstage bench {name} --watch`, and play in it with `--set location={name}`")


def new_actor(name: str) -> None:
    _write(name, f"{ACTORS}/{name}.py", start("actor", name), [*archetypes(), *ROLES])
    say(f"see it with `songstage bench {name} --watch`, and cast it with `--set actors.protagonist={name}`")


def start(kind: str, name: str) -> str:
    """Returns the source of a new "shader", "model", "location" or "actor". `name` seeds its choices."""
    rng = Rng(0).fork(name)
    jinja = Environment(trim_blocks=True, keep_trailing_newline=True, undefined=StrictUndefined)
    template = files("songstage.pipeline.authoring.templates").joinpath(f"start-{kind}.txt")
    return jinja.from_string(template.read_text("utf-8")).render(
        name=name,
        pick=lambda choice, *options: rng.pick(choice, options),
        number=lambda choice, low, high: float(f"{rng.uniform(choice, low, high):.2g}"),
    )


def _write(name: str, entry: str, text: str, built_in: Collection[str]) -> None:
    if not NAME.fullmatch(name) or name in RESERVED_NAMES:
        raise UserError(f"{name!r} cannot be a name: use small letters, digits and hyphens, as in night-swim")
    if name in built_in:
        raise UserError(f"{name} is one of songstage's own; choose another name")
    code = local_plugins()
    # A scene and an actor may not share a name, since `songstage bench` accepts either.
    for taken, entries in (code.scenes | code.actors).items():
        if taken.lower() == name:
            raise UserError(f"{entries[0]} already exists, and new replaces nothing")
    path = code.root / entry
    path.parent.mkdir(exist_ok=True)
    with path.open("xb") as file:
        file.write(text.encode())
    if not is_allowed(code.root):
        allow(code.root, entry)
    print(entry if code.root == Path.cwd() else path)
