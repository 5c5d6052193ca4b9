"""The most memory that the render stage's own process holds, as the bank that it sends to workers grows.

python benchmarks/client_memory.py [SONGS ...]

The songs are 20 s of pulsing noise. Each bank is drawn at a size of its own, so all its chunks are missing.
"""

import argparse
import os
import subprocess
import sys
import sysconfig
import tempfile
import time
import wave
from contextlib import suppress
from pathlib import Path

import numpy as np
import psutil
from distributed import LocalCluster

SONGSTAGE = Path(sysconfig.get_path("scripts")) / "songstage"
STAGES = ("stamp", "demo", "analyze", "identity", "actors", "bake", "direct", "render")
RATE, SECONDS = 22_050, 20


def write_song(path: Path, seed: int) -> None:
    t = np.arange(RATE * SECONDS) / RATE
    sound = np.random.default_rng(seed).uniform(-1, 1, len(t)) * np.exp(-12 * (t % 0.5))
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes((20_000 * sound).astype("<i2").tobytes())


def run_stage(name: str, bank: Path) -> tuple[int, str]:
    """Its peak in bytes, and its last line. Sampled, since a child's `ru_maxrss` starts at its parent's."""
    with tempfile.TemporaryFile("w+") as log:
        stage, peak = psutil.Popen([SONGSTAGE, "stage", name], cwd=bank, stderr=log), 0
        while stage.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, stage.memory_info().rss)
            time.sleep(0.05)
        log.seek(0)
        if stage.returncode:
            sys.exit(log.read())
        return peak, log.read().strip().rpartition("\n")[2]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("songs", nargs="*", type=int, default=[6, 36])
    counts = parser.parse_args().songs
    loopback = {"host": "127.0.0.1", "dashboard_address": None}
    dashboard = {"dashboard_address": "127.0.0.1:0"}
    with (
        tempfile.TemporaryDirectory() as folder,
        LocalCluster(n_workers=2, threads_per_worker=1, scheduler_kwargs=dashboard, **loopback) as cluster,
    ):
        os.environ.update(SONGSTAGE_STORE=f"{folder}/store", DASK_SCHEDULER_ADDRESS=cluster.scheduler_address)
        subprocess.run([SONGSTAGE, "init", bank := Path(folder, "bank")], check=True, capture_output=True)
        for index, count in enumerate(sorted(counts)):
            for seed in range(count):
                write_song(bank / f"data/songs/{seed}.wav", seed)
            picture = f"render: {{size: {240 + 2 * index}x240, fps: 1, quality: draft}}"
            (bank / "params.yaml").write_text(picture)
            peak, tally = [run_stage(name, bank) for name in STAGES][-1]
            scheduler = psutil.Process().memory_info().rss
            print(
                f"{count} songs: client {peak / 1e6:.0f} MB, scheduler {scheduler / 1e6:.0f} MB; {tally}",
                flush=True,
            )


if __name__ == "__main__":
    main()
