"""The names of the checks, and their results."""

from collections.abc import Iterable
from typing import Literal

from songstage.engine.spec import Spec

LINES = (
    "renders", "moves", "repeats", "differs", "params", "flash", "answers", "framing", "resolution", "budget",
    "lint",
)  # fmt: skip


class Finding(Spec):
    status: Literal["ok", "failed", "skipped"]
    figure: str = ""  # the measurement, or the reason for skipping
    faults: tuple[str, ...] = ()  # each begins with its file, and says what to change


class CheckReport(Spec):
    name: str
    kind: str
    file: str
    passed: bool
    lines: dict[str, Finding]


def found(figure: str, faults: Iterable[str | None] = ()) -> Finding:
    real = tuple(filter(None, faults))
    return Finding(status="failed" if real else "ok", figure=figure, faults=real)


def skipped(reason: str) -> Finding:
    return Finding(status="skipped", figure=reason)
