"""Declares the commands that preserve and compare videos: upgrade, history, publish, reproduce, compare."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from songstage.engine.errors import UserError
from songstage.pipeline.cli.options import SHARED, Force, Json, Out, app, command_with, output

if TYPE_CHECKING:
    from songstage.pipeline.config.load import Overrides


@app.command()
def upgrade() -> None:
    """Move a bank to this version of songstage, keeping its videos and your edits to dvc.yaml."""
    from songstage.pipeline.bank.bank import Bank
    from songstage.pipeline.bank.upgrade import upgrade

    upgrade(Bank.here())


@app.command()
def history(
    song: Annotated[
        str | None, Argument(metavar="[SONG]", help="A song's file or slug, past or present.")
    ] = None,
    restore: Annotated[
        str | None,
        Option(metavar="ID", help="Bring back this video, its formats and its params: an id, or `previous`."),
    ] = None,
    out: Annotated[
        Path | None, Option("--out", "-o", metavar="FILE", help="Only copy it to this file.")
    ] = None,
    json: Json = False,
    force: Force = False,
) -> None:
    """List the videos that a song has had, with their params, or bring one back."""
    from songstage.pipeline.cli.commands.history import SongHistory

    if (restore and not song) or (out and not restore):
        raise UserError("say which video: `songstage history SONG --restore ID`")
    past = SongHistory(song)
    if not restore:
        past.show(json)
    elif out:
        past.copy(past.find(restore), output(out, force))
    else:
        past.restore(restore)


@command_with(*SHARED)
def publish(
    overrides: "Overrides",
    out: Out,
    songs: Annotated[list[str] | None, Argument(metavar="[SONG]...", help="Describe only these.")] = None,
    bundle: Annotated[
        bool, Option("--bundle", help="Pack your own files, but not the songs, in it.")
    ] = False,
    force: Force = False,
) -> None:
    """Write a manifest from which the bank's videos can be rebuilt and checked."""
    from songstage.pipeline.cli.commands.publish import publish

    publish(songs or [], overrides, output(out, force), bundle=bundle)


@app.command()
def reproduce(
    manifest: Annotated[Path, Argument(metavar="MANIFEST", help="What `songstage publish` wrote.")],
    songs: Annotated[Path, Option(metavar="DIR", help="A folder that holds the songs, under any names.")],
    out: Annotated[Path, Option("--out", "-o", metavar="DIR", help="The folder for the videos.")],
    files: Annotated[
        Path | None, Option(metavar="DIR", help="A folder that holds the files which were not bundled.")
    ] = None,
    run_code: Annotated[
        bool, Option("--run-code", help="Run the scenes and actors that its author wrote.")
    ] = False,
    force: Force = False,
) -> None:
    """Rebuild a manifest's videos from an empty store, and fail unless they match."""
    from songstage.pipeline.cli.commands.reproduce import reproduce

    reproduce(manifest, songs, files, output(out, force), run_code=run_code)


@app.command()
def compare(
    first: Annotated[
        str, Argument(metavar="[REV_A]", help="A git revision, an experiment's name, or `workspace`.")
    ] = "HEAD",
    second: Annotated[str, Argument(metavar="[REV_B]", help="Likewise.")] = "workspace",
    songs: Annotated[list[str] | None, Option("--song", metavar="SLUG", help="Only these songs.")] = None,
    times: Annotated[
        list[float] | None, Option("--at", metavar="S", help="The frames at these seconds.")
    ] = None,
    out: Annotated[
        Path | None, Option("--out", "-o", metavar="FILE", help="The page; reports/compare.html otherwise.")
    ] = None,
    force: Force = False,
) -> None:
    """Show the same frames of two builds side by side, with the params and metrics that moved."""
    from songstage.pipeline.cli.commands.compare import compare

    compare((first, second), songs or [], times or [], output(out, force))
