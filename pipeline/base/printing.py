"""Prints results on stdout, as JSON or as a table."""

import json
from collections.abc import Iterable, Sequence
from typing import Any

from pydantic_core import to_jsonable_python


def print_json(data: Any) -> None:
    print(json.dumps(to_jsonable_python(data), indent=1))


def print_table(rows: Iterable[Sequence[object]]) -> None:
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        print("  ".join(map(str.ljust, row, widths)).rstrip())
