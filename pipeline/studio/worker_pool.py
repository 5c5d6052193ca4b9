"""The two processes that draw for the page, and their replacement when a scene or a shader changes.

They run from a copy of the source. Shaders and code stamps are read only when first needed, so without one a
half-written file would reach the last good process too, or file its results under the new code's keys.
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
    """So that `folder`, on PYTHONPATH, gives songstage as it is now."""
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
        self.interactive = DrawWorker(bank.root, self._code, niceness=0)  # whatever a hand is waiting for
        self.background = DrawWorker(
            bank.root, self._code, niceness=5
        )  # sound, takes and frames at full quality

    async def retire(self) -> None:
        try:
            await asyncio.gather(self.interactive.retire(), self.background.retire())
        finally:
            self.kill()

    def kill(self) -> None:
        self.interactive.kill()
        self.background.kill()
        shutil.rmtree(self._code, ignore_errors=True)


class ReloadingPool:
    def __init__(self, bank: Bank, scratch: Path) -> None:
        self._bank, self._scratch = bank, scratch
        self._seen = self.code = self._signature()  # `code` is what the crew runs
        self.workers = WorkerPair(bank, scratch)
        self.last_drawn: SongQuery | None = None
        self.problem: str | None = None
        self.names: dict[str, list[str]] = {}  # of the worlds, directors and scenes that the crew's code has
        self._trial = asyncio.create_task(self._warm())
        self._retiring: set[asyncio.Task[None]] = set()

    @property
    def reloading(self) -> bool:
        return self._seen != self.code and not self._trial.done()

    def watch(self) -> None:
        if (now := self._signature()) != self._seen:
            self._seen = now
            self._trial.cancel()
            self._trial = asyncio.create_task(self._reload(now))

    async def close(self) -> None:
        tasks = [self._trial, *self._retiring]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        self.workers.kill()

    async def _warm(self) -> None:
        try:
            self.names = await self.workers.interactive.ask("rehearse", None)
        except UserError as error:
            self.problem = str(error)

    async def _reload(self, code: str) -> None:
        spare = None
        try:
            spare = WorkerPair(self._bank, self._scratch)
            names = await asyncio.wait_for(
                spare.interactive.ask("rehearse", self.last_drawn), WARM_UP_TIMEOUT
            )
        except TimeoutError:
            self.problem = f"the changed scenes drew nothing in {WARM_UP_TIMEOUT} s"
        except (UserError, OSError) as error:
            self.problem = str(error)
        else:
            retiring = asyncio.create_task(self.workers.retire())
            self._retiring.add(retiring)
            retiring.add_done_callback(self._retiring.discard)
            self.workers, self.code, self.names, self.problem, spare = spare, code, names, None, None
        finally:
            if spare:
                spare.kill()

    def _signature(self) -> str:
        """Of our own code. The user's scenes and actors are among a song's files, and need no new process."""
        folders = [_installed("engine"), _installed("shaders")]
        return signature(files_under(folders, ".py", ".glsl"))
