"""The command that opens the studio."""

from typing import Annotated

from typer import Option

from songstage.pipeline.cli.options import app


@app.command()
def studio(
    port: Annotated[int, Option(min=0, max=65535, metavar="N", help="0 takes any free port.")] = 0,
    browser: Annotated[bool, Option(help="Open the page, as well as printing its address.")] = True,
) -> None:
    """Open a page on this bank, to watch, steer and build its videos."""
    from songstage.pipeline.studio.serving import serve

    serve(port, browser)
