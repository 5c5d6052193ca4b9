"""A store and a runner for dry runs: they write nothing, open no GL, and do only light work, in memory."""

from collections.abc import Iterable
from contextlib import suppress

from songstage.pipeline.bank.bank import Bank
from songstage.pipeline.bank.stage_output import stage_copies
from songstage.pipeline.base.files import files_at
from songstage.pipeline.executor.runner import CachedRunner
from songstage.pipeline.executor.units import Place, Unit
from songstage.pipeline.film.steps.bake import BODY
from songstage.pipeline.store.store import Files, Store, files_digest, unpack

MAX_ANALYSIS_SECONDS = 5.0  # the most time that a dry run spends decoding and analysing songs, as estimated


class TooCostly(Exception):
    """The result needs more work than a dry run may do."""


class StoreView(Store):
    """The store plus the copies in the bank's stage outputs. Entries that are put stay in memory."""

    def __init__(self, bank: Bank) -> None:
        super().__init__()
        self._copies = {copy.key: copy for copy in stage_copies(bank)}
        self._made: dict[str, Files] = {}

    def __contains__(self, key: str) -> bool:
        return key in self._made or key in self._copies or super().__contains__(key)

    def hold(self, key: str) -> bool:
        return key in self

    def get(self, key: str) -> Files | None:
        if key in self._made:
            return self._made[key]
        with suppress(OSError):
            return unpack(key, self.path(key).read_bytes())
        return self._copies[key].read() if key in self._copies else None

    def digest(self, key: str) -> str | None:
        if key not in self._verified and (files := self.get(key)) is not None:
            self._verified[key] = files_digest(files)
        return self._verified.get(key)

    def put(self, key: str, files: Files) -> None:
        self._made[key] = files

    def bytes_to_adopt(self) -> int:
        places = [copy.place for key, copy in self._copies.items() if not self.path(key).exists()]
        return sum(file.stat().st_size for place in places for file in files_at(place))


class DryRunner(CachedRunner):
    def __init__(self, store: StoreView) -> None:
        super().__init__(store)
        self.missing: set[str] = set()  # the keys of what the build would have to make
        self._seconds_left = MAX_ANALYSIS_SECONDS

    def make(self, units: Iterable[Unit]) -> int:
        for unit in units:
            if unit.key not in self.store:
                self.fetch(unit)
        return 0

    def fetch(self, unit: Unit) -> Files:
        if (files := self.store.get(unit.key)) is None:
            self.missing.add(unit.key)
            self.store.put(unit.key, files := self._run_dry(unit))
        return files

    def _run_dry(self, unit: Unit) -> Files:
        if unit.task is BODY:
            return {"unbaked": unit.key.encode()}  # a placeholder, so each chunk that shows it is new
        if unit.task.place is Place.HOST and unit.seconds <= self._seconds_left:
            self._seconds_left -= unit.seconds
        elif unit.task.place is not Place.CLIENT:
            raise TooCostly
        return unit.run()
