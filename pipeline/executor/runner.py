"""Gets units' results from the store, making those that it lacks. Stages and commands share this path."""

from collections.abc import Callable, Iterable
from contextlib import closing
from typing import TypeVar

from songstage.pipeline.base.errors import BuildError
from songstage.pipeline.base.progress import progress
from songstage.pipeline.executor.cluster import perform
from songstage.pipeline.executor.throughput import throughput_recorder
from songstage.pipeline.executor.units import Unit
from songstage.pipeline.store.store import Files, Store, files_digest

T = TypeVar("T")


class CachedRunner:
    def __init__(self, store: Store | None = None) -> None:
        self.store = store or Store()
        self._failures: dict[str, Exception] = {}

    def make(self, units: Iterable[Unit]) -> int:
        """Makes those of one task's `units` that are missing or damaged, and returns how many it made.

        A unit that fails does not stop the others. Its error is raised when it is fetched.
        """
        distinct: dict[str, Unit] = {}
        for unit in units:
            if unit.key not in self._failures:
                distinct.setdefault(unit.key, unit)
        missing = [unit for key, unit in distinct.items() if self.store.digest(key) is None]
        if not missing:
            return 0
        self.store.trim()
        record_throughput = throughput_recorder(self.store, missing)
        with (
            progress(missing[0].task.label, [unit.seconds for unit in missing]) as advance,
            closing(perform(missing)) as outcomes,
        ):
            for unit, outcome in outcomes:
                if isinstance(outcome, BuildError):
                    raise outcome
                if isinstance(outcome, Exception):
                    self._failures[unit.key] = outcome
                else:
                    self.store.put(unit.key, outcome)
                    self.store.trim()
                    record_throughput(unit, outcome)
                advance(unit.seconds)
        return sum(unit.key not in self._failures for unit in missing)

    def digest(self, unit: Unit) -> str:
        """The digest of the unit's files. A second call does not read them again."""
        return self.store.digest(unit.key) or files_digest(self.fetch(unit))

    def fetch(self, unit: Unit) -> Files:
        return self._result(unit, self.store.get)

    def packed(self, unit: Unit) -> bytes:
        """The unit's files as one zip, as the store keeps them."""
        return self._result(unit, self.store.packed)

    def _result(self, unit: Unit, read: Callable[[str], T | None]) -> T:
        result = read(unit.key)
        if result is None:
            self.make([unit])
            result = read(unit.key)
        if result is None:
            # Popped, because two empty songs share a key and each needs an error with its own name.
            raise self._failures.pop(unit.key, BuildError(f"the store at {self.store.root} lost an entry"))
        return result
