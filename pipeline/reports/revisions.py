"""Reads a bank's files at a commit, an experiment or the workspace, from git and DVC's cache."""

import hashlib
import json
import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from ruamel.yaml import YAML, YAMLError

from songstage.engine.errors import UserError
from songstage.pipeline.base.errors import nearest
from songstage.pipeline.base.vcs import ask_dvc, ask_git

WORKSPACE = "workspace"
# DVC stores an experiment's ref under the commit that it began from.
_EXPERIMENT = re.compile(r"^(\w+) refs/exps/([0-9a-f]{2})/([0-9a-f]{38,})/(.+)$", re.MULTILINE)


@dataclass(frozen=True)
class Revision:
    root: Path
    name: str
    commit: str | None = None  # None for the workspace
    is_experiment: bool = False

    @classmethod
    def named(cls, root: Path, name: str) -> "Revision":
        """Resolves a name as DVC does: git revisions, then this commit's experiments, then any others."""
        if name == WORKSPACE:
            return cls(root, name)
        refs = ask_git(root, "for-each-ref", "--format=%(objectname) %(refname)")
        if refs is None:
            raise UserError(f"the bank is not in a git repository, so it has no revision called {name}")
        if commit := _commit(root, name):
            return cls(root, name, commit)
        experiments = _EXPERIMENT.findall(refs)
        by_start = {first + rest: commit for commit, first, rest, called in experiments if called == name}
        if not by_start:
            names = [WORKSPACE, "HEAD", *re.findall(r" refs/(?:heads|tags)/(.+)", refs)]
            names += [called for *_, called in experiments]
            hint = nearest(name, names)
            raise UserError(f"there is no revision or finished experiment called {name}{hint}")
        commits = [by_start[head]] if (head := _commit(root, "HEAD")) in by_start else [*by_start.values()]
        if len(commits) > 1:
            hashes = " or ".join(commit[:7] for commit in commits)
            raise UserError(f"{len(commits)} experiments are called {name}; name one by its hash: {hashes}")
        return cls(root, name, commits[0], is_experiment=True)

    def file(self, out: str, inside: str = "") -> Path:
        """Returns the verified path of a stage's output, or of a file `inside` an output folder."""
        name = f"{out}/{inside}".rstrip("/")
        if not self.commit:
            if not (self.root / name).is_file():
                raise UserError(f"the workspace has no {name}; run `dvc pull` or `songstage build`")
            return self.root / name
        if not (digest := self._digest(out, inside)):
            raise UserError(f"{self.name} has no {name}, so the build in its dvc.lock was not finished")
        return self._cached(digest, name)

    def place(self, out: str, inside: str) -> Path | None:
        """Returns the path that `file` would, unverified, or None if DVC's cache does not list it."""
        if not self.commit:
            return self.root / out / inside
        with suppress(UserError):
            if digest := self._digest(out, inside):
                return self._in_cache(digest)
        return None

    def _digest(self, out: str, inside: str) -> str | None:
        digest = self._outs.get(out)
        return _listing(self._cached(digest, out)).get(inside) if digest and inside else digest

    def _in_cache(self, digest: str) -> Path:
        return _cache_folder(self.root) / "files" / "md5" / digest[:2] / digest[2:]

    @cached_property
    def _outs(self) -> dict[str, str]:
        lock = ask_git(self.root, "show", f"{self.commit}:./dvc.lock")
        if lock is None:
            raise UserError(f"{self.name} holds no build; after building, commit dvc.lock")
        try:
            stages = YAML(typ="safe").load(lock)["stages"].values()
            return {out["path"]: out["md5"] for stage in stages for out in stage.get("outs", ())}
        except (YAMLError, KeyError, TypeError):
            raise UserError(f"the dvc.lock of {self.name} is damaged") from None

    def _cached(self, digest: str, name: str) -> Path:
        path = self._in_cache(digest)
        # A plain `dvc pull` brings only the workspace's data.
        fetch = f"dvc exp pull origin {self.name}" if self.is_experiment else "dvc pull --all-commits"
        if not path.is_file():
            raise UserError(f"{name} of {self.name} is not in DVC's cache; run `{fetch}`")
        with path.open("rb") as file:
            md5 = hashlib.file_digest(file, lambda: hashlib.md5(usedforsecurity=False))
            if md5.hexdigest() != digest.removesuffix(".dir"):
                raise UserError(f"{name} of {self.name} is damaged; delete {path} and run `{fetch}`")
        return path


def _commit(root: Path, name: str) -> str | None:
    found = ask_git(root, "rev-parse", "--verify", "--quiet", "--end-of-options", f"{name}^{{commit}}")
    return found and found.strip()


@cache
def _listing(path: Path) -> dict[str, str]:
    return {entry["relpath"]: entry["md5"] for entry in json.loads(path.read_bytes())}


@cache
def _cache_folder(root: Path) -> Path:
    return root / ask_dvc(root, "cache", "dir").strip()
