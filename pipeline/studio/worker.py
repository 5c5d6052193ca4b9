"""A long-lived process that runs the server's jobs one at a time. Jobs and results are pickled over pipes."""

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
    """The server's handle on the process, which starts at the first job and restarts if it has died."""

    def __init__(self, bank: Path, code: Path, niceness: int) -> None:
        self._bank, self._code, self._niceness = bank, code, niceness
        self._process: subprocess.Popen[bytes] | None = None
        self._queue = ThreadPoolExecutor(1)

    async def ask(self, job: str, *arguments: Any) -> Any:
        """Returns the result of the function `job` of `JOBS`. A job cancelled while queued never runs."""
        return await asyncio.wrap_future(self._queue.submit(self._exchange, job, arguments))

    def tell(self, job: str) -> None:
        """Queues a job without waiting for it. Its errors are ignored, since a build will report them."""
        self._queue.submit(self._exchange, job, ())

    async def drain(self) -> None:
        """Finishes the queued jobs, and then stops the process."""
        await asyncio.to_thread(self._queue.shutdown)
        self.kill()

    def kill(self) -> None:
        self._queue.shutdown(wait=False, cancel_futures=True)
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
            start_new_session=True,  # only the server handles Ctrl-C
        )


def _serve() -> None:
    """Runs jobs until the server closes the pipe."""
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # a scene may print
    while sys.stdin.buffer.peek(1):  # type: ignore[union-attr]
        job, arguments = pickle.load(sys.stdin.buffer)
        result = problem = None
        try:
            result = getattr(import_module(JOBS), job)(*arguments)
        except Exception as error:
            problem = _error_message(error)
        pickle.dump((result, problem), answers)
        answers.flush()


def _error_message(error: Exception) -> str:
    if isinstance(error, UserError):
        return str(error)
    if isinstance(error, SyntaxError):
        return f"{Path(error.filename or '').name}, line {error.lineno}: {error.msg}"
    places = traceback.extract_tb(error.__traceback__)
    # Prefer a frame inside a scene, since its mistake often raises in a library that it calls.
    scenes = [place for place in places if "scenes" in Path(place.filename).parts[-3:-1]]
    place = (scenes or places)[-1]
    return f"{Path(place.filename).name}, line {place.lineno}: {type(error).__name__}: {str(error).strip()}"


if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(int(sys.argv[1]))
    _serve()
