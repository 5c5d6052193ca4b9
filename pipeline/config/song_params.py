"""From a video's recorded settings back to the keys under its slug in params.yaml."""

import json
import shlex
from collections.abc import Iterator
from typing import Any

from songstage.engine.direction.steering import ShotSteering
from songstage.pipeline.config.schema import Params, SongParams

Values = dict[str, Any]

_UNEDITED = ShotSteering().model_dump(mode="json")


def song_params(settings: Values) -> Values:
    """Flattens dumped `Settings` to the keys of `SongParams`, which have the same names."""
    found = dict(settings)
    for group in settings.values():
        found = (group if isinstance(group, dict) else {}) | found
    found["story"] = found.get("plot")  # the steering's own `story` is not a param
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
            unedited = dict.fromkeys(value, _UNEDITED) if key == "shots" else {}
            if below := changes(unedited | before.get(key, {}), value):
                changed[key] = below
        elif value != before.get(key):
            changed[key] = "auto" if value is None else value
    return changed


def spelt(values: Values) -> Iterator[str]:
    """Yields each value as KEY=VALUE, quoted for `--set` in a shell."""
    for path, value in leaves(values):
        text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
        yield f"{'.'.join(path)}={shlex.quote(text)}"


def changed_params(settings: Values, base: Values | None = None) -> str:
    """The recorded `settings` that differ from `base`, or from the defaults, as KEY=VALUE."""
    before = song_params(base) if base else params_of(Params(), "")
    return " ".join(spelt(changes(before, song_params(settings))))


def leaves(values: Values, *path: str) -> Iterator[tuple[tuple[str, ...], Any]]:
    for key, value in values.items():
        yield from leaves(value, *path, key) if isinstance(value, dict) else [((*path, key), value)]
