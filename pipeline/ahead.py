"""While many workers render, one more process makes what later stages would each make alone on one core."""

import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from songstage.pipeline.cluster import scheduler_address, worker_count
from songstage.pipeline.units import Unit

FEWEST_WORKERS = 6  # with fewer, the time that it takes from them is about what it saves
# In two pieces, or the code stamp would take rendering for a use of every measure.
GROUNDWORK = "songstage" + ".pipeline.groundwork"


@contextmanager
def working_ahead(bank: Path, chunks: Sequence[Unit]) -> Iterator[None]:
    """It only fills the store, and stops when the block ends. A stage makes what is still missing."""
    if not chunks or scheduler_address() or worker_count(chunks) < FEWEST_WORKERS:
        yield
        return
    with subprocess.Popen(
        [sys.executable, "-P", "-m", GROUNDWORK],
        cwd=bank,
        env=os.environ | {"SONGSTAGE_WORKERS": "1", "LP_NUM_THREADS": "0"},
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    ):
        yield
