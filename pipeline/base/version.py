"""Identifies the running songstage by number, code hash and commit, since many commits share a number."""

import json
import os
import re
import subprocess
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit
from urllib.request import url2pathname

from pydantic import Field

from songstage.engine.spec import Spec
from songstage.pipeline.base.files import data_digest

FOLDERS = ("engine", "pipeline", "shaders")
SOURCE_SUFFIXES = (".py", ".glsl")
# These end up in a command that people paste, and may come from a stranger's manifest.
_NUMBER, _HEX, _ADDRESS = r"^[0-9][0-9a-z.+]*$", r"^[0-9a-f]{40,64}$", r"^(https?|ssh)://[\w.:@/~+-]+$"

Hex = Annotated[str, Field(pattern=_HEX)]


class Version(Spec):
    number: Annotated[str, Field(pattern=_NUMBER)]
    code: Hex  # of the source as it is now
    # Of the source as it was installed or checked out, before any edit. A folder without git has none.
    origin: Hex | None = None
    commit: Hex | None = None
    repository: Annotated[str, Field(pattern=_ADDRESS)] | None = None
    edited: bool = False  # since that commit

    def continues(self, earlier: "Version") -> bool:
        """Whether this may build a bank of `earlier`. Edits to the source in place count as the same."""
        same_source = self.code == earlier.code or self.origin in (None, earlier.origin)
        return self.number == earlier.number and same_source

    def __str__(self) -> str:
        source = f"commit {self.commit[:10]}" if self.commit else f"code {self.code[:10]}"
        return f"songstage {self.number} ({source}{', edited' if self.edited else ''})"

    @property
    def install(self) -> str:
        """An instruction for installing this version."""
        if self.commit and self.repository:
            how = f"run `pip install --force-reinstall git+{self.repository}@{self.commit}`"
        elif self.commit:
            how = f"run `git checkout {self.commit}` and `pip install .` in a clone of songstage"
        else:
            how = f"install that copy of songstage=={self.number}"
        return how + (", and make the same edits" if self.edited else "")


@cache
def running() -> Version:
    package, source = distribution("songstage"), Path(__file__).resolve().parents[2]
    code = _code_in(source)
    if Path(str(package.locate_file("songstage"))).resolve() != source:  # editable, or on PYTHONPATH
        clone = _clone(source)
        return Version(number=package.version, code=code, origin=clone.get("commit"), **clone)
    # The installer's record of the files, and its note of where they came from (PEP 610).
    sources = [file for file in package.files or () if file.suffix in SOURCE_SUFFIXES and file.hash]
    origin = data_digest({file.as_posix(): file.hash.value for file in sources if file.hash})
    came_from, clone = json.loads(package.read_text("direct_url.json") or "{}"), {}
    if came_from.get("vcs_info", {}).get("vcs") == "git":
        clone = {"commit": came_from["vcs_info"]["commit_id"], "repository": _public(came_from["url"])}
    elif "dir_info" in came_from:
        folder = Path(url2pathname(urlsplit(came_from["url"]).path))
        clone = _clone(folder) if _code_in(folder) == code else {}
    return Version(number=package.version, code=code, origin=origin, **clone)


def _code_in(source: Path) -> str:
    paths = (path for folder in FOLDERS for path in (source / folder).rglob("[!.]*"))
    sources = (path for path in paths if path.suffix in SOURCE_SUFFIXES)
    return data_digest(sorted((path.parent.name, path.name, path.read_text("latin-1")) for path in sources))


def _clone(folder: Path) -> dict:
    """The commit, repository and edited state of a git checkout, or {} for any other folder."""

    def git(*arguments: str) -> str:
        # A hook or `git bisect run` would otherwise point git at the bank.
        environment = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
        command = ["git", "--no-optional-locks", *arguments]
        done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, errors="replace")
        return "" if done.returncode else done.stdout.strip()

    if not (folder / ".git").exists() or not (commit := git("rev-parse", "HEAD")):
        return {}
    edited = bool(git("status", "--porcelain", "--", *FOLDERS))
    return {"commit": commit, "repository": _public(git("remote", "get-url", "origin")), "edited": edited}


def _public(address: str) -> str | None:
    """A repository's address without a password or token, or None if it is a local path."""
    address = re.sub(r"^git@([^:/]+):", r"ssh://git@\1/", address)
    address = re.sub(r"(?<=://)(?!git@)[^/]*@", "", address)
    return address if re.fullmatch(_ADDRESS, address, re.ASCII) else None
