"""From a video's recorded settings back to the keys under its slug in params.yaml."""

import io
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from ruamel.yaml import YAML, YAMLError

from songstage.engine.errors import UserError
from songstage.pipeline.files import staged
from songstage.pipeline.params import Params, Settings, SongParams
from songstage.pipeline.params_file import Overrides, load_params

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


def spelt(values: Values, prefix: str = "") -> Iterator[str]:
    """As KEY=VALUE, the way `--set` takes them."""
    for key, value in values.items():
        if isinstance(value, dict):
            yield from spelt(value, f"{prefix}{key}.")
        else:
            text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
            yield f"{prefix}{key}={text}"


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
        with staged(path.resolve()) as temporary:
            temporary.write_bytes(_edited(path.read_bytes(), slug, stale, own))
            after = load_params(temporary, Overrides())
            if after.settings(slug) != goal or _without(after, slug) != _without(before, slug):
                raise UserError("the edit misses")
    except (UserError, ValidationError, YAMLError):
        return False
    return True


def _without(params: Params, slug: str) -> Values:
    return params.model_dump(exclude={"songs": {slug}})


def _edited(text: bytes, slug: str, keys: list[str], values: Values) -> bytes:
    yaml = YAML()
    yaml.preserve_quotes, yaml.width = True, 4096
    yaml.representer.add_representer(
        type(None), lambda writer, _: writer.represent_scalar("tag:yaml.org,2002:null", "null")
    )
    document = yaml.load(text) or {}
    songs = document["songs"] = document.get("songs") or {}
    # YAML reads the slug 01 as a number.
    name = next((name for name in songs if name == slug or (slug.isdecimal() and name == int(slug))), slug)
    song = songs[name] = songs.get(name) or {}
    for key in keys:
        if key in values:
            song[key] = values[key]
        else:
            song.pop(key, None)
    if not song:
        del songs[name]
    edited = io.BytesIO()
    yaml.dump(document, edited)
    return edited.getvalue()
