"""Randomness as a value: addressed by name, so that a new decision never shifts an old one."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

T = TypeVar("T")

SEED_BITS = 52  # survives a JSON reader that only has doubles


@dataclass(frozen=True)
class Rng:
    """Every draw has a name, and the same name always gives the same draw."""

    seed: int

    def fork(self, name: str) -> "Rng":
        digest = hashlib.blake2b(f"{self.seed}/{name}".encode(), digest_size=8).digest()
        return Rng(int.from_bytes(digest) >> (64 - SEED_BITS))

    def uniform(self, name: str, low: float = 0.0, high: float = 1.0) -> float:
        return low + (high - low) * (self.fork(name).seed + 0.5) / 2**SEED_BITS

    def around(self, name: str, centre: float, spread: float) -> float:
        """A value in 0..1 within `spread` of `centre`, most often close to it."""
        offset = self.uniform(f"{name}:up") - self.uniform(f"{name}:down")
        return min(1.0, max(0.0, centre + spread * offset))

    def chance(self, name: str, probability: float) -> bool:
        return self.uniform(name) < probability

    def sign(self, name: str) -> int:
        return 1 if self.chance(name, 0.5) else -1

    def pick(self, name: str, options: Sequence[T]) -> T:
        return options[int(self.uniform(name, 0, len(options)))]

    def ranked(self, name: str, weights: Mapping[T, float]) -> list[T]:
        """The options of positive weight, in a weighted random order.

        Each runs its own exponential race, so adding an option never reorders the others.
        """
        return sorted(
            (option for option, weight in weights.items() if weight > 0),
            key=lambda option: -np.log(self.uniform(f"{name}:{option}")) / weights[option],
        )

    def weighted(self, name: str, weights: Mapping[T, float]) -> T:
        return self.ranked(name, weights)[0]

    def field(self, name: str, *cells: ArrayLike) -> NDArray[np.float64]:
        """A value in 0..1 for each integer cell, whichever other cells are asked for."""
        state = np.array([self.fork(name).seed], np.uint64)
        for cell in cells:
            state = _scramble(state + np.asarray(cell).astype(np.int64).view(np.uint64))
        return (state >> np.uint64(11)) / 2.0**53


def _scramble(state: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """The SplitMix64 finaliser: every input bit flips about half of the output bits."""
    state = (state ^ (state >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    state = (state ^ (state >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return state ^ (state >> np.uint64(31))
