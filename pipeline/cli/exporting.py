"""The command that hands a moment to other programs."""

from typing import TYPE_CHECKING, Annotated

from typer import Option

from songstage.pipeline.cli.options import Force, Out, Song, command_with, output, request_for

if TYPE_CHECKING:
    from songstage.pipeline.params_file import Overrides


@command_with("seed", "size", "fps", "scene")
def export(
    overrides: "Overrides",
    song: Song,
    at: Annotated[float, Option(metavar="S", help="The second of the song.")],
    out: Out,
    force: Force = False,
) -> None:
    """Write one frame's bodies, lights and camera as glTF."""
    from songstage.pipeline.commands.exporting import export_moment

    export_moment(request_for(song, overrides), at, output(out, force))
