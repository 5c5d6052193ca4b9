"""`songstage init`: makes a bank, and replaces no file that is already there."""

import shutil
import subprocess
from pathlib import Path

from songstage.engine.errors import UserError
from songstage.pipeline.assets.allowed_code import allow
from songstage.pipeline.assets.models import KIT
from songstage.pipeline.assets.plugins import Plugins
from songstage.pipeline.bank.bank import Bank
from songstage.pipeline.bank.version_lock import (
    ATTRIBUTES,
    LOCK,
    REFRESHED,
    add_attributes,
    template,
    write_lock,
)
from songstage.pipeline.base.files import write_bytes
from songstage.pipeline.base.vcs import DVC, ask_git, dvc_environment

TEMPLATES = REFRESHED | {"params.yaml": "params.yaml", ".dvc/config": "dvc-config"}
del TEMPLATES[ATTRIBUTES]  # appended instead, since the folder may have one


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
    if not (Plugins(root).entries and ask_git(root, "remote")):  # else the code may be a stranger's
        allow(root)
    _call(root, "git", "add", "--force", ATTRIBUTES, LOCK, *TEMPLATES)
    if new_repository:
        # `dvc exp run` needs a first commit. If git does not know the user's name, the files stay staged.
        subprocess.run(["git", "commit", "-m", "Start a songstage bank"], cwd=root, capture_output=True)


def track_linked_songs(bank: Bank) -> None:
    """Runs `dvc add` on songs that are links, which `dvc repro` would otherwise replace with copies."""
    if bank.data("songs.dvc").exists():
        songs = (path for path in bank.data("songs").rglob("*") if path.is_file())
        if any(path.is_symlink() or path.stat().st_nlink > 1 for path in songs):
            _call(bank.root, *DVC, "add", "--no-relink", "data/songs")


def _call(folder: Path, *command: str) -> None:
    done = subprocess.run(command, cwd=folder, env=dvc_environment(), capture_output=True, text=True)
    if done.returncode:
        raise UserError(f"`{' '.join(command)}` failed: {' '.join(done.stderr.split())}")
