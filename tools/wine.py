"""Runs this checkout on Windows CPython under Wine: `doctor`, a video, a bank and the studio.

    python tools/wine.py FOLDER                  sets FOLDER up, and runs all of them
    python tools/wine.py FOLDER -m pytest ...    runs Windows Python with those arguments, in the checkout

Use the checkout's own environment. machines.md in the docs lists the programs that it needs.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import urlencode
from urllib.request import ProxyHandler, Request, build_opener

import av

from songstage.pipeline.bank.init import make_bank
from songstage.pipeline.bank.version_lock import LOCK

ROOT = Path(__file__).resolve().parents[1]
PYTHON = "3.12"
COMPILER = "x86_64-w64-mingw32-gcc"
PROGRAMS = ("wine", "wineserver", "Xvfb", "micromamba", "uv", "git", COMPILER)
TIMEOUT = 900  # seconds, for one step
SIZE, FPS = (160, 90), 4
# Wine 8 lacks this DLL, and every wheel that is written in Rust imports this one function from it.
BCRYPT_PRIMITIVES = """
#include <windows.h>
BOOLEAN NTAPI SystemFunction036(PVOID data, ULONG size);
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T size) {
    return SystemFunction036(data, size);
}
"""
# DVC's stages call `songstage`, and the launcher that an installer writes on Linux names a Linux Python.
LAUNCHER = '@"%~dp0..\\python.exe" -c "from songstage.pipeline.cli import main; main()" %*\r\n'
SONGSTAGE = ("-c", "from songstage.pipeline.cli import main; main()")
WRITE_SONG = """
import sys, wave, numpy as np
t = np.arange(6 * 22050) / 22050
sound = 0.6 * np.sin(377 * t) * np.exp(-18 * (t % 0.5)) + 0.1 * np.sin(1382 * t)
with wave.open(sys.argv[1], "wb") as file:
    file.setparams((1, 2, 22050, 0, "NONE", ""))
    file.writeframes((32767 * sound).astype("<i2").tobytes())
