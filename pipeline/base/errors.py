"""Tells one song's problem, which the other songs outlive, from a failure of the whole build."""

import traceback
from collections.abc import Iterable
from pathlib import Path

from songstage.engine.errors import UserError
from songstage.engine.spelling import closest

# A bug of these kinds comes back on every run, so it can be recorded. A full disk or a lost worker cannot.
_BUGS = (ArithmeticError, AssertionError, AttributeError, LookupError, TypeError, ValueError)


class BuildError(UserError):
    """No song is to blame, so nothing is recorded and the next run tries again."""


class WorkerError(BuildError):
    """The process that raised it is unfit for the work, which another may yet do."""


def song_problem(error: Exception) -> str:
    """The line to record for the song that raised `error`. Raises it again if it is not the song's own."""
    if isinstance(error, UserError) and not isinstance(error, BuildError):
        return str(error)
    if not isinstance(error, _BUGS):
        raise error
    place = traceback.extract_tb(error.__traceback__)[-1]
    cause = " ".join(f"{type(error).__name__}: {error}".split())
    return f"a bug in songstage ({Path(place.filename).name}, line {place.lineno}): {cause}"


def nearest(name: str, names: Iterable[str]) -> str:
    """The end of a message about an unknown `name`, or nothing if none of `names` is near it."""
    match = closest(name, names)
    return f"; the nearest is {match}" if match else ""
