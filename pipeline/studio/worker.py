"""A process that stays warm, and does one job after another for the server."""

import asyncio
import os
import pickle
import subprocess
import sys
import traceback
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from pathlib import Path
from typing import Any

from songstage.engine.errors import UserError

JOBS = "songstage.pipeline.studio.jobs"


class DrawWorker:
    """The server's end. The process starts with the first job, and again if it has died."""

    def __init__(self, bank: Path, code: Path, niceness: int) -> None:
        self._bank, self._code, self._niceness = bank, code, niceness
        self._process: subprocess.Popen[bytes] | None = None
        self._line = ThreadPoolExecutor(1)

    async def ask(self, job: str, *arguments: Any) -> Any:
        """What that function of `JOBS` returns. A job that is cancelled before its turn is never done."""
        return await asyncio.wrap_future(self._line.submit(self._exchange, job, arguments))

    def tell(self, job: str) -> None:
        """For a job that no one waits for, and whose failure a build will report."""
        self._line.submit(self._exchange, job, ())

    async def retire(self) -> None:
        """After the jobs that it has been given."""
        await asyncio.to_thread(self._line.shutdown)
        self.kill()

    def kill(self) -> None:
        self._line.shutdown(wait=False, cancel_futures=True)
        if self._process:
            self._process.kill()
            self._process.wait()

    def _exchange(self, job: str, arguments: tuple[Any, ...]) -> Any:
        if not self._process or self._process.poll() is not None:
            self._process = self._start()
        assert self._process.stdin and self._process.stdout
        try:
            pickle.dump((job, arguments), self._process.stdin)
            self._process.stdin.flush()
            result, problem = pickle.load(self._process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            raise UserError(f"the drawing process ended, with status {self._process.wait()}") from None
        if problem:
            raise UserError(problem)
        return result

    def _start(self) -> "subprocess.Popen[bytes]":
        folders = filter(None, [str(self._code), os.environ.get("PYTHONPATH")])
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(folders), "SONGSTAGE_WORKERS": "1"}
        environment.pop("DASK_SCHEDULER_ADDRESS", None)
        return subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, str(self._niceness)],
            cwd=self._bank,
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,  # Ctrl-C is for the server to answer
        )


def _work() -> None:
    """Until the server closes the pipe."""
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # a scene may print
    while sys.stdin.buffer.peek(1):  # type: ignore[union-attr]
        job, arguments = pickle.load(sys.stdin.buffer)
        result = problem = None
        try:
            result = getattr(import_module(JOBS), job)(*arguments)
        except Exception as error:
            problem = _explained(error)
        pickle.dump((result, problem), answers)
        answers.flush()


def _explained(error: Exception) -> str:
    if isinstance(error, UserError):
        return str(error)
    if isinstance(error, SyntaxError):
        return f"{Path(error.filename or '').name}, line {error.lineno}: {error.msg}"
    places = traceback.extract_tb(error.__traceback__)
    # A mistake in a scene often shows only in the library that it calls.
    scenes = [place for place in places if Path(place.filename).parent.name == "scenes"]
    place = (scenes or places)[-1]
    return f"{Path(place.filename).name}, line {place.lineno}: {type(error).__name__}: {str(error).strip()}"


if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(int(sys.argv[1]))
    _work()
