"""The command line. Commands are declared here and import their work only when run, so --help is quick."""

import gc  # noqa: I001 (--help lists the commands in the order in which their modules are imported)
import io
import os
import sys

import typer

from songstage.engine.errors import UserError
from songstage.pipeline.base.threads import ONE_THREAD
from songstage.pipeline.cli import banks, archive, authoring, songs, steering, maintenance  # noqa: F401
from songstage.pipeline.cli.options import app


def run(arguments: list[str]) -> int:
    """Runs a command and returns its exit status. An error that the user can fix is printed as one line."""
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
        # A pipe on Windows cannot encode every title. Line buffering makes a closed pipe fail
        # inside the command, where typer ignores the error.
        sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)
    # Imports allocate many objects and no garbage, so collect rarely, and not at exit.
    gc.set_threshold(50_000)
    status = run(sys.argv[1:])
    gc.freeze()
    sys.exit(status)
