"""`songstage analyze` against the script that librosa's own manual would lead to, both as whole processes."""

import sys
from pathlib import Path

from speed_rows.bench import Figure, length_of
from speed_rows.installing import PEERS
from speed_rows.processes import empty_store, timed

LIBRARIES = "numba, scipy.signal, sklearn.cluster, soundfile, soxr"  # librosa's, for their bytecode


def against_librosa(bench):
    """A first run has bytecode, as after `pip install`, but nothing from numba. Our store is always empty."""
    timed("songstage", "analyze", bench.song, **empty_store())
    timed(sys.executable, "-c", f"import {LIBRARIES}")
    our_cache, their_cache = ({"NUMBA_CACHE_DIR": str(Path(name).resolve())} for name in ("ours", "theirs"))
    for which in "first", "later":
        ours = timed("songstage", "analyze", bench.song, **empty_store(), **our_cache)
        theirs = timed(sys.executable, PEERS / "stock_librosa.py", bench.song, **their_cache)
        bench.note(f"{which} run", f"ours {ours}; librosa {theirs}")
        ratio = theirs.seconds / ours.seconds
        yield Figure(
            f"`analyze` of {length_of(bench.song):.0f} s, {which} run",
            f"{ours.seconds:.2f} s",
            f"a stock librosa script, {theirs.seconds:.2f} s",
            f"{ratio:.1f}x",
            "8 s once compiled",
            which == "first" or ours.seconds <= 8 * length_of(bench.song) / 180,
        )
