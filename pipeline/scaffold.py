"""`songstage init`: makes a bank, and replaces no file that is already there."""

import os
import shutil
import subprocess
import sys
import sysconfig
from importlib.resources import files
from pathlib import Path

from songstage.engine.errors import UserError

OUR_FILES = ("dvc.yaml", "params.yaml")
DVC = [sys.executable, "-m", "dvc"]


def dvc_environment() -> dict[str, str]:
    """This songstage goes first on PATH, so that stages find it when its environment is not active."""
    folders = [sysconfig.get_path("scripts"), os.environ.get("PATH", os.defpath)]
    if Path(sys.argv[0]).stem == "songstage":  # `pip install --user` puts it somewhere else
        folders.insert(0, str(Path(sys.argv[0]).resolve().parent))
    return os.environ | {"PATH": os.pathsep.join(folders), "DVC_NO_ANALYTICS": "1"}


def make_bank(root: Path) -> None:
    if not shutil.which("git"):
        raise UserError("a bank needs git, which is not installed")
    for name in (*OUR_FILES, ".dvc"):
        if (root / name).exists():
            raise UserError(f"{root / name} already exists, and init replaces nothing")
    (root / "data" / "songs").mkdir(parents=True, exist_ok=True)
    new_repository = not (root / ".git").exists()
    if new_repository:
        _call(root, "git", "init", "--quiet")
    _call(root, *DVC, "init", "--quiet")
    templates = files("songstage.pipeline.templates")
    (root / ".dvc" / "config").write_bytes(templates.joinpath("dvc-config").read_bytes())
    for name in OUR_FILES:
        (root / name).write_bytes(templates.joinpath(name).read_bytes())
    with (root / ".dvcignore").open("a") as ignored:
        ignored.write("\n.DS_Store\nThumbs.db\n")  # or looking into a stage's folder would rerun the stage
    _call(root, "git", "add", "--force", ".dvc/config", ".dvcignore", *OUR_FILES)
    if new_repository:
        # `dvc exp run` needs a first commit. If git does not know the user's name, the files stay staged.
        subprocess.run(
            ["git", "commit", "--message", "Start a songstage bank"], cwd=root, capture_output=True
        )


def _call(folder: Path, *command: str) -> None:
    done = subprocess.run(command, cwd=folder, env=dvc_environment(), capture_output=True, text=True)
    if done.returncode:
        raise UserError(f"`{' '.join(command)}` failed: {' '.join(done.stderr.split())}")
