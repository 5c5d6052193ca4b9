"""The music as curves that can be read at any time."""

import hashlib
import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

RATE = 100  # samples a second
LOW, MID, HIGH = 0, 1, 2
FULL_SCALE = 1000  # curves are stored as integers, so that they hash alike on every CPU


@dataclass(frozen=True, eq=False)
class Signals:
    """Curves sampled at `RATE`, from sample `first` of the song on. Readers take one time or many.

    `curves` holds `level`, `hit`, `presence` and `travel`, shaped (samples, band), and `beat`, `bar` and
    `pulse`, shaped (samples,). Beyond its ends a curve holds its last value.
    """

    curves: dict[str, NDArray[Any]]
    first: int = 0

    def level(self, band: int, t: ArrayLike) -> Any:
        """Loudness now, 0 to 1, against the rest of this song."""
        return self._read(self.curves["level"][:, band], t)

    def hit(self, band: int, t: ArrayLike) -> Any:
        """Onsets, 0 to 1: a sharp attack and an eased release, never more than three a second."""
        return self._read(self.curves["hit"][:, band], t)

    def presence(self, band: int, t: ArrayLike) -> Any:
        """The level smoothed over a few seconds."""
        return self._read(self.curves["presence"][:, band], t)

    def travel(self, band: int, t: ArrayLike) -> Any:
        """The running sum of the level, in seconds: a position for whatever moves at the music's speed."""
        return self._read(self.curves["travel"][:, band], t) / RATE

    def beat(self, t: ArrayLike) -> Any:
        """Beats counted so far: whole on a beat, its phase in between. Constant without a pulse."""
        return self._read(self.curves["beat"], t)

    def bar(self, t: ArrayLike) -> Any:
        """Bars counted so far, like `beat`."""
        return self._read(self.curves["bar"], t)

    def pulse(self, t: ArrayLike) -> Any:
        """How plainly the beat can be heard here, 0 to 1."""
        return self._read(self.curves["pulse"], t)

    def window(self, start: float, end: float) -> "Signals":
        """Just the samples that reads from `start` to `end` touch. Those reads give the same bits."""
        last = len(self.curves["level"]) - 1
        low = min(max(math.floor(start * RATE) - self.first, 0), last)
        high = min(max(math.floor(end * RATE) + 1 - self.first, low), last)
        return Signals({name: curve[low : high + 1] for name, curve in self.curves.items()}, self.first + low)

    def digest(self) -> str:
        digest = hashlib.sha256(str(self.first).encode())
        for name, curve in sorted(self.curves.items()):
            digest.update(name.encode() + curve.astype("<i8").tobytes())
        return digest.hexdigest()

    def _read(self, curve: NDArray[Any], t: ArrayLike) -> Any:
        position = np.asarray(t, np.float64) * RATE
        whole = np.floor(position)
        index = whole.astype(np.int64) - self.first
        before = curve.take(index, mode="clip").astype(np.float64)
        after = curve.take(index + 1, mode="clip")
        return (before + (after - before) * (position - whole)) / FULL_SCALE
