"""Declares the commands that estimate a build and free its disk space: status, gc."""

from typing import TYPE_CHECKING, Annotated

from typer import Option

from songstage.pipeline.cli.options import SHARED, Json, app, command_with

if TYPE_CHECKING:
    from songstage.pipeline.config.load import Overrides


@command_with(*SHARED)
def status(overrides: "Overrides", json: Json = False) -> None:
    """Say what a build would run, why, and about how much time and disk it would take."""
    from songstage.pipeline.cli.commands.status import show_status

    show_status(overrides, as_json=json)


@app.command()
def gc(
    keep: Annotated[
        str, Option(metavar="SIZE", help="Keep this much of the latest work, such as 5GB.")
    ] = "0",
    dry_run: Annotated[bool, Option("--dry-run", help="Only say what would be freed.")] = False,
) -> None:
    """Free the store. No song, video or bank is touched."""
    from songstage.pipeline.cli.commands.gc import free_store

    free_store(keep, dry_run=dry_run)
