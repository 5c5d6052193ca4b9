"""Runs `songstage build` in a subprocess, and parses its log into progress and problems for the page."""

import asyncio
import os
import re
import sys
from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

from songstage.pipeline.bank.bank import Bank
from songstage.pipeline.studio.messages import worded

PROGRESS = re.compile(
    r"(?P<step>[A-Z][^:]*): (?P<done>\d+) of (?P<total>\d+)(, (?P<left>[\d:]+) left|, took .*)?"
)
MAKING = re.compile(r"making (?P<format>\w+)")
FAILED_COUNT = re.compile(r"error: \d+ songs? failed")  # each song's problem has its own line
KILL_AFTER = 10  # seconds that a cancelled build gets to exit
LINES_KEPT = 200


class BuildProcess:
    def __init__(self, bank: Bank, songs: Mapping[str, Path], refused: list[str]) -> None:
        """`refused` holds a message for each requested song that cannot be built."""
        self._slugs = list(songs)
        self._song = self._slugs[0]
        self._format: str | None = None  # None while the video itself is being made
        self._status, self._refused = "running", bool(refused)
        self._progress: dict[str, Any] = {}
        self._problems = list(refused)
        self._log: deque[str] = deque(maxlen=LINES_KEPT)
        self._stop = asyncio.Event()
        self._task = asyncio.create_task(self._run(bank, [str(path) for path in songs.values()]))

    @property
    def running(self) -> bool:
        return not self._task.done()

    def is_making(self, slug: str) -> bool:
        return self.running and slug in self._slugs

    def report(self) -> dict[str, Any]:
        return {
            "status": self._status,
            "songs": self._slugs,
            "song": self._song,
            "format": self._format,
            "progress": self._progress,
            "problems": [worded(line) for line in self._problems],
            "log": list(self._log) if self._status == "failed" else [],
        }

    async def cancel(self) -> None:
        self._stop.set()
        await asyncio.shield(self._task)

    async def _run(self, bank: Bank, paths: list[str]) -> None:
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "songstage.pipeline.cli.build_process", "build", *paths),
            cwd=bank.root,
            env=os.environ | {"PYTHONIOENCODING": "utf-8"},
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.DEVNULL,
            stderr=asyncio.subprocess.PIPE,
            start_new_session=True,
        )
        stopping = asyncio.create_task(self._stop_on_cancel(process))
        assert process.stderr
        async for line in process.stderr:
            self._parse_line(line.decode(errors="replace").rstrip())
        status = await process.wait()
        stopping.cancel()
        self._status = "done" if status == 0 else "cancelled" if self._stop.is_set() else "failed"
        if self._status == "failed" and not (self._log and FAILED_COUNT.fullmatch(self._log[-1])):
            last = self._log[-1] if self._log and status > 0 else f"the build ended with status {status}"
            self._problems.append(last.removeprefix("error: "))
        if self._status == "done" and self._refused:
            self._status = "failed"

    async def _stop_on_cancel(self, process: asyncio.subprocess.Process) -> None:
        await self._stop.wait()
        with suppress(psutil.NoSuchProcess):
            build = psutil.Process(process.pid)
            processes = [build, *build.children(recursive=True)]
            build.terminate()
            await asyncio.sleep(KILL_AFTER)
            for each in processes:
                with suppress(psutil.NoSuchProcess):
                    each.kill()

    def _parse_line(self, line: str) -> None:
        if match := PROGRESS.fullmatch(line):
            share = int(match["done"]) / int(match["total"])
            self._progress = {"step": match["step"], "share": share, "left": match["left"]}
            return
        self._log.append(line)
        slug, _, message = line.partition(": ")
        if slug in self._slugs and message.startswith("drawn by "):
            self._song, self._format, self._progress = slug, None, {}
        elif slug in self._slugs and (match := MAKING.fullmatch(message)):
            self._song, self._format, self._progress = slug, match["format"], {}
        elif slug in self._slugs:
            self._problems.append(line)
