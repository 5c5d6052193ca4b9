"""Separates a problem that fails one song from an error that fails the whole build."""

import traceback
from collections.abc import Iterable
from pathlib import Path

from songstage.engine.errors import UserError
from songstage.engine.spelling import closest

# A bug of these kinds comes back on every run, so it can be recorded. A full disk or a lost worker cannot.
_BUGS = (ArithmeticError, AssertionError, AttributeError, LookupError, TypeError, ValueError)


class BuildError(UserError):
    """An error that is no song's fault. It is not recorded, so the next run tries again."""


class WorkerError(BuildError):
    """This process cannot do the work, but another may."""


def song_problem(error: Exception) -> str:
    """The message to record for the song that raised `error`. Raises it again if it is a build error."""
    if isinstance(error, UserError) and not isinstance(error, BuildError):
        return str(error)
    if not isinstance(error, _BUGS):
        raise error
    place = traceback.extract_tb(error.__traceback__)[-1]
    cause = " ".join(f"{type(error).__name__}: {error}".split())
    return f"a bug in songstage ({Path(place.filename).name}, line {place.lineno}): {cause}"


def nearest(name: str, names: Iterable[str]) -> str:
    """A suggestion to append to a message about an unknown `name`, or "" if none of `names` is close."""
    match = closest(name, names)
    return f"; the nearest is {match}" if match else ""
