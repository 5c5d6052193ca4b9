"""Which stages a build would run and why, from dvc.lock and the stamps that the build would write.

`dvc status` cannot tell, since it sees only the last build's stamps. It also writes into .dvc, and takes the
lock without which a running build fails.
"""

import hashlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML, YAMLError

from songstage.engine.errors import UserError
from songstage.pipeline.bank.bank import Bank
from songstage.pipeline.bank.stage_stamps import STAGE_PARAMS, stage_stamp
from songstage.pipeline.base.files import files_at, json_bytes, read_json
from songstage.pipeline.config.schema import Params
from songstage.pipeline.config.song_params import leaves

SONGS = "data/songs"
CODE_CHANGED = "songstage's code or a library changed"
UNTRACKED = (".DS_Store", "Thumbs.db")  # as in .dvcignore


class Staleness:
    def __init__(self, bank: Bank, params: Params) -> None:
        self._bank = bank
        self._stamps = {stage: stage_stamp(stage, params, bank.models) for stage in STAGE_PARAMS}
        try:
            self._locked: dict[str, Any] = YAML(typ="safe").load(bank.root / "dvc.lock")["stages"]
        except FileNotFoundError:
            self._locked = {}
        except (YAMLError, KeyError, TypeError):
            raise UserError("dvc.lock is damaged; restore it from git, or delete it") from None

    def songs_seem_unchanged(self) -> bool:
        """Whether data/songs has as many files and bytes as at the last build."""
        deps = self._locked.get("analyze", {}).get("deps", [])
        return any(dep["path"] == SONGS and self._has_locked_size(dep) for dep in deps)

    def stages(self, song_changes: list[str]) -> dict[str, list[str]]:
        """The stale stages, with reasons. One with none only follows another, and DVC may skip it."""
        if not self._locked:
            return {stage: ["the bank has not been built yet"] for stage in STAGE_PARAMS}
        stale: dict[str, list[str]] = {}
        for stage in STAGE_PARAMS:
            reasons = [*self._edits(stage), *(song_changes if stage == "analyze" else ())]
            if not (locked := self._locked.get(stage)):
                stale[stage] = reasons or ([] if stale else [f"{stage} has not run to its end yet"])
                continue
            reasons = reasons or list(self._faults(stage, locked))
            remade = [out["path"] for name in stale for out in self._locked.get(name, {}).get("outs", [])]
            deps = [Path(dep["path"]) for dep in locked.get("deps", [])]
            if reasons or any(dep.is_relative_to(out) for dep in deps for out in remade):
                stale[stage] = reasons
        return stale

    def _edits(self, stage: str) -> Iterator[str]:
        """The changes to the stage's code, params and files since the stamp stage last ran."""
        new = self._stamps[stage]
        with suppress(OSError, ValueError, KeyError, TypeError):
            old = read_json(self._bank.data(f"stamps/{stage}.json"))
            if old["code"] != new["code"]:
                yield CODE_CHANGED
            before, after = dict(_flat(old["params"])), dict(_flat(new["params"]))
            for key in before | after:
                if before.get(key) != after.get(key):
                    yield f"{key}: {before.get(key, 'unset')} -> {after.get(key, 'unset')}"
            for name in old["models"] | new["models"]:
                if old["models"].get(name) != new["models"].get(name):
                    yield f"{name} {'changed' if name in new['models'] else 'is no longer used'}"

    def _faults(self, stage: str, locked: Mapping[str, Any]) -> Iterator[str]:
        """The stage's deps and outs that differ from dvc.lock. A folder is compared by its size alone."""
        made = {
            out["path"]: out.get("md5") for other in self._locked.values() for out in other.get("outs", [])
        }
        made[f"data/stamps/{stage}.json"] = _md5(json_bytes(self._stamps[stage]))
        for dep in locked.get("deps", []):
            path = self._bank.root / dep["path"]
            if dep["path"] == SONGS:
                if not self._has_locked_size(dep):
                    yield f"files in {SONGS} changed"
                continue
            now = made.get(dep["path"]) or (_md5(path.read_bytes()) if path.is_file() else None)
            if now not in (None, dep.get("md5")):
                yield "the last build failed or did not finish"
                return
        for out in locked.get("outs", []):
            if not self._has_locked_size(out):
                yield f"{out['path']} is missing, unfinished or altered"

    def _has_locked_size(self, locked: Mapping[str, Any]) -> bool:
        path = self._bank.root / locked["path"]
        files = [file for file in files_at(path) if file.name not in UNTRACKED]
        size = sum(file.stat().st_size for file in files)
        return path.exists() and (len(files), size) == (locked.get("nfiles", 1), locked.get("size"))


def _flat(values: dict[str, Any]) -> Iterator[tuple[str, str]]:
    for path, value in leaves(values):
        if path[-1] == "size":
            yield ".".join(path), "x".join(map(str, value))
        elif value is not None:
            yield ".".join(path), str(value).lower() if isinstance(value, bool) else str(value)


def _md5(content: bytes) -> str:
    return hashlib.md5(content, usedforsecurity=False).hexdigest()
