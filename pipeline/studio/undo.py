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
class Step:
    label: str
    slug: str | None  # of the song that it is about, unless that is every song
    paths: tuple[KeyPath, ...]
    before: bytes
    after: bytes


class UndoStack:
    def __init__(self, bank: Bank) -> None:
        self._bank, self._turn = bank, asyncio.Lock()
        self.done: list[Step] = []
        self.undone: list[Step] = []

    async def edit(
        self,
        label: str,
        slug: str | None,
        changes: Mapping[KeyPath, Any],
        check: Callable[[bytes], Awaitable[None]],
    ) -> None:
        """`check` raises for a text that must not be saved."""
        async with self._turn:
            while True:
                before = self._read()
                after = _changed(before, changes)
                if after == before:
                    return
                await check(after)
                if self._write(before, after):
                    break
            self.done.append(Step(label, slug, tuple(changes), before, after))
            self.undone.clear()

    async def undo(self) -> Step | None:
        return await self._reverse(self.done, self.undone)

    async def redo(self) -> Step | None:
        return await self._reverse(self.undone, self.done)

    def forget(self, slug: str) -> None:
        """For a song that has left, whose keys should stay as it left them."""
        for steps in self.done, self.undone:
            steps[:] = [step for step in steps if all(path[:2] != ("songs", slug) for path in step.paths)]

    async def _reverse(self, source: list[Step], target: list[Step]) -> Step | None:
        async with self._turn:
            while source:
                step, now = source[-1], self._read()
                if any(_value(now, path) != _value(step.after, path) for path in step.paths):
                    source.pop()
                    raise UserError(
                        f"“{step.label}” has since been changed in params.yaml, and stays as it is there"
                    )
                earlier = {path: _value(step.before, path) for path in step.paths}
                text = step.before if now == step.after else _changed(now, earlier)
                if self._write(now, text):
                    target.append(replace(source.pop(), before=now, after=text))
                    return step
            return None

    def _read(self) -> bytes:
        return inside(self._bank, self._bank.params_file).read_bytes()

    def _write(self, expected: bytes, text: bytes) -> bool:
        """Unless an editor has saved the file since it held `expected`."""
        if self._read() != expected:
            return False
        path = self._bank.params_file.resolve()
        with staged(path) as temporary:
            temporary.write_bytes(text)
            shutil.copymode(path, temporary)
        return True


def _changed(before: bytes, changes: Mapping[KeyPath, Any]) -> bytes:
    others = _others(before, changes)
    try:
        text = before.decode()
    except UnicodeDecodeError:
        raise UserError("params.yaml is not in UTF-8; save it so, and the studio can change it") from None
    for path, value in changes.items():
        text = edited(text, path, value)
    if _others(text.encode(), changes) != others:
        raise UserError("params.yaml shares that setting through an anchor; change it in your editor")
    return text.encode()


def _given(text: bytes) -> dict[str, Any]:
    return params_in(text).model_dump(mode="json", exclude_unset=True)


def _value(text: bytes, path: KeyPath) -> Any:
    """None for a key that is absent. One that is given as nothing was given as `auto`."""
    data: Any = _given(text)
    for key in map(str, path):
        if key not in data:
            return None
        data = data[key]
    return "auto" if data is None else data


def _others(text: bytes, changes: Mapping[KeyPath, Any]) -> dict[KeyPath, Any]:
    """The values that `changes` should leave alone."""
    paths = [tuple(map(str, path)) for path in changes]
    return {
        place: value
        for place, value in _leaves(_given(text))
        if all(place[: len(path)] != path for path in paths)
    }


def _leaves(data: Any, place: KeyPath = ()) -> Iterator[tuple[KeyPath, Any]]:
    if isinstance(data, dict):
        for key, value in data.items():
            yield from _leaves(value, (*place, key))
    else:
        yield place, data
