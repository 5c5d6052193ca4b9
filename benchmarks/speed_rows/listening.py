"""`songstage analyze` against the script that librosa's own manual would lead to, both as whole processes."""

import sys
from importlib.util import find_spec
from pathlib import Path

from speed_rows.bench import Figure, NotMeasured, length_of
from speed_rows.installing import PEERS
from speed_rows.processes import empty_store, timed


def against_librosa(bench):
    """A first run has no compile cache: no bytecode, and none of numba's. Our store is empty every time."""
    if not find_spec("librosa"):
        raise NotMeasured("librosa is not installed")
    caches = {"NUMBA_CACHE_DIR": str(Path("numba").resolve())}
    for which in "first", "later":
        ours = timed("songstage", "analyze", bench.song, **empty_store(), **_bytecode("ours"))
        theirs = timed(
            sys.executable, PEERS / "stock_librosa.py", bench.song, **caches, **_bytecode("theirs")
        )
        bench.note(f"{which} run", f"ours {ours}; librosa {theirs}")
        ratio = theirs.seconds / ours.seconds
        yield Figure(
            f"`analyze` of {length_of(bench.song):.0f} s, {which} run",
            f"{ours.seconds:.2f} s",
            f"a stock librosa script, {theirs.seconds:.2f} s",
            f"{ratio:.1f}x",
            "2x",
            ratio >= 2,
        )


def _bytecode(side: str) -> dict[str, str]:
    return {"PYTHONPYCACHEPREFIX": str(Path(side).resolve())}
