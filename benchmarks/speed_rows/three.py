"""Our model scenes to H.264, against three.js in headless Chromium on the same frames."""

import queue
import shutil
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.util import find_spec
from pathlib import Path

import av
import numpy as np

from songstage.pipeline.media.segment import encode_segment
from speed_rows.animation import write_animation
from speed_rows.bench import BARE, Figure, NotMeasured
from speed_rows.drawing import heaviest_stretch, warm_workers
from speed_rows.installing import PEERS, from_npm, program

VERSION = "0.188.0"


def against_three(bench):
    if not find_spec("playwright"):
        raise NotMeasured("playwright is not installed")
    from playwright.sync_api import sync_playwright

    chromium = program("chromium", "chromium-browser", "google-chrome")
    shutil.copytree(from_npm(bench, "three", VERSION), "three")
    for name in "index.html", "three_scene.js":
        shutil.copy(PEERS / name, name)
    picture, ours, theirs = bench.picture("1280x720", 30, "draft"), {}, {}
    films = {scene: bench.film(picture, scene, *BARE) for scene in bench.scenes("model")}
    stretches = {
        scene: heaviest_stretch(film, bench.frames(12 * bench.cores)) for scene, film in films.items()
    }
    with warm_workers(bench.cores) as workers:
        for scene, film in films.items():
            ours[scene] = workers.rate(film, stretches[scene], keep=Path(f"{scene}-ours.mp4"))
    flags = [f"--use-angle={bench.options.angle}", "--ignore-gpu-blocklist", "--enable-unsafe-swiftshader"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=chromium, args=[*flags, "--disable-gpu-compositing"]
        )
        for scene, film in films.items():
            write_animation(film, stretches[scene], Path.cwd())
            theirs[scene], renderer = _their_rate(browser, film.settings.picture, Path(f"{scene}-theirs.mp4"))
            bench.note(scene, f"{ours[scene]:.1f} against {theirs[scene]:.1f} frames/s")
    bench.note("three.js drew on", renderer)
    # Of all the frames over all the time.
    our_rate, their_rate = (len(rates) / sum(1 / rate for rate in rates.values()) for rates in (ours, theirs))
    yield Figure(
        f"{len(films)} model scenes to H.264, {picture}",
        f"{our_rate:.1f} frames/s",
        f"three.js {VERSION} on `{bench.options.angle}`, {their_rate:.1f} frames/s",
        f"{our_rate / their_rate:.2f}x",
        "3x",
        our_rate >= 3 * their_rate,
    )


def _their_rate(browser, picture, out: Path) -> tuple[float, str]:
    """The page posts each frame here, and a thread encodes it while the next is drawn."""
    posted, (width, height) = queue.Queue(), picture.size

    class Handler(SimpleHTTPRequestHandler):
        protocol_version = "HTTP/1.1"

        def do_POST(self):
            posted.put(self.rfile.read(int(self.headers["Content-Length"])))
            self.send_response(204)
            self.end_headers()

        def log_message(self, *arguments):
            pass

    def planes():
        converter = av.video.reformatter.VideoReformatter()
        for pixels in iter(posted.get, None):
            rgba = av.VideoFrame.from_numpy_buffer(
                np.frombuffer(pixels, np.uint8).reshape(height, width, 4), "rgba"
            )
            yield converter.reformat(rgba, format="yuv420p", dst_colorspace="ITU709").to_ndarray()

    with (
        ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=Path.cwd())) as server,
        ThreadPoolExecutor() as pool,
        browser.new_page() as page,
    ):
        threading.Thread(target=server.serve_forever, daemon=True).start()
        segment = pool.submit(encode_segment, planes(), picture.size, picture.fps, picture.quality)
        try:
            page.goto(f"http://127.0.0.1:{server.server_port}/")
            renderer = page.evaluate("async () => (window.peer = await import('./three_scene.js')).warmUp()")
            started = time.perf_counter()
            frames = page.evaluate("peer.film()")
            posted.put(None)
            out.write_bytes(segment.result())
            return frames / (time.perf_counter() - started), renderer
        finally:
            posted.put(None)
            server.shutdown()
