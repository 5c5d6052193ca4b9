"""Declares the commands that render or inspect one song, and `scenes`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from songstage.engine.errors import UserError
from songstage.pipeline.cli.options import (
    SHARED,
    Force,
    Json,
    Out,
    Song,
    app,
    command_with,
    output,
    request_for,
)

if TYPE_CHECKING:
    from songstage.pipeline.config.load import Overrides


@command_with(*SHARED)
def video(
    overrides: "Overrides",
    song: Song,
    out: Out,
    start: Annotated[float, Option("--from", metavar="S", help="Start an excerpt at this second.")] = 0,
    end: Annotated[float | None, Option("--to", metavar="S", help="End it at this second.")] = None,
    name: Annotated[
        str | None, Option("--format", metavar="NAME", help="youtube, short, square, canvas or master.")
    ] = None,
    force: Force = False,
) -> None:
    """Make one song's video, with or without a bank."""
    from songstage.pipeline.cli.commands.video import make_format, make_video

    if name is not None:
        return make_format(request_for(song, overrides), name, output(out, force), start, end)
    make_video(request_for(song, overrides), output(out, force), start, end)


@command_with(*SHARED)
def still(
    overrides: "Overrides",
    song: Song,
    out: Out,
    at: Annotated[float | None, Option(metavar="S", help="The second of the song.")] = None,
    name: Annotated[
        str | None,
        Option("--format", metavar="NAME", help="cover or thumbnail, of the best frame unless --at."),
    ] = None,
    force: Force = False,
) -> None:
    """Draw one frame of the video."""
    from songstage.pipeline.cli.commands.still import make_poster, make_still

    if name is not None:
        return make_poster(request_for(song, overrides), name, at, output(out, force))
    if at is None:
        raise UserError("say which second to draw with --at, or ask for --format cover or thumbnail")
    make_still(request_for(song, overrides), at, output(out, force))


@command_with(*SHARED)
def sheet(overrides: "Overrides", song: Song, out: Out, force: Force = False) -> None:
    """Draw a labelled filmstrip of the whole video."""
    from songstage.pipeline.cli.commands.sheet import make_sheet

    make_sheet(request_for(song, overrides), output(out, force))


@command_with()
def analyze(
    overrides: "Overrides",
    song: Song,
    as_json: Json = False,
    plot: Annotated[Path | None, Option(metavar="OUT.png", help="Draw all that was heard.")] = None,
    clicks: Annotated[
        Path | None, Option(metavar="OUT.wav", help="Write the song with clicks on its beats.")
    ] = None,
    force: Force = False,
) -> None:
    """Show a song's tempo, beats and sections."""
    from songstage.pipeline.cli.commands.analyze import show_analysis

    show_analysis(request_for(song, overrides), as_json, output(plot, force), output(clicks, force))


@command_with("seed")
def cast(
    overrides: "Overrides",
    song: Song,
    as_json: Json = False,
    glb: Annotated[Path | None, Option(metavar="DIR", help="Write the bodies there, as glTF.")] = None,
    sheet: Annotated[Path | None, Option(metavar="OUT.png", help="Draw the actors on turntables.")] = None,
    force: Force = False,
) -> None:
    """Show a song's identity and actors."""
    from songstage.pipeline.cli.commands.cast import show_cast

    show_cast(request_for(song, overrides), as_json, output(glb, force), output(sheet, force))


@command_with(*SHARED)
def plan(overrides: "Overrides", song: Song, as_json: Json = False) -> None:
    """Show a song's shots."""
    from songstage.pipeline.cli.commands.plan import show_plan

    show_plan(request_for(song, overrides), as_json)


@app.command()
def scenes(as_json: Json = False) -> None:
    """List the scenes."""
    from songstage.pipeline.cli.commands.scenes import show_scenes

    show_scenes(as_json)


@command_with("seed", "size", "fps", "scene")
def export(
    overrides: "Overrides",
    song: Song,
    at: Annotated[float, Option(metavar="S", help="The second of the song.")],
    out: Out,
    force: Force = False,
) -> None:
    """Write one frame's bodies, lights and camera as glTF."""
    from songstage.pipeline.cli.commands.export import export_moment

    export_moment(request_for(song, overrides), at, output(out, force))
