"""Makes motion.webp and studio.jpg. Run it in the bank that README.md, beside it, describes."""

import shutil
import subprocess
import tempfile
from pathlib import Path

import av
from playwright.sync_api import expect, sync_playwright

HERE = Path(__file__).parent
FPS = 20


def motion() -> None:
    with tempfile.TemporaryDirectory() as folder:
        clip = Path(folder) / "clip.mp4"
        options = f"--from 74 --to 80 --size 960x540 --fps {FPS} --quality draft".split()
        subprocess.run(["songstage", "video", "eye-twitching", "-o", clip, *options], check=True)
        with av.open(clip) as video:
            first, *rest = (frame.to_image().resize((480, 270)) for frame in video.decode(video=0))
    # kmax=1 makes every frame a key frame, since WebP's differences leave blocks in a gradient.
    animation = {"append_images": rest, "duration": 1000 // FPS, "kmax": 1}
    first.save(HERE / "motion.webp", save_all=True, quality=66, **animation)


def screenshot(address: str) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1440, "height": 860})
        page.set_default_timeout(300_000)
        page.goto(address)
        page.locator("#songs").get_by_text("fishin").click()
        expect(page.locator("#duration")).to_contain_text("2:12", timeout=300_000)
        page.locator("#scrubber").fill(str(90 * 30))
        expect(page.locator("#detail")).to_contain_text("standard", timeout=300_000)
        page.wait_for_timeout(45_000)  # for the thumbnails
        page.screenshot(path=HERE / "studio.jpg", quality=88)


def studio() -> None:
    command = ["songstage", "studio", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            screenshot(server.stdout.readline().strip())
        finally:
            server.terminate()


if __name__ == "__main__":
    motion()
    studio()
