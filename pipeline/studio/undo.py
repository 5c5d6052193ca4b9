"""The page's edits of params.yaml, with undo and redo. Each starts from the file as it is on disk."""

import asyncio
import shutil
from collections.abc import Awaitable, Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from songstage.engine.errors import UserError
from songstage.pipeline.bank.bank import Bank
from songstage.pipeline.base.files import staged
from songstage.pipeline.config.edit import Key, edited
from songstage.pipeline.studio.access import inside
from songstage.pipeline.studio.query import params_in

KeyPath = tuple[Key, ...]


@dataclass(frozen=True)
class UndoStep:
    label: str
    slug: str | None  # None for an edit of every song
    paths: tuple[KeyPath, ...]
    before: bytes
    after: bytes


class UndoStack:
    def __init__(self, bank: Bank) -> None:
        self._bank, self._lock = bank, asyncio.Lock()
        self.done: list[UndoStep] = []
        self.undone: list[UndoStep] = []

    async def edit(
        self,
        label: str,
        slug: str | None,
        changes: Mapping[KeyPath, Any],
        check: Callable[[bytes], Awaitable[None]],
    ) -> None:
        """Applies `changes` to the file and records the step. `check` may raise to reject the new text."""
        async with self._lock:
            while True:
                before = self._read()
                after = _changed(before, changes)
                if after == before:
                    return
                await check(after)
                if self._write(before, after):
                    break
            self.done.append(UndoStep(label, slug, tuple(changes), before, after))
            self.undone.clear()

    async def undo(self) -> UndoStep | None:
        return await self._reverse(self.done, self.undone)

    async def redo(self) -> UndoStep | None:
        return await self._reverse(self.undone, self.done)

    def forget(self, slug: str) -> None:
        """Drops the steps that touch a removed song, so that undo leaves its params alone."""
        for steps in self.done, self.undone:
            steps[:] = [step for step in steps if all(path[:2] != ("songs", slug) for path in step.paths)]

    async def _reverse(self, source: list[UndoStep], target: list[UndoStep]) -> UndoStep | None:
        async with self._lock:
            while source:
                step, now = source[-1], self._read()
                if any(_value(now, path) != _value(step.after, path) for path in step.paths):
                    source.pop()
                    changed = f"“{step.label}” has since been changed in params.yaml"
                    raise UserError(f"{changed}, and stays as it is there")
                earlier = {path: _value(step.before, path) for path in step.paths}
                text = step.before if now == step.after else _changed(now, earlier)
                if self._write(now, text):
                    target.append(replace(source.pop(), before=now, after=text))
                    return step
            return None

    def _read(self) -> bytes:
        return inside(self._bank, self._bank.params_file).read_bytes()

    def _write(self, expected: bytes, text: bytes) -> bool:
        """Writes `text` and returns True, unless another program has changed the file from `expected`."""
        if self._read() != expected:
            return False
        path = self._bank.params_file.resolve()
        with staged(path) as temporary:
            temporary.write_bytes(text)
            shutil.copymode(path, temporary)
        return True


def _changed(before: bytes, changes: Mapping[KeyPath, Any]) -> bytes:
    others = _untouched_values(before, changes)
    try:
        text = before.decode()
    except UnicodeDecodeError:
        raise UserError("params.yaml is not in UTF-8; save it so, and the studio can change it") from None
    for path, value in changes.items():
        text = edited(text, path, value)
    if _untouched_values(text.encode(), changes) != others:
        raise UserError("params.yaml shares that setting through an anchor; change it in your editor")
    return text.encode()


def _explicit_values(text: bytes) -> dict[str, Any]:
    return params_in(text).model_dump(mode="json", exclude_unset=True)


def _value(text: bytes, path: KeyPath) -> Any:
    """Returns the value at `path`: None if the key is absent, and "auto" if it is null."""
    data: Any = _explicit_values(text)
    for key in map(str, path):
        if key not in data:
            return None
        data = data[key]
    return "auto" if data is None else data


def _untouched_values(text: bytes, changes: Mapping[KeyPath, Any]) -> dict[KeyPath, Any]:
    """Returns the values that `changes` must not affect, by path."""
    paths = [tuple(map(str, path)) for path in changes]
    leaves = _leaves(_explicit_values(text))
    return {place: value for place, value in leaves if all(place[: len(path)] != path for path in paths)}


def _leaves(data: Any, place: KeyPath = ()) -> Iterator[tuple[KeyPath, Any]]:
    if isinstance(data, dict):
        for key, value in data.items():
            yield from _leaves(value, (*place, key))
    else:
        yield place, data
