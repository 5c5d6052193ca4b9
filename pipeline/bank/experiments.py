"""Supplies untracked inputs to a queued DVC experiment, which runs in a copy of only the tracked files."""

import os
import shutil
from pathlib import Path

from songstage.pipeline.assets.models import KIT
from songstage.pipeline.assets.plugins import ACTORS, SCENES
from songstage.pipeline.bank.bank import Bank
from songstage.pipeline.bank.renames import LOCK, load_params
from songstage.pipeline.base.files import texts_in
from songstage.pipeline.base.vcs import ask_git
from songstage.pipeline.config.load import Overrides
from songstage.pipeline.config.schema import KEPT

FIXED_INPUTS = ("data/songs", KIT, KEPT, SCENES, ACTORS, LOCK)  # read even if no param names them


def in_experiment() -> bool:
    return "DVC_EXP_NAME" in os.environ


def copy_untracked_inputs(bank: Bank) -> None:
    """In an experiment's copy, fetches the user's untracked files. Without them it would build no songs."""
    original = Path(os.environ.get("DVC_ROOT", bank.root)).resolve()
    if original / ".dvc" not in bank.root.resolve().parents:
        return
    loaded = load_params(bank.params_file, Overrides())
    params = loaded.model_dump(mode="json", exclude_unset=True)
    crowds = [os.path.normpath(scope.crowd) for scope in loaded.scopes().values() if scope.crowd]
    stems = [os.path.normpath(song.stems_folder) for song in loaded.songs.values() if song.stems_folder]
    named = [text for text in texts_in(params) if os.path.isfile(original / text)]  # noqa: PTH113 (it never raises)
    for place in (*FIXED_INPUTS, *named, *crowds, *stems):
        # After `dvc add`, DVC has put in the copy just what was there when the experiment was queued.
        if not (bank.root / f"{place}.dvc").exists():
            names = ask_git(original, "--literal-pathspecs", "ls-files", "--others", "-z", "--", place) or ""
            for name in filter(None, names.split("\0")):
                _copy_in(original / name, bank.root / name)


def _copy_in(source: Path, copy: Path) -> None:
    """Never links to a regular file: `dvc exp apply` would replace the original with the link."""
    if not os.path.lexists(copy):
        copy.parent.mkdir(parents=True, exist_ok=True)
        if source.is_symlink():
            copy.symlink_to(source.resolve())
        else:
            shutil.copy2(source, copy)
