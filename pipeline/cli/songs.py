"""Commands on one song."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from songstage.engine.errors import UserError
from songstage.pipeline.cli.options import SHARED, Json, Out, Song, app, command_with, request_for

if TYPE_CHECKING:
    from songstage.pipeline.params_file import Overrides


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
) -> None:
    """Make one song's video, with or without a bank."""
    if name is not None:
        from songstage.pipeline.commands.releasing import make_format

        return make_format(request_for(song, overrides), name, out, start, end)
    from songstage.pipeline.commands.filming import make_video

    make_video(request_for(song, overrides), out, start, end)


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
) -> None:
    """Draw one frame of the video."""
    if name is not None:
        from songstage.pipeline.commands.releasing import make_poster

        return make_poster(request_for(song, overrides), name, at, out)
    if at is None:
        raise UserError("say which second to draw with --at, or ask for --format cover or thumbnail")
    from songstage.pipeline.commands.pictures import make_still

    make_still(request_for(song, overrides), at, out)


@command_with(*SHARED)
def sheet(overrides: "Overrides", song: Song, out: Out) -> None:
    """Draw a labelled filmstrip of the whole video."""
    from songstage.pipeline.commands.pictures import make_sheet

    make_sheet(request_for(song, overrides), out)


@command_with()
def analyze(
    overrides: "Overrides",
    song: Song,
    as_json: Json = False,
    plot: Annotated[Path | None, Option(metavar="OUT.png", help="Draw all that was heard.")] = None,
    clicks: Annotated[
        Path | None, Option(metavar="OUT.wav", help="Write the song with clicks on its beats.")
    ] = None,
) -> None:
    """Show a song's tempo, beats and sections."""
    from songstage.pipeline.commands.listening import show_analysis

    show_analysis(request_for(song, overrides), as_json, plot, clicks)


@command_with("seed")
def cast(
    overrides: "Overrides",
    song: Song,
    as_json: Json = False,
    glb: Annotated[Path | None, Option(metavar="DIR", help="Write the bodies there, as glTF.")] = None,
    sheet: Annotated[Path | None, Option(metavar="OUT.png", help="Draw the actors on turntables.")] = None,
) -> None:
    """Show a song's identity and actors."""
    from songstage.pipeline.commands.showing import show_cast

    show_cast(request_for(song, overrides), as_json, glb, sheet)


@command_with(*SHARED)
def plan(overrides: "Overrides", song: Song, as_json: Json = False) -> None:
    """Show a song's shots."""
    from songstage.pipeline.commands.showing import show_plan

    show_plan(request_for(song, overrides), as_json)


@app.command()
def scenes(as_json: Json = False) -> None:
    """List the scenes."""
    from songstage.pipeline.commands.showing import show_scenes

    show_scenes(as_json)
