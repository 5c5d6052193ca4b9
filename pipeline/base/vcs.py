"""Questions for git and DVC. None changes anything."""

import os
import subprocess
import sys
import sysconfig
from pathlib import Path

from songstage.engine.errors import UserError

DVC = [sys.executable, "-P", "-m", "dvc"]  # without -P, a dvc.py in the bank would be run instead


def ask_git(folder: Path, *arguments: str) -> str | None:
    """None if git has no answer."""
    done = subprocess.run(["git", *arguments], cwd=folder, capture_output=True)
    return None if done.returncode else os.fsdecode(done.stdout)


def ask_dvc(folder: Path, *arguments: str) -> str:
    done = subprocess.run(
        [*DVC, *arguments], cwd=folder, env=dvc_environment(), capture_output=True, text=True
    )
    if done.returncode:
        raise UserError(f"`dvc {' '.join(arguments)}` failed: {' '.join(done.stderr.split())}")
    return done.stdout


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


def bank_root(folder: Path) -> Path | None:
    """The top of the bank that holds `folder`. Someone else's DVC project is not one."""
    for root in (folder, *folder.parents):
        if (stages := root / "dvc.yaml").is_file() and b"songstage stage" in stages.read_bytes():
            return root
    return None
