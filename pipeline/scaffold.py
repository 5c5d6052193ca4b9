"""`songstage init`: makes a bank, and replaces no file that is already there."""

import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

from songstage.engine.errors import UserError
from songstage.pipeline.allowed import allow
from songstage.pipeline.bank import Bank
from songstage.pipeline.bank_lock import ATTRIBUTES, LOCK, REFRESHED, add_attributes, template, write_lock
from songstage.pipeline.files import write_bytes
from songstage.pipeline.models import KIT
from songstage.pipeline.own_code import OwnCode

TEMPLATES = REFRESHED | {"params.yaml": "params.yaml", ".dvc/config": "dvc-config"}
del TEMPLATES[ATTRIBUTES]  # a folder may have its own, to which ours are added
DVC = [sys.executable, "-P", "-m", "dvc"]  # without -P, a dvc.py in the bank would be run instead


def dvc_environment() -> dict[str, str]:
    """This songstage goes first on PATH, so that stages find it when its environment is not active."""
    folders = [sysconfig.get_path("scripts"), os.environ.get("PATH", os.defpath)]
    if Path(sys.argv[0]).stem == "songstage":  # `pip install --user` puts it somewhere else
        folders.insert(0, str(Path(sys.argv[0]).resolve().parent))
    return os.environ | {
        "PATH": os.pathsep.join(folders),
        "DVC_NO_ANALYTICS": "1",
        "NoDefaultCurrentDirectoryInExePath": "1",  # or Windows would run a songstage.bat in the bank
    }


def make_bank(root: Path) -> None:
    if not shutil.which("git"):
        raise UserError("a bank needs git, which is not installed")
    # DVC would delete whatever it found where a stage's outs go.
    outs = [*root.glob("data/*"), *root.glob("reports/*")]
    for path in [*(root / name for name in (".dvc", "history", LOCK, *TEMPLATES)), *outs]:
        if path.exists() and path != root / "data" / "songs" and path.name != ".DS_Store":
            raise UserError(f"{path} already exists, and init replaces nothing")
    (root / "data" / "songs").mkdir(parents=True, exist_ok=True)
    (root / KIT).mkdir(exist_ok=True)
    new_repository = not (root / ".git").exists()
    if new_repository:
        _call(root, "git", "init", "--quiet")
    _call(root, *DVC, "init", "--quiet")
    for name, source in TEMPLATES.items():
        write_bytes(root / name, template(source).encode())
    add_attributes(Bank(root))
    write_lock(Bank(root))
    if not (OwnCode(root).entries and _has_remote(root)):  # or that code may have come with a clone
        allow(root)
    _call(root, "git", "add", "--force", ATTRIBUTES, LOCK, *TEMPLATES)
    if new_repository:
        # `dvc exp run` needs a first commit. If git does not know the user's name, the files stay staged.
        subprocess.run(["git", "commit", "-m", "Start a songstage bank"], cwd=root, capture_output=True)


def track_linked_songs(bank: Bank) -> None:
    """Or `dvc repro`, on finding that tracked songs have changed, would turn their links into copies."""
    if bank.data("songs.dvc").exists():
        songs = (path for path in bank.data("songs").rglob("*") if path.is_file())
        if any(path.is_symlink() or path.stat().st_nlink > 1 for path in songs):
            _call(bank.root, *DVC, "add", "--no-relink", "data/songs")


def _has_remote(root: Path) -> bool:
    return bool(subprocess.run(["git", "remote"], cwd=root, capture_output=True).stdout)


def _call(folder: Path, *command: str) -> None:
    done = subprocess.run(command, cwd=folder, env=dvc_environment(), capture_output=True, text=True)
    if done.returncode:
        raise UserError(f"`{' '.join(command)}` failed: {' '.join(done.stderr.split())}")
