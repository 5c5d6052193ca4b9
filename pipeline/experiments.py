"""A queued experiment runs in a copy of the bank, which DVC makes from only what git tracks."""

import os
import shutil
from collections.abc import Iterable
from pathlib import Path

from songstage.pipeline.bank import Bank
from songstage.pipeline.models import KIT
from songstage.pipeline.params import Params
from songstage.pipeline.repository import ask_git


def in_experiment() -> bool:
    return "DVC_EXP_NAME" in os.environ


def original_of(bank: Bank) -> Path | None:
    """The folder of the bank that this one is a copy of, if it is one."""
    original = Path(os.environ.get("DVC_ROOT", bank.root)).resolve()
    return original if original / ".dvc" in bank.root.resolve().parents else None


def bring_untracked(bank: Bank, params: Params) -> None:
    """Gives a copy the songs and models that git left behind, so that it builds what the bank would."""
    if original := original_of(bank):
        protagonists = [song.protagonist for song in params.songs.values() if song.protagonist]
        for name in _untracked(original, bank, ["data/songs", KIT, *protagonists]):
            source, copy = original / name, bank.root / name
            if not os.path.lexists(copy):
                copy.parent.mkdir(parents=True, exist_ok=True)
                # A song is copied, never linked to: `dvc exp apply` would put that link in the song's place.
                if source.is_symlink():
                    copy.symlink_to(source.resolve())
                else:
                    shutil.copy2(source, copy)


def _untracked(original: Path, copy: Bank, places: Iterable[str]) -> Iterable[str]:
    for place in places:
        # After `dvc add`, DVC has put in the copy just what was there when the experiment was queued.
        if not (copy.root / f"{place}.dvc").exists():
            names = ask_git(original, "--literal-pathspecs", "ls-files", "--others", "-z", "--", place) or ""
            yield from filter(None, names.split("\0"))
