"""Stateless random numbers, keyed by name, so that adding a draw never changes another."""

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
    """A draw is a BLAKE2b hash of the seed and the draw's name, so the same name always gives the same."""

    seed: int

    def fork(self, name: str) -> "Rng":
        digest = hashlib.blake2b(f"{self.seed}/{name}".encode(), digest_size=8).digest()
        return Rng(int.from_bytes(digest) >> (64 - SEED_BITS))

    def uniform(self, name: str, low: float = 0.0, high: float = 1.0) -> float:
        return low + (high - low) * (self.fork(name).seed + 0.5) / 2**SEED_BITS

    def around(self, name: str, centre: float, spread: float) -> float:
        """A triangular draw within `spread` of `centre`, clamped to 0..1."""
        offset = self.uniform(f"{name}:up") - self.uniform(f"{name}:down")
        return min(1.0, max(0.0, centre + spread * offset))

    def chance(self, name: str, probability: float) -> bool:
        return self.uniform(name) < probability

    def sign(self, name: str) -> int:
        return 1 if self.chance(name, 0.5) else -1

    def pick(self, name: str, options: Sequence[T]) -> T:
        return options[int(self.uniform(name, 0, len(options)))]

    def ranked(self, name: str, weights: Mapping[T, float]) -> list[T]:
        """The options of positive weight, in a weighted random order (Efraimidis and Spirakis, 2006).

        Each is sorted by its own exponential draw, so adding an option never reorders the others.
        """
        return sorted(
            (option for option, weight in weights.items() if weight > 0),
            key=lambda option: -np.log(self.uniform(f"{name}:{option}")) / weights[option],
        )

    def weighted(self, name: str, weights: Mapping[T, float]) -> T:
        return self.ranked(name, weights)[0]

    def field(self, name: str, *cells: ArrayLike) -> NDArray[np.float64]:
        """Hash noise in 0..1, in the broadcast shape of `cells`, which are integer coordinates."""
        state = np.array([self.fork(name).seed], np.uint64)
        for cell in cells:
            state = _scramble(state + np.asarray(cell).astype(np.int64).view(np.uint64))
        return (state >> np.uint64(11)) / 2.0**53


def _scramble(state: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """The finaliser of SplitMix64 (Steele, Lea and Flood, 2014)."""
    state = (state ^ (state >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    state = (state ^ (state >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return state ^ (state >> np.uint64(31))
