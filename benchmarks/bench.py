"""How long `songstage bench --watch` takes from a save to the new picture. Run: python benchmarks/bench.py"""

import statistics
import subprocess
import tempfile
import time
from pathlib import Path

import psutil

SAVES = 7
# Each save changes a number, or the driver's cache of shaders would answer for it.
STARTS = {
    "shader": (["scene", "comet"], "scenes/comet.glsl", "vec4(colour, 1.0)", "vec4(colour * 0.{}, 1.0)"),
    "model": (["scene", "parade", "--model"], "scenes/parade.py", "radius / 70", "radius / 70.{}"),
    "actor": (["actor", "moth"], "actors/moth.py", "orb(0.08)", "orb(0.08{})"),
}


def main() -> None:
    for kind, (command, entry, old, new) in STARTS.items():
        with tempfile.TemporaryDirectory() as folder:
            subprocess.run(["songstage", "new", *command], cwd=folder, check=True, capture_output=True)
            walls, cpus = zip(*_saves(Path(folder), Path(folder, entry), old, new), strict=True)
        print(
            f"{kind}: median {statistics.median(walls):.2f} s, worst {max(walls):.2f} s; "
            f"{statistics.median(cpus):.2f} s of CPU"
        )


def _saves(folder: Path, file: Path, old: str, new: str) -> list[tuple[float, float]]:
    text, times = file.read_text(), []
    command = ["songstage", "bench", file.stem, "--watch"]
    with psutil.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as bench:
        drawings = (line for line in bench.stderr if line.startswith((b"drew", b"error")))
        next(drawings)
        for _ in range(SAVES):
            began, spent = time.monotonic(), sum(bench.cpu_times()[:2])
            file.write_text(text.replace(old, new.format(f"9{time.time_ns() // 1000 % 10**5}")))
            assert next(drawings).startswith(b"drew")
            times.append((time.monotonic() - began, sum(bench.cpu_times()[:2]) - spent))
            time.sleep(0.3)
        bench.terminate()
    return times


if __name__ == "__main__":
    main()
