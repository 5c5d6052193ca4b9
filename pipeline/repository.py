"""Questions for git and DVC. None changes anything."""

import os
import subprocess
from pathlib import Path

from songstage.engine.errors import UserError
from songstage.pipeline.scaffold import DVC, dvc_environment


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
