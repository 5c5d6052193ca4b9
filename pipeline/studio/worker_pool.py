"""The studio's two worker processes, which are replaced when songstage's engine or shaders change.

They run from a copy of the source. Shaders and code stamps are read lazily, so otherwise a half-written file
could break a running worker, or make it store results under the new code's keys.
"""

import asyncio
import shutil
import tempfile
from importlib.resources import files
from pathlib import Path

from songstage.engine.errors import UserError
from songstage.pipeline.authoring.watch import files_under, signature
from songstage.pipeline.bank.bank import Bank
from songstage.pipeline.studio.query import SongQuery
from songstage.pipeline.studio.worker import DrawWorker

PACKAGES = ("engine", "pipeline", "shaders")
WARM_UP_TIMEOUT = 120  # seconds


def copy_source(folder: Path) -> None:
    """Copies songstage's source into `folder`, to be put on PYTHONPATH."""
    for name in PACKAGES:
        shutil.copytree(
            _installed(name),
            folder / "songstage" / name,
            ignore=shutil.ignore_patterns(".*", "*~", "*.pyc.*"),
        )


def _installed(package: str) -> Path:
    return Path(str(files(f"songstage.{package}")))


class WorkerPair:
    def __init__(self, bank: Bank, scratch: Path) -> None:
        self._code = Path(tempfile.mkdtemp(dir=scratch))
        copy_source(self._code)
        self.interactive = DrawWorker(bank.root, self._code, niceness=0)  # jobs that the user is waiting for
        self.background = DrawWorker(bank.root, self._code, niceness=5)  # sound, takes, full-quality frames

    async def drain(self) -> None:
        try:
            await asyncio.gather(self.interactive.drain(), self.background.drain())
        finally:
            self.kill()

    def kill(self) -> None:
        self.interactive.kill()
        self.background.kill()
        shutil.rmtree(self._code, ignore_errors=True)


class ReloadingPool:
    def __init__(self, bank: Bank, scratch: Path) -> None:
        self._bank, self._scratch = bank, scratch
        self._seen = self.code = self._signature()  # `code` identifies what the workers run
        self.workers = WorkerPair(bank, scratch)
        self.last_drawn: SongQuery | None = None
        self.problem: str | None = None
        self.names: dict[str, list[str]] = {}  # the workers' worlds, directors and scenes
        self._loading = asyncio.create_task(self._warm())
        self._draining: set[asyncio.Task[None]] = set()

    @property
    def reloading(self) -> bool:
        return self._seen != self.code and not self._loading.done()

    def watch(self) -> None:
        if (now := self._signature()) != self._seen:
            self._seen = now
            self._loading.cancel()
            self._loading = asyncio.create_task(self._reload(now))

    async def close(self) -> None:
        tasks = [self._loading, *self._draining]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        self.workers.kill()

    async def _warm(self) -> None:
        try:
            self.names = await self.workers.interactive.ask("warm_up", None)
        except UserError as error:
            self.problem = str(error)

    async def _reload(self, code: str) -> None:
        replacement = None
        try:
            replacement = WorkerPair(self._bank, self._scratch)
            async with asyncio.timeout(WARM_UP_TIMEOUT):
                names = await replacement.interactive.ask("warm_up", self.last_drawn)
        except TimeoutError:
            self.problem = f"the changed scenes drew nothing in {WARM_UP_TIMEOUT} s"
        except (UserError, OSError) as error:
            self.problem = str(error)
        else:
            draining = asyncio.create_task(self.workers.drain())
            self._draining.add(draining)
            draining.add_done_callback(self._draining.discard)
            self.workers, replacement = replacement, None
            self.code, self.names, self.problem = code, names, None
        finally:
            if replacement:
                replacement.kill()

    def _signature(self) -> str:
        """Covers songstage's own code. A user's scenes and actors are reloaded without a new process."""
        return signature(files_under([_installed("engine"), _installed("shaders")], ".py", ".glsl"))
