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
import wave
from pathlib import Path

import numpy as np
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
    """Its peak in bytes, and its last line."""
    with subprocess.Popen([SONGSTAGE, "stage", name], cwd=bank, stderr=subprocess.PIPE, text=True) as stage:
        log = stage.stderr.read()
        _, status, usage = os.wait4(stage.pid, 0)
    if status:
        sys.exit(log)
    return usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024), log.strip().rpartition("\n")[2]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("songs", nargs="*", type=int, default=[6, 48])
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
            print(f"{count:4} songs {peak / 1e6:5.0f} MB  {tally}", flush=True)


if __name__ == "__main__":
    main()
