"""How long the studio's page keeps a hand waiting, in headless Chromium.

An edit or a scrub is timed in the page, from its event to the next frame on the canvas.
"""

import random
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from playwright.sync_api import Page, sync_playwright

from songstage.pipeline.bank.init import make_bank
from speed_rows.bench import LONG_SONG, SHORT_SONG, Figure, clip, length_of
from speed_rows.installing import program
from speed_rows.processes import empty_store, start

SCRUBS, REROLLS, PLAY_SECONDS = 40, 10, 10
PATIENCE = 120_000  # ms
LYRICS = "".join(f"[{t // 60:02}:{t % 60:02}.00]Line {t} of the song\n" for t in range(0, LONG_SONG, 4))

AWAIT_FRAME = """() => {
  let began;
  window.waited = null;
  for (const kind of ["click", "input", "change", "drop"])
    addEventListener(kind, () => (began = performance.now()), { capture: true, once: true });
  new MutationObserver((_, observer) => {
    if (!began || !detail.textContent.endsWith("draft")) return;
    observer.disconnect();
    waited = performance.now() - began;
  }).observe(picture, { attributeFilter: ["data-frame"] });
}"""
# playwright's own waits look too seldom to time anything.
UNTIL = """(patience) => new Promise((resolve, reject) => {
  const look = () => (%s ? resolve() : setTimeout(look, 20));
  look();
  setTimeout(reject, patience, "the page did not answer");
})"""
SCRUB = """(frame) => {
  scrubber.value = frame;
  scrubber.dispatchEvent(new Event("input"));
}"""
DROP = """([name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""
LAGS = """(seconds) => new Promise((resolve) => {
  const lags = [];
  new MutationObserver(() => lags.push(1000 * (sound.currentTime - picture.dataset.frame / 30)))
    .observe(picture, { attributeFilter: ["data-frame"] });
  setTimeout(() => resolve(lags), 1000 * seconds);
})"""


def every_action(bench):
    for count, length in (1, SHORT_SONG), (100, LONG_SONG):
        make_bank(bank := Path(f"bank-{count}"))
        song = bench.song_of(length, f"{bank}/data/songs/a")
        other = clip(bench.song, 0, 2, Path("b.wav"))
        for index in range(count - 1):
            song.with_stem(f"c{index}").write_bytes(other.read_bytes())
        (bank / "params.yaml").write_text(f"seed: {bench.options.seed}\n")
        with sync_playwright() as playwright:
            page = playwright.chromium.launch(executable_path=program("chromium")).new_page()
            waits = Visit(page, 3 if bench.options.quick else None).make(bank, other)
        for name, times in waits.items():
            worst = f", worst {max(times):.0f} ms of {len(times)}" if len(times) > 1 else ""
            bench.note(f"{count}: {name}", f"{median(times):.0f} ms{worst}")
        usual = {name: median(times) / 1000 for name, times in waits.items()}
        slowest = ", ".join(f"{name} {usual[name]:.1f} s" for name in sorted(usual, key=usual.get)[:-4:-1])
        yield Figure(
            f"{len(usual)} studio actions, in a bank of {count}, on a song of {length_of(song):.0f} s",
            f"median {median(usual.values()):.2f} s; {slowest}",
        )


class Visit:
    """Uses each kind of control, and keeps the milliseconds that it waited."""

    def __init__(self, page: Page, repeats: int | None) -> None:
        self._page, self._repeats = page, repeats
        self._waits: dict[str, list[float]] = defaultdict(list)
        page.set_default_timeout(PATIENCE)

    def make(self, bank: Path, other_song: Path) -> dict[str, list[float]]:
        began = time.perf_counter()
        with start("songstage", "studio", "--no-browser", cwd=bank, **empty_store()) as studio:
            try:
                self._page.goto(next(line for line in studio.stdout if line.startswith("http")))
                self._until("picture.dataset.frame")
                self._waits["starting, to a new song's first frame"].append(_since(began))
                with self._timing("every thumbnail"):
                    self._settle()
                self._scrub_and_reroll()
                self._play()
                self._steer()
                self._add_and_build(other_song)
            finally:
                studio.terminate()
        return self._waits

    def _scrub_and_reroll(self) -> None:
        page, rng = self._page, random.Random(0)
        frames = range(1, int(page.get_attribute("#scrubber", "max")))
        for frame in rng.sample(frames, self._repeats or SCRUBS):
            self._to_frame("a scrub", page.evaluate, SCRUB, frame)
        for frame in rng.sample(frames, self._repeats or REROLLS):
            self._to_frame("a scrub", page.evaluate, SCRUB, frame)
            with self._timing("the fine frame after a scrub"):
                self._rest()
            self._settle()
            self._to_frame("a reroll", page.click, "#reroll")

    def _play(self) -> None:
        page = self._page
        page.evaluate(SCRUB, 0)
        self._settle()
        page.click("#toggle")
        page.wait_for_timeout(3000)  # for it to choose a size
        lags = page.evaluate(LAGS, seconds := 1 if self._repeats else PLAY_SECONDS)
        self._waits[f"a played frame's lag, at {len(lags) / seconds:.0f} a second"] = lags
        page.click("#toggle")

    def _steer(self) -> None:
        page = self._page

        def edit(name: str, act: Callable[..., object], *arguments: object) -> None:
            self._rest()
            self._to_frame(name, act, *arguments)

        edit("pinning a scene", page.click, "#scenes .card:has-text('City')")
        edit("undo", page.click, "#undo")
        edit("redo", page.click, "#redo")
        edit("resetting a section", page.click, "#restore")
        with self._timing("a page of takes"):
            page.click("#takes-tab")
            self._until("document.querySelectorAll('#take-list i[style*=url]').length == 5")
        edit("choosing a take", page.locator("#take-list [aria-pressed=false]").first.click)
        page.click("#look-tab")
        edit("the world", page.select_option, "[data-key=world]", "eclipse")
        edit("the director", page.select_option, "[data-key=director]", "kinetic")
        edit("intensity", page.fill, "#intensity", "0.8")
        edit("colours", page.get_by_label("My own").check)
        edit("calm motion", page.click, "[data-key=motion]")
        page.click("#titles-tab")
        page.fill("[data-key=title]", "A Song of Some Length")
        edit("the title", page.press, "[data-key=title]", "Enter")
        edit("dropping lyrics", page.evaluate, DROP, ["a.lrc", LYRICS])
        page.click("#release-tab")
        edit("the size", page.select_option, "[data-key='render.size']", "1280x720")

    def _add_and_build(self, song: Path) -> None:
        """The build itself is `songstage build`, which other rows time."""
        page = self._page
        self._rest()
        with self._timing("a build, to its first progress"):
            page.click("#build")
            self._until("/^(?!Starting)./.test(document.querySelector('#build-step').textContent)")
        with self._timing("cancelling it"):
            page.click("#cancel")
            self._until("document.querySelector('#build-progress').hidden")
        with page.expect_file_chooser() as chooser:
            page.click("nav [data-pick]")
        self._to_frame("adding a song", chooser.value.set_files, song)
        self._rest()
        self._to_frame("going back to a song", page.click, "#songs button[title=a]")

    def _rest(self) -> None:
        self._until("detail.textContent.endsWith('standard')")

    def _settle(self) -> None:
        self._rest()
        self._until("!document.querySelector(':is(#shots, .card) i:not([style*=url])')")

    def _to_frame(self, name: str, act: Callable[..., object], *arguments: object) -> None:
        self._page.evaluate(AWAIT_FRAME)
        act(*arguments)
        self._until("waited")
        self._waits[name].append(self._page.evaluate("waited"))

    def _until(self, condition: str) -> None:
        self._page.evaluate(UNTIL % condition, PATIENCE)

    @contextmanager
    def _timing(self, name: str) -> Iterator[None]:
        began = time.perf_counter()
        yield
        self._waits[name].append(_since(began))


def _since(began: float) -> float:
    return 1000 * (time.perf_counter() - began)
