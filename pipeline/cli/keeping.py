"""Commands that keep videos: through an upgrade, in history, and as a manifest to rebuild them from."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from songstage.engine.errors import UserError
from songstage.pipeline.cli.options import Json, app


@app.command()
def upgrade() -> None:
    """Move a bank to this version of songstage, keeping its videos and your edits to dvc.yaml."""
    from songstage.pipeline.bank import Bank
    from songstage.pipeline.upgrade import upgrade

    upgrade(Bank.here())


@app.command()
def history(
    song: Annotated[
        str | None, Argument(metavar="[SONG]", help="A song's file or slug, past or present.")
    ] = None,
    restore: Annotated[
        str | None,
        Option(metavar="ID", help="Put this video back in data/videos, and its params in params.yaml."),
    ] = None,
    out: Annotated[
        Path | None, Option("--out", "-o", metavar="FILE", help="Only copy it to this file.")
    ] = None,
    json: Json = False,
) -> None:
    """List the videos that a song has had, with their params, or bring one back."""
    from songstage.pipeline.commands.recalling import Past

    if (restore and not song) or (out and not restore):
        raise UserError("say which video: `songstage history SONG --restore ID`")
    past = Past(song)
    if not restore:
        past.show(json)
    elif out:
        past.copy(past.find(restore), out)
    else:
        past.restore(past.find(restore))
