"""From a video's recorded settings back to the keys under its slug in params.yaml."""

import json
import shlex
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from ruamel.yaml import YAMLError

from songstage.engine.errors import UserError
from songstage.pipeline.files import staged
from songstage.pipeline.params import Params, Settings, SongParams
from songstage.pipeline.params_file import Overrides, load_params
from songstage.pipeline.studio.yaml_edit import edited

Values = dict[str, Any]


def song_params(settings: Values) -> Values:
    """Settings only sort a song's keys into groups, so each is found by its name."""
    found = dict(settings)
    for group in settings.values():
        found = (group if isinstance(group, dict) else {}) | found
    if picture := settings.get("picture"):
        found["render"] = picture | {"size": "x".join(map(str, picture["size"]))}
    return {key: found[key] for key in SongParams.model_fields if key in found}


def params_of(params: Params, slug: str) -> Values:
    return song_params(params.settings(slug).model_dump(mode="json"))


def changes(before: Values, after: Values) -> Values:
    """What to set over `before` to get `after`."""
    changed: Values = {}
    for key, value in after.items():
        if isinstance(value, dict):
            if below := changes(before.get(key, {}), value):
                changed[key] = below
        elif value != before.get(key):
            changed[key] = "auto" if value is None else value
    return changed


def spelt(values: Values) -> Iterator[str]:
    """As KEY=VALUE, the way `--set` takes them from a shell."""
    for path, value in _leaves(values):
        text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
        yield f"{'.'.join(path)}={shlex.quote(text)}"


def changed_params(settings: Values, base: Values | None = None) -> str:
    """Where recorded `settings` differ from others, or else from the defaults, as KEY=VALUE."""
    before = song_params(base) if base else params_of(Params(), "")
    return " ".join(spelt(changes(before, song_params(settings))))


def restore_params(path: Path, slug: str, settings: Values) -> bool:
    """Gives one song these `settings`, and keeps the file's comments.

    Changes nothing and says so if its own keys cannot do that alone, as when it shares them by an anchor.
    """
    before, wanted = load_params(path, Overrides()), song_params(settings)
    now = params_of(before, slug)
    stale = [key for key, value in wanted.items() if value != now[key]]
    own = changes(params_of(before.model_copy(update={"songs": {}}), slug), wanted)
    try:
        goal = Settings.model_validate(settings)
        if not stale:
            return before.settings(slug) == goal
        text = path.read_bytes().decode()
        for key in stale:
            text = edited(text, ("songs", slug, key), None)
        for keys, value in _leaves({key: own[key] for key in stale if key in own}):
            text = edited(text, ("songs", slug, *keys), value)
        with staged(path.resolve()) as temporary:
            temporary.write_bytes(text.encode())
            after = load_params(temporary, Overrides())
            if after.settings(slug) != goal or _without(after, slug) != _without(before, slug):
                raise UserError("the edit misses")
    except (UnicodeError, UserError, ValidationError, YAMLError):
        return False
    return True


def _without(params: Params, slug: str) -> Values:
    return params.model_dump(exclude={"songs": {slug}})


def _leaves(values: Values, *path: str) -> Iterator[tuple[tuple[str, ...], Any]]:
    for key, value in values.items():
        yield from _leaves(value, *path, key) if isinstance(value, dict) else [((*path, key), value)]
