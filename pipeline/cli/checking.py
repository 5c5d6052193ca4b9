"""Commands that look over every scene and actor."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from songstage.pipeline.cli.options import Force, Json, app


@app.command()
def check(
    names: Annotated[
        list[str] | None, Argument(metavar="[NAME]...", help="Scenes or actors; all of them otherwise.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Test scenes and actors, ours and your own, and say what to change."""
    from songstage.pipeline.commands.checking import run_checks

    if not run_checks(names or [], as_json):
        raise Exit(1)


@app.command()
def gallery(
    out: Annotated[
        Path | None,
        Option(
            "--out", "-o", metavar="FILE", help="The page; reports/gallery.html in a bank, else gallery.html."
        ),
    ] = None,
    force: Force = False,
) -> None:
    """Make a page of every scene in every world, and measure which can be a ground."""
    from songstage.pipeline.commands.gallery import make_gallery

    make_gallery(out, force=force)
