"""Runs the commands of a docs page. Its ```sh blocks are run, and its ```text blocks are only shown."""

import os
import re
import signal
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]


def page_text(page):
    """The one page under docs/ that has the file name of `page`."""
    [path] = (CHECKOUT / "docs").rglob(Path(page).name)
    return path.read_text("utf-8")


def commands_of(page):
    """The commands of a page such as "rebuilding.md", in order, with continued lines joined."""
    blocks = re.findall(r"^```sh\n(.*?)^```$", page_text(page), re.DOTALL | re.MULTILINE)
    lines = (line.strip() for line in re.sub(r"\\\n\s*", "", "".join(blocks)).splitlines())
    return [line for line in lines if line and not line.startswith("#")]


def run_page(page, cwd, env=None, timeout=600):
    """Runs them in one shell, as a reader would, with `env` on top of this process's environment.

    Returns all that they print, each under a line `+ COMMAND`. The first that fails, fails the test.
    Whatever they leave running in the background is stopped.
    """
    commands = commands_of(page)
    assert commands, f"{page} has no sh block"
    environment = os.environ | {name: str(value) for name, value in (env or {}).items()}
    # A file, since a command in the background would hold a pipe open.
    with tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as log:
        shell = subprocess.Popen(
            ["bash", "-exo", "pipefail", "-c", "\n".join(commands)],
            cwd=cwd,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            start_new_session=True,
        )
        try:
            with suppress(subprocess.TimeoutExpired):
                shell.wait(timeout)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(shell.pid, signal.SIGKILL)
        status = shell.wait()
        log.seek(0)
        printed = log.read()
    assert status == 0, printed
    return printed
