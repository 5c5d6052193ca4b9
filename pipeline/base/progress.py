"""Progress and time left, on stderr: a bar in a terminal, and a line now and then in a log."""

import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

MIN_SECONDS = 1.0  # the least estimated seconds of work for which progress is shown
LOG_INTERVAL = 15.0
FIRST_ESTIMATE = 0.25  # the share of the work after which start-up no longer skews the estimate


def say(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def sized(byte_count: float) -> str:
    from rich.filesize import decimal

    return decimal(round(byte_count))


def clock(seconds: float) -> str:
    minutes, seconds = divmod(int(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


@contextmanager
def progress(label: str, costs: Sequence[float]) -> Iterator[Callable[[float], None]]:
    """Yields a function to call with the cost of each piece as it is finished."""
    total, started = sum(costs), time.monotonic()
    finished, spent = 0, 0.0

    def advance(cost: float) -> None:
        nonlocal finished, spent
        finished, spent = finished + 1, spent + cost
        elapsed = time.monotonic() - started
        left = elapsed * max(0, total - spent) / spent
        timing = f"{clock(left)} left" if finished < len(costs) else f"took {clock(elapsed)}"
        show(spent / total, f"{finished} of {len(costs)}, {timing}")

    if total < MIN_SECONDS:
        yield lambda cost: None
        return
    with (_bar if sys.stderr.isatty() else _log)(label, f"0 of {len(costs)}") as show:
        yield advance


@contextmanager
def _bar(label: str, status: str) -> Iterator[Callable[[float, str], None]]:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, SpinnerColumn

    columns = SpinnerColumn(), f"{label:<18}", BarColumn(), "{task.percentage:3.0f}%", "{task.description}"
    with Progress(*columns, console=Console(stderr=True), refresh_per_second=4, redirect_stdout=False) as bar:
        task = bar.add_task(status, total=1)
        yield lambda share, status: bar.update(task, completed=round(share, 6), description=status)


@contextmanager
def _log(label: str, status: str) -> Iterator[Callable[[float, str], None]]:
    due, due_share = time.monotonic() + LOG_INTERVAL, FIRST_ESTIMATE

    def show(share: float, status: str) -> None:
        nonlocal due, due_share
        if round(share, 6) >= due_share or time.monotonic() >= due:
            say(f"{label}: {status}")
            due, due_share = time.monotonic() + LOG_INTERVAL, 1

    say(f"{label}: {status}")
    yield show
