"""Incremental builds against clean ones, over random edits: `python benchmarks/edits.py [SEEDS [EDITS]]`.

It stops at the first file under data/ or reports/ that differs, or the first wrong count from `status`.
"""

import sys
import tempfile
from pathlib import Path

from threadpoolctl import threadpool_limits

sys.path.insert(0, str(Path(__file__).parents[1] / "tests/support"))

from random_edits import soak
from tiny_song import write_song


def main(seeds: int = 3, edits: int = 15) -> None:
    for seed in range(100, 100 + seeds):
        with tempfile.TemporaryDirectory() as folder, threadpool_limits(1, "blas"):
            for edit, tally in soak(
                Path(folder), write_song, seed, edits=edits, check_every=3, last="report"
            ):
                print(f"seed {seed}  {edit:10}{tally}", flush=True)
    print(f"{seeds * edits} edits: every third build was compared with a clean one, and was equal")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
