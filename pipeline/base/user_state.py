"""Where songstage remembers things about this user's machine, outside any bank and the store."""

import os
from pathlib import Path

import platformdirs


def state_folder(name: str) -> Path:
    root = os.environ.get("SONGSTAGE_STATE") or platformdirs.user_state_dir("songstage", appauthor=False)
    return Path(root).expanduser() / name