"""


class Windows:
    def __init__(self, folder: Path, display: str) -> None:
        self.home, self.prefix = folder / "python", folder / "prefix"
        places = (self.home, self.home / "Scripts", self.home / "Library/bin")
        ours = {
            name: value for name, value in os.environ.items() if not name.startswith(("SONGSTAGE", "PYTHON"))
        }
        self._environment = ours | {
            "DISPLAY": display,
            "WINEPREFIX": str(self.prefix),
            "WINEDEBUG": "-all",
            # conda's C runtime is used, and no dialog may wait for a click.
            "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree=;mshtml=;winedbg.exe=d",
            "WINEPATH": ";".join(map(windows_path, places)),
            "SONGSTAGE_STORE": windows_path(folder / "work/store"),
        }

    def start(self, *command: object, cwd: Path = ROOT) -> "subprocess.Popen[bytes]":
        """Windows Python under Wine can write to a pipe, but not to a file."""
        print("+", *command, flush=True)
        return subprocess.Popen(
            [*map(str, command)],
            cwd=cwd,
            env=self._environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )

    def python(self, *arguments: object, cwd: Path = ROOT) -> None:
        with self.start("timeout", TIMEOUT, "wine", self.home / "python.exe", *arguments, cwd=cwd) as process:
            list(echoed(process))
        check(process.returncode == 0, f"Python ended with status {process.returncode}")

    def call(self, *command: str) -> None:
        subprocess.run(command, env=self._environment, stdin=subprocess.DEVNULL, timeout=TIMEOUT)


def echoed(process: "subprocess.Popen[bytes]") -> Iterator[str]:
    for raw in process.stdout or ():
        print(line := raw.decode(errors="replace").rstrip(), flush=True)
        yield line


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def check(holds: object, complaint: str) -> None:
    if not holds:
        sys.exit(f"failed: {complaint}")


def run(*command: object, **options: Any) -> None:
    subprocess.run([*map(str, command)], check=True, **options)


@contextmanager
def started(folder: Path) -> Iterator[Windows]:
    """WGL needs a display. At the end, every process of this Wine prefix is stopped."""
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "640x480x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        assert screen.stdout
        windows = Windows(folder, f":{screen.stdout.readline().strip()}")
        try:
            yield windows
        finally:
            windows.call("wineserver", "--kill")
            screen.terminate()


def set_up(windows: Windows, folder: Path) -> None:
    """Only the wheel is installed again on a later run."""
    if not (windows.home / "python.exe").exists():
        create = ("create", "--yes", "--quiet", "--platform", "win-64", "--channel", "conda-forge")
        run("micromamba", *create, "--prefix", windows.home, f"python={PYTHON}")
        (windows.home / "DLLs/_wmi.pyd").unlink()  # Wine 8 hangs in it, and `platform` does without it
    if not (library := windows.prefix / "drive_c/windows/system32/bcryptprimitives.dll").exists():
        windows.call("wine", "wineboot", "--init")
        windows.call("wine", "winecfg", "-v", "win10")
        run(
            COMPILER, "-shared", "-x", "c", "-", "-o", library, "-ladvapi32", input=BCRYPT_PRIMITIVES.encode()
        )
    # From a copy, or setuptools would leave a build folder in the checkout, and pack its stale files later.
    source = folder / "source"
    shutil.rmtree(source, ignore_errors=True)
    for name in ("engine", "pipeline", "shaders"):
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "LICENSE"):
        shutil.copy(ROOT / name, source)
    run(
        *("uv", "pip", "install", "--quiet", "--python", sys.executable, "--python-version", PYTHON),
        *("--python-platform", "x86_64-pc-windows-msvc", "--target", windows.home / "Lib/site-packages"),
        *(
            "--no-deps",
            "--requirement",
            ROOT / "requirements.lock",
            "--reinstall-package",
            "songstage",
            source,
        ),
    )
    # Wine 8 lacks this function too. shutil copies by itself where it is absent.
    (windows.home / "Lib/site-packages/sitecustomize.py").write_text(
        "import _winapi\ndel _winapi.CopyFile2\n"
    )
    (windows.home / "Scripts").mkdir(exist_ok=True)
    (windows.home / "Scripts/songstage.cmd").write_bytes(LAUNCHER.encode())


def check_video(path: Path) -> None:
    with av.open(str(path)) as video:
        frames = [frame.to_ndarray(format="gray") for frame in video.decode(video=0)]
        check(video.streams.audio, f"{path} has no sound")
    check(len(frames) == 6 * FPS and frames[0].shape == SIZE[::-1], f"{path} has the wrong length or size")
    check(frames[len(frames) // 2].std() > 2, f"{path} is blank")


def try_video(windows: Windows, song: Path) -> None:
    windows.python(*SONGSTAGE, "doctor", cwd=song.parent)
    picture = ("--size", "x".join(map(str, SIZE)), "--fps", FPS, "--quality", "draft")
    windows.python(*SONGSTAGE, "video", song.name, "-o", "video.mp4", *picture, cwd=song.parent)
    check_video(song.parent / "video.mp4")


def try_bank(windows: Windows, bank: Path, song: Path) -> None:
    """It is made on this side, since `init` needs git. DVC reads the repository without it."""
    make_bank(bank)
    (bank / LOCK).unlink()  # it names this side's install, and the first build writes another
    (bank / "params.yaml").write_text(f"render: {{size: {SIZE[0]}x{SIZE[1]}, fps: {FPS}, quality: draft}}\n")
    shutil.copy(song, bank / "data/songs/one.wav")
    windows.python(*SONGSTAGE, "build", cwd=bank)
    check_video(bank / "data/videos/one.mp4")


def try_studio(windows: Windows, bank: Path, song: Path) -> None:
    """Uploads a song, draws a frame, and builds the song twice, so that its video is replaced."""
    command = ("timeout", TIMEOUT, "wine", windows.home / "python.exe", *SONGSTAGE, "studio", "--no-browser")
    studio = windows.start(*command, cwd=bank)
    lines = echoed(studio)
    address = next((line for line in lines if line.startswith("http://127.0.0.1:")), None)
    check(address, "the studio did not start")
    threading.Thread(target=list, args=[lines], daemon=True).start()

    def ask(method: str, path: str, body: bytes | None = None, **query: object) -> bytes:
        request = Request(f"{address}{path}?{urlencode(query)}", body, method=method)
        with build_opener(ProxyHandler({})).open(request, timeout=TIMEOUT) as answer:
            return answer.read()

    check(b"<html" in ask("GET", ""), "the studio has no page")
    ask("PUT", "file", song.read_bytes(), name="two.wav")
    check(ask("GET", "frame", song="two", frame=FPS, rows=90).startswith(b"BM"), "the studio drew no frame")
    videos = set()
    for seed in (1, 2):
        ask("POST", "edit", json.dumps({"label": "Seed", "values": {"seed": seed}}).encode(), song="two")
        ask("POST", "build", json.dumps({"songs": ["two"]}).encode(), song="two")
        while (build := json.loads(ask("GET", "state", song="two"))["build"])["status"] == "running":
            time.sleep(1)
        check(build["status"] == "done", f"the studio's build: {build}")
        check_video(bank / "data/videos/two.mp4")
        videos.add((bank / "data/videos/two.mp4").read_bytes())
    check(len(videos) == 2, "the second build did not replace the video")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path, help="for Wine, Windows Python and what they make")
    parser.add_argument("arguments", nargs=argparse.REMAINDER, help="for Windows Python")
    options = parser.parse_args()
    missing = [program for program in PROGRAMS if not shutil.which(program)]
    check(not missing, f"not installed: {', '.join(missing)}")
    # A name of our own, since what is inside it gets replaced.
    folder = options.folder.resolve() / "songstage-wine"
    shutil.rmtree(work := folder / "work", ignore_errors=True)
    work.mkdir(parents=True)
    with started(folder) as windows:
        set_up(windows, folder)
        if options.arguments:
            return windows.python(*options.arguments)
        run(sys.executable, "-c", WRITE_SONG, song := work / "Café song.wav")
        try_video(windows, song)
        try_bank(windows, work / "my bank", song)
        try_studio(windows, work / "my bank", song)
    print("doctor, video, a bank and the studio all ran")


if __name__ == "__main__":
    main()
