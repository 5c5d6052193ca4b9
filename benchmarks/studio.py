"""How long the studio's page waits for a frame: `python benchmarks/studio.py SONG`.

Times run from the slider's move, or the press of Reroll, to the frame on the canvas, in headless Chromium.
"""

import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

import psutil
from playwright.sync_api import expect, sync_playwright

from songstage.pipeline.captions import lyrics_beside
from songstage.pipeline.scaffold import make_bank

SCRUBS, REROLLS, PLAY_SECONDS = 40, 10, 10

WAIT_FOR_FRAME = """(frame) => new Promise((resolve) => {
  const began = performance.now();
  new MutationObserver((_, observer) => {
    observer.disconnect();
    resolve(performance.now() - began);
  }).observe(picture, { attributeFilter: ["data-frame"] });
  if (frame === null) return reroll.click();
  scrubber.value = frame;
  scrubber.dispatchEvent(new Event("input"));
})"""
LAGS = """(seconds) => new Promise((resolve) => {
  const lags = [];
  new MutationObserver(() => lags.push(1000 * (sound.currentTime - picture.dataset.frame / 30)))
    .observe(picture, { attributeFilter: ["data-frame"] });
  setTimeout(() => resolve(lags), 1000 * seconds);
})"""


def report(name: str, times: list[float]) -> None:
    print(f"{name}: median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms of {len(times)}")


def cpu_milliseconds(studio: psutil.Process) -> float:
    """Which, unlike the wait, holds on a machine that is busy with other things."""
    return 1000 * sum(sum(process.cpu_times()[:2]) for process in (studio, *studio.children()))


def measure(address: str, studio: psutil.Process) -> None:
    rng = random.Random(0)
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        expect.set_options(timeout=300_000)
        page.goto(address)

        def settle() -> None:
            expect(page.locator("#detail")).to_contain_text("standard")
            expect(page.locator(":is(#shots, .card) i:not([style*=url])")).to_have_count(0)

        settle()
        last = int(page.get_attribute("#scrubber", "max") or 0)
        waits: dict[str, list[float]] = defaultdict(list)

        def timed(name: str, frame: int | None) -> None:
            before = cpu_milliseconds(studio)
            waits[name].append(page.evaluate(WAIT_FOR_FRAME, frame))
            waits[f"{name}, in the studio's CPU time"].append(cpu_milliseconds(studio) - before)

        for frame in rng.sample(range(1, last), SCRUBS):
            timed("a scrub", frame)
        for frame in rng.sample(range(1, last), REROLLS):
            page.evaluate(WAIT_FOR_FRAME, frame)
            settle()
            timed("a reroll", None)
        for name, times in waits.items():
            report(name, times)

        page.evaluate(WAIT_FOR_FRAME, last // 3)
        settle()
        page.click("#toggle")
        page.wait_for_timeout(3000)  # for it to choose a size
        lags = page.evaluate(LAGS, PLAY_SECONDS)
        print(
            f"playing: {len(lags) / PLAY_SECONDS:.0f} frames a second, ending at {page.inner_text('#detail')}"
        )
        report("a played frame behind its sound", lags)


def main(song: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        make_bank(Path(folder))
        for path in (song, *lyrics_beside(song)):
            shutil.copy(path, Path(folder, "data", "songs"))
        os.environ["SONGSTAGE_STORE"] = str(Path(folder, "store"))  # which holds no earlier run's rerolls
        command = ["songstage", "studio", "--no-browser"]
        with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as studio:
            try:
                assert studio.stdout
                measure(studio.stdout.readline().strip(), psutil.Process(studio.pid))
            finally:
                studio.terminate()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
