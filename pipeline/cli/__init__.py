"""The command line. The modules here declare commands, and import their work from commands/ when called."""

import gc
import io
import os
import sys

import typer

from songstage.engine.errors import UserError
from songstage.pipeline.base.threads import ONE_THREAD
from songstage.pipeline.cli import archive, authoring, banks, maintenance, songs, steering  # noqa: F401
from songstage.pipeline.cli.options import app


def run(arguments: list[str]) -> int:
    """Runs a command, and turns whatever the user can put right into one line and an exit status."""
    try:
        return app(arguments or ["--help"], prog_name="songstage", standalone_mode=False) or 0
    except typer.TyperException as error:
        message, status = error.format_message(), error.exit_code
    except UserError as error:
        message, status = str(error), 1
    except OSError as error:
        message, status = f"{error.filename}: {error.strerror}" if error.filename else str(error), 1
    print("error:", *message.splitlines(), file=sys.stderr)
    return status


def main() -> None:
    os.environ.update(ONE_THREAD)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A pipe on Windows cannot spell every title. A closed pipe must show while typer can still hush it.
        sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)
    # Imports make many objects and no garbage, and what is left at the end goes with the process.
    gc.set_threshold(50_000)
    status = run(sys.argv[1:])
    gc.freeze()
    sys.exit(status)
