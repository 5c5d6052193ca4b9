"""Declares the commands for choosing a song's film and keeping it: takes, keep, looks."""

from typing import TYPE_CHECKING, Annotated

from typer import Option

from songstage.pipeline.cli.options import Force, Json, Out, Song, app, command_with, output, request_for

if TYPE_CHECKING:
    from songstage.pipeline.config.load import Overrides

MOST_TAKES = 24


@command_with("seed", "size", "scene")
def takes(
    overrides: "Overrides",
    song: Song,
    out: Out,
    count: Annotated[
        int, Option(metavar="N", min=1, max=MOST_TAKES, help="Seeds, from the song's own on.")
    ] = 6,
    force: Force = False,
) -> None:
    """Draw one sheet of several seeds to choose from."""
    from songstage.pipeline.cli.commands.takes import make_takes

    make_takes(request_for(song, overrides), count, output(out, force))


@command_with("seed", "scene")
def keep(
    overrides: "Overrides",
    song: Song,
    replace: Annotated[bool, Option("--replace", "--force", help="Write over the song's kept film.")] = False,
) -> None:
    """Save a song's look, cast and shots, so that a new master gets the same film."""
    from songstage.pipeline.cli.commands.keep import keep_film

    keep_film(request_for(song, overrides), reseeded="seed" in dict(overrides.flags), replace=replace)


@app.command()
def looks(as_json: Json = False) -> None:
    """List the locations, the worlds and the directors."""
    from songstage.pipeline.cli.commands.looks import show_looks

    show_looks(as_json)
