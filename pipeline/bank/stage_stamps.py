"""A stage's stamp: its code hash, params and input files. DVC runs the stage again when it changes."""

from typing import Any

from songstage.pipeline.assets.models import Models
from songstage.pipeline.bank.validate import song_mistakes
from songstage.pipeline.base.code_hash import code_stamp
from songstage.pipeline.config.schema import Params
from songstage.pipeline.film.input_files import input_hashes

# Each list includes the one before, since a stage remakes any earlier result that the store has lost.
_ANALYSIS = ("demo", "bpm", "first_downbeat", "metre", "section_times", "kept", "stems_folder")
_IDENTITY = (*_ANALYSIS, "seed", "albums", "about", "world", "colours", "cover")
_CASTING = (*_IDENTITY, "protagonist", "actors")
_BAKING = (*_CASTING, "crowd")
_LAYERING = ("layers", "params", "trails", "motion_blur")
_DIRECTING = (
    *_BAKING,
    *_LAYERING,
    "scene",
    "scenes",
    "location",
    "locations",
    "story",
    "director",
    "intensity",
    "motion",
    "sections",
    "shots",
)
_DRAWING = (*_DIRECTING, "render", "title", "artist", "titles", "font", "logo", "lyrics", "lyrics_file")
_DELIVERING = (*_DRAWING, "formats", "short", "canvas", "cover_at")

# The keys that each stage reads, at the top level and under any album or song. `albums` means `one_cast`.
STAGE_PARAMS = {
    "demo": ("demo",),
    "analyze": _ANALYSIS,
    "identity": _IDENTITY,
    "actors": _CASTING,
    "bake": _BAKING,
    "direct": _DIRECTING,
    "render": (*_DRAWING, "gate.flash"),
    "flash": _DRAWING,
    "deliver": (*_DELIVERING, "gate.flash"),
    "variety": _DRAWING,
    "composition": _DRAWING,
    "determinism": _DRAWING,
    "release": (*_DELIVERING, "gate.flash"),
    "report": (*_DELIVERING, "gate"),
    "gate": ("gate",),
}


def stage_module(stage: str) -> str:
    return f"songstage.pipeline.stages.{stage}"


def stage_stamp(stage: str, params: Params, models: Models) -> dict[str, Any]:
    keys = STAGE_PARAMS[stage]
    values = params.model_dump(mode="json", exclude={"albums", "songs"})
    read = {key: values[key] for key in keys if key in values}
    if "gate.flash" in keys:
        read["gate.flash"] = values["gate"]["flash"]
    included = {"one_cast" if key == "albums" else key for key in keys}
    for prefix, scope in params.scopes().items():
        if prefix:
            own = scope.model_dump(mode="json", exclude_unset=True, include=included)
            read |= {prefix + key: value for key, value in own.items()}
    if stage == "analyze" and (mistakes := song_mistakes(params, models.root)):
        read["mistakes"] = mistakes  # it skips these songs, and must run again when they are fixed
    files = input_hashes(params, models, keys)
    return {"code": code_stamp(stage_module(stage)), "params": read, "models": files}
