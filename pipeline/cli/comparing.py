"""Commands for comparing builds, and for running experiments."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from songstage.pipeline.cli.options import Force, app, output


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
    from songstage.pipeline.commands import comparing

    comparing.compare((first, second), songs or [], times or [], output(out, force) if out else None)
