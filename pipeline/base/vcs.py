"""Runs git and DVC commands, and finds the root of a bank."""

import os
import subprocess
import sys
import sysconfig
from pathlib import Path

from songstage.engine.errors import UserError

DVC = [sys.executable, "-P", "-m", "dvc"]  # without -P, a dvc.py in the bank would be run instead


def ask_git(folder: Path, *arguments: str) -> str | None:
    """The output of a git command, or None if it fails."""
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
    """The environment for DVC, with this songstage first on PATH even if its virtualenv is not active."""
    folders = [sysconfig.get_path("scripts"), os.environ.get("PATH", os.defpath)]
    if Path(sys.argv[0]).stem == "songstage":  # `pip install --user` puts it somewhere else
        folders.insert(0, str(Path(sys.argv[0]).resolve().parent))
    return os.environ | {
        "PATH": os.pathsep.join(folders),
        "DVC_NO_ANALYTICS": "1",
        "NoDefaultCurrentDirectoryInExePath": "1",  # or Windows would run a songstage.bat in the bank
    }


def bank_root(folder: Path) -> Path | None:
    """The root of the bank that holds `folder`, or None. Another tool's DVC project is not a bank."""
    for root in (folder, *folder.parents):
        if (stages := root / "dvc.yaml").is_file() and b"songstage stage" in stages.read_bytes():
            return root
    return None
