"""The units that lead from a song to its video, stage by stage, and how a manifest describes each."""

import hashlib
import json
from collections.abc import Callable, Iterator
from functools import cache
from itertools import takewhile
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic_core import to_jsonable_python

from songstage.pipeline.bank.stage_stamps import STAGE_PARAMS
from songstage.pipeline.base.code_hash import code_digest, reachable
from songstage.pipeline.base.files import data_digest
from songstage.pipeline.base.zarr_io import from_zarr, to_zarr
from songstage.pipeline.config.song_params import song_params
from songstage.pipeline.executor.units import Lazy, Unit
from songstage.pipeline.film.film import Film
from songstage.pipeline.film.frame_inputs import incoming_shot, shipped_files, shot_at
from songstage.pipeline.film.steps.actors import cast_unit
from songstage.pipeline.film.steps.analyze import analysis_unit
from songstage.pipeline.film.steps.bake import body_units
from songstage.pipeline.film.steps.chunks import ChunkedVideo, chunked_video
from songstage.pipeline.film.steps.direct import plan_unit
from songstage.pipeline.film.steps.flash import flash_unit
from songstage.pipeline.film.steps.identity import identity_unit
from songstage.pipeline.film.steps.mux import MUXER, soundtrack_unit
from songstage.pipeline.film.steps.sync import sync_unit
from songstage.pipeline.reproduce.manifest import Artifact, PackedArray
from songstage.pipeline.store.store import Files

# Each stage's units, in build order. Listing a stage's units reads the results of those before it.
STAGES: dict[str, Callable[[Film], dict[str, Unit]]] = {
    "analyze": lambda film: {"the analysis": analysis_unit(film)},
    "identity": lambda film: {"the identity": identity_unit(film)},
    "actors": lambda film: {"the cast": cast_unit(film)},
    "bake": lambda film: {f"the {role}": unit for role, unit in body_units(film).items()},
    "direct": lambda film: {"the plan": plan_unit(film)},
    "render": lambda film: {f"chunk {n}": it for n, it in enumerate(chunked_video(film).chunks().values())},
    "flash": lambda film: {
        "the flashes": flash_unit(chunked_video(film)),
        "the sync": sync_unit(chunked_video(film)),
    },
    "deliver": lambda film: {"the video": soundtrack_unit(chunked_video(film))},
}
# These make choices that a rounding difference could change, so the manifest embeds their results.
EMBEDDED = ("analyze", "identity", "actors", "direct")
# Inputs that depend on the renderer, the libraries' versions or the rounding in a mesh.
MACHINE_INPUTS = ("renderer", "take", "frames")
CODE = "code"


def params_read(stage: str, settings: dict[str, Any]) -> dict[str, Any]:
    """Returns the song's params that `stage` is the first to read."""
    earlier = {key for before in takewhile(stage.__ne__, STAGES) for key in STAGE_PARAMS[before]}
    first_read = {*STAGE_PARAMS[stage]} - earlier
    return {key: value for key, value in song_params(settings).items() if key in first_read}


def inputs_of(stage: str, film: Film, unit: Unit, settings: dict[str, Any]) -> dict[str, str]:
    """Returns hashes of a unit's code, inputs and params. The params let a mismatch be named."""
    starts: list[str | Path] = [unit.task.module]
    if stage == "render":
        frames = range(unit.inputs["first"], unit.inputs["stop"])
        shots = filter(None, (shot_at(film, frames.start), incoming_shot(film, frames)))
        starts += [file for shot in shots for file in shipped_files(film, shot)]
    if stage == "deliver":
        starts.append(MUXER)
    params = {f"params.{key}": data_digest(value) for key, value in params_read(stage, settings).items()}
    digests = {
        name: value.digest if isinstance(value, Lazy) else data_digest(to_jsonable_python(value))
        for name, value in unit.inputs.items()
    }
    return {CODE: _code(tuple(starts), unit.task.plugins()), **params, **digests}


def outputs_of(files: Files) -> dict[str, str]:
    """Returns a hash of each output's content, independent of its layout as JSON or zarr."""
    return {name: _digest(content) for name, content in _contents(files)}


def describe(stage: str, name: str, film: Film, unit: Unit, settings: dict[str, Any]) -> Artifact:
    # The output of `deliver` is the video, whose hash the manifest holds elsewhere.
    files = {} if stage == "deliver" else film.runner.fetch(unit)
    embedded = dict(_contents(files)) if stage in EMBEDDED else {}
    return Artifact(
        name=name,
        inputs=inputs_of(stage, film, unit, settings),
        outputs=outputs_of(files),
        specs={name: spec for name, spec in embedded.items() if name.endswith(".json")},
        arrays={
            name: {key: PackedArray.of(array) for key, array in group.items()}
            for name, group in embedded.items()
            if name.endswith(".zarr")
        },
    )


def embedded_files(artifact: Artifact) -> Files:
    """Returns an artifact's embedded files. Zarr is written here, since untrusted zarr can name any codec."""
    files = {name: json.dumps(spec).encode() for name, spec in artifact.specs.items()}
    for name, group in artifact.arrays.items():
        files |= to_zarr(name, {key: array.unpacked() for key, array in group.items()})
    return files


def frames_and_probes(video: ChunkedVideo) -> tuple[list[str], dict[int, NDArray[np.uint8]]]:
    """Returns every frame's hash, and a small copy of each chunk's middle frame by its number."""
    hashes, probes = [], {}
    for frames, chunk in video.chunks().items():
        data, middle = video.frame_data(chunk), len(frames) // 2
        hashes += [digest.tobytes().hex() for digest in data["hashes"]]
        probes[frames[middle]] = data["reduced"][middle].copy()
    return hashes, probes


@cache
def _code(starts: tuple[str | Path, ...], plugins: frozenset[Path]) -> str:
    return code_digest({path for start in starts for path in reachable(start, plugins)})


def _contents(files: Files) -> Iterator[tuple[str, Any]]:
    for name in sorted({path.partition("/")[0] for path in files}):
        if name.endswith(".zarr"):
            yield name, from_zarr(name, files)
        else:
            yield name, json.loads(files[name]) if name.endswith(".json") else files[name]


def _digest(content: Any) -> str:
    if isinstance(content, bytes):
        return hashlib.sha256(content).hexdigest()
    if isinstance(content, np.ndarray):
        return data_digest(content.dtype.name, content.shape, _digest(content.tobytes()))
    if isinstance(content, dict) and any(isinstance(value, np.ndarray) for value in content.values()):
        return data_digest({name: _digest(array) for name, array in content.items()})
    return data_digest(content)
