"""What a bank of many short songs costs when nothing changed, and when one song is added.

It builds the bank in DIR, and reuses it next time. That takes minutes. With fewer recordings than songs it is
quicker, and the bank has just as many files.
"""

import argparse
import os
import statistics
import subprocess
import sys
import time
import wave
from pathlib import Path

import numpy as np

RATE, SECONDS, REPEATS = 8000, 2, 3
PARAMS = "render: {size: 32x18, fps: 1, quality: draft}\ngate: {enforce: false}\n"


def write_song(path: Path, seed: int) -> None:
    t = np.arange(SECONDS * RATE) / RATE
    sound = np.sin(2 * np.pi * (110 + 7 * seed) * t) * np.exp(-9 * (t % 0.5))
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes((20_000 * sound).astype("<i2").tobytes())


def timed(*command: str) -> tuple[float, float]:
    """Wall and CPU seconds."""

    def clocks() -> tuple[float, float]:
        used = os.times()  # Windows counts no children
        return time.monotonic(), used.children_user + used.children_system

    wall, cpu = clocks()
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stdout + done.stderr)
    return clocks()[0] - wall, clocks()[1] - cpu


def measure(label: str, *command: str, repeats: int = 1) -> None:
    wall, cpu = map(statistics.median, zip(*(timed(*command) for _ in range(repeats)), strict=True))
    print(f"{label:34}{wall:8.1f} s{cpu:8.1f} s of CPU", flush=True)


def main(folder: Path, count: int, recordings: int) -> None:
    os.environ["SONGSTAGE_STORE"] = str(folder / "store")
    if not (folder / "bank").exists():
        timed("songstage", "init", str(folder / "bank"))
    os.chdir(folder / "bank")
    Path("params.yaml").write_text(PARAMS)
    songs = Path("data/songs")
    for number in range(count):
        write_song(songs / f"{number:03}.wav", number % recordings)
    (songs / "new.wav").unlink(missing_ok=True)
    measure(f"building {count} songs", "dvc", "repro")
    measure("no-op dvc repro", "dvc", "repro", repeats=REPEATS)
    measure("songstage status", "songstage", "status", repeats=REPEATS)
    # One that neither the store nor DVC has met, however often this is run.
    write_song(songs / "new.wav", count + time.time_ns() % 400)
    measure("adding one song", "dvc", "repro")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, metavar="DIR")
    parser.add_argument("songs", type=int, nargs="?", default=100, metavar="SONGS")
    parser.add_argument("recordings", type=int, nargs="?", default=100, metavar="RECORDINGS")
    options = parser.parse_args()
    main(options.folder.absolute(), options.songs, options.recordings)
