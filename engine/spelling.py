"""Suggests the known name that a mistyped one was meant to be."""

import re
from collections.abc import Collection, Iterable
from itertools import product

from songstage.engine.errors import UserError

LETTERS_PER_TYPO = 4  # a longer name may have more typos
SHORTEST_PREFIX = 3


def unknown(kind: str, name: str, kinds: str, names: Collection[str]) -> UserError:
    """The error for a `name` that is not among `names`. `kinds` is the plural of `kind`."""
    hint = f"did you mean {near!r}? " if (near := closest(name, names)) else ""
    return UserError(f"there is no {kind} {name!r}: {hint}The {kinds} are {', '.join(names)}")


def closest(name: str, names: Iterable[str]) -> str | None:
    """The nearest of `names` that differs by a few typos, by whole words or by an ending. Else None."""
    name = name.casefold()
    near = [known for known in names if _is_near(name, known.casefold())]
    return min(near, key=lambda known: _typos(name, known.casefold()), default=None)


def _is_near(name: str, known: str) -> bool:
    words, known_words = (re.findall(r"[^\W_]+", text) for text in (name, known))
    if words and known_words and ({*words} <= {*known_words} or {*known_words} <= {*words}):
        return True
    if len(name) >= SHORTEST_PREFIX and known.startswith(name):
        return True
    # Shared leading words, such as a folder, would inflate the number of typos allowed.
    while words[1:] and known_words[1:] and words[0] == known_words[0]:
        words, known_words = words[1:], known_words[1:]
    name, known = "".join(words) or name, "".join(known_words) or known
    longest = max(len(name), len(known))
    return _typos(name, known) <= min(max(1, longest // LETTERS_PER_TYPO), longest - 1)


def _typos(first: str, second: str) -> int:
    """The edit distance, where swapping two neighbours is one edit (Damerau, 1964)."""
    counts: dict[tuple[int, int], int] = {}  # by the lengths of two prefixes
    for i, j in product(range(len(first) + 1), range(len(second) + 1)):
        if not (i and j):
            counts[i, j] = i + j
            continue
        changed = counts[i - 1, j - 1] + (first[i - 1] != second[j - 1])
        counts[i, j] = min(changed, counts[i - 1, j] + 1, counts[i, j - 1] + 1)
        if min(i, j) > 1 and first[i - 2 : i] == second[j - 2 : j][::-1]:
            counts[i, j] = min(counts[i, j], counts[i - 2, j - 2] + 1)
    return counts[len(first), len(second)]
