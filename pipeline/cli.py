"""The command line. Each command imports its work only when it is called, so `--help` is quick."""

import io
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from songstage.engine.errors import UserError

if TYPE_CHECKING:
    from songstage.pipeline.params_file import Overrides
    from songstage.pipeline.request import Request

app = typer.Typer(
    help="Turns songs into 3D music videos.",
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)

Song = Annotated[str, Argument(metavar="SONG", help="An audio file or, in a bank, a song's slug.")]
Out = Annotated[Path, Option("--out", "-o", metavar="FILE", help="The file to write.")]
Json = Annotated[bool, Option("--json", help="Print JSON.")]
# These stay text here, so that they are checked by the same code as params.yaml.
Seed = Annotated[str | None, Option(metavar="N", help="Another seed gives another cast, world and cut.")]
Size = Annotated[str | None, Option(metavar="WxH", help="1920x1080 unless params say otherwise.")]
Fps = Annotated[str | None, Option(metavar="R", help="Such as 30, 29.97 or 30000/1001.")]
Quality = Annotated[str | None, Option(metavar="NAME", help="draft, standard or final.")]
Scene = Annotated[str | None, Option(metavar="NAME", help="One scene for every shot.")]
Sets = Annotated[list[str] | None, Option("--set", metavar="KEY=VALUE", help="Any key of params.yaml.")]

_FLAG_KEYS = {
    "seed": "seed",
    "scene": "scene",
    "size": "render.size",
    "fps": "render.fps",
    "quality": "render.quality",
}


def _overrides(context: typer.Context) -> "Overrides":
    """From whichever of the shared options the command takes."""
    from songstage.pipeline.params_file import Overrides

    given = context.params
    flags = tuple((key, given[name]) for name, key in _FLAG_KEYS.items() if given.get(name) is not None)
    return Overrides(sets=given["sets"] or (), flags=flags)


def _request(context: typer.Context, song: str) -> "Request":
    from songstage.pipeline.request import Request

    return Request.of([song], _overrides(context))


@app.command()
def init(folder: Annotated[Path, Argument(metavar="DIR")]) -> None:
    """Make a new bank of songs."""
    from songstage.pipeline.scaffold import make_bank

    make_bank(folder)
    print(
        f"Made a bank in {folder}. Put songs in {folder / 'data' / 'songs'}, and run `songstage build` in it."
    )


@app.command()
def build(
    context: typer.Context,
    songs: Annotated[list[str] | None, Argument(metavar="[SONG]...", help="Build only these.")] = None,
    seed: Seed = None,
    size: Size = None,
    fps: Fps = None,
    quality: Quality = None,
    scene: Scene = None,
    sets: Sets = None,
) -> None:
    """Build the bank's videos and reports, as `dvc repro` does."""
    from songstage.pipeline.commands import building

    if songs:
        building.build_songs(songs, _overrides(context))
    else:
        raise typer.Exit(building.build_bank(_overrides(context)))


@app.command()
def video(
    context: typer.Context,
    song: Song,
    out: Out,
    start: Annotated[float, Option("--from", metavar="S", help="Start an excerpt at this second.")] = 0,
    end: Annotated[float | None, Option("--to", metavar="S", help="End it at this second.")] = None,
    seed: Seed = None,
    size: Size = None,
    fps: Fps = None,
    quality: Quality = None,
    scene: Scene = None,
    sets: Sets = None,
) -> None:
    """Make one song's video, with or without a bank."""
    request = _request(context, song)
    request.check_output(out, ".mp4")
    from songstage.pipeline.commands.filming import make_video

    make_video(request, out, start, end)


@app.command()
def still(
    context: typer.Context,
    song: Song,
    at: Annotated[float, Option(metavar="S", help="The second of the song.")],
    out: Out,
    seed: Seed = None,
    size: Size = None,
    fps: Fps = None,
    quality: Quality = None,
    scene: Scene = None,
    sets: Sets = None,
) -> None:
    """Draw one frame of the video."""
    from songstage.pipeline.commands.pictures import make_still

    make_still(_request(context, song), at, out)


@app.command()
def sheet(
    context: typer.Context,
    song: Song,
    out: Out,
    seed: Seed = None,
    size: Size = None,
    fps: Fps = None,
    quality: Quality = None,
    scene: Scene = None,
    sets: Sets = None,
) -> None:
    """Draw a labelled filmstrip of the whole video."""
    from songstage.pipeline.commands.pictures import make_sheet

    make_sheet(_request(context, song), out)


@app.command()
def analyze(
    context: typer.Context,
    song: Song,
    as_json: Json = False,
    plot: Annotated[Path | None, Option(metavar="OUT.png", help="Draw all that was heard.")] = None,
    clicks: Annotated[
        Path | None, Option(metavar="OUT.wav", help="Write the song with clicks on its beats.")
    ] = None,
    sets: Sets = None,
) -> None:
    """Show a song's tempo, beats and sections."""
    from songstage.pipeline.commands.listening import show_analysis

    show_analysis(_request(context, song), as_json, plot, clicks)


@app.command()
def cast(
    context: typer.Context,
    song: Song,
    as_json: Json = False,
    glb: Annotated[Path | None, Option(metavar="DIR", help="Write the bodies there, as glTF.")] = None,
    seed: Seed = None,
    sets: Sets = None,
) -> None:
    """Show a song's identity and actors."""
    from songstage.pipeline.commands.showing import show_cast

    show_cast(_request(context, song), as_json, glb)


@app.command()
def plan(
    context: typer.Context,
    song: Song,
    as_json: Json = False,
    seed: Seed = None,
    size: Size = None,
    fps: Fps = None,
    quality: Quality = None,
    scene: Scene = None,
    sets: Sets = None,
) -> None:
    """Show a song's shots."""
    from songstage.pipeline.commands.showing import show_plan

    show_plan(_request(context, song), as_json)


@app.command()
def scenes(as_json: Json = False) -> None:
    """List the scenes."""
    from songstage.pipeline.commands.showing import show_scenes

    show_scenes(as_json)


@app.command()
def doctor() -> None:
    """Say which GL device and encoder will be used, or how to get them."""
    from songstage.pipeline.commands.doctor import examine

    examine()


@app.command(hidden=True)
def stage(name: str) -> None:
    """Run one stage of dvc.yaml."""
    from songstage.pipeline.commands.building import run_stage

    run_stage(name)


def run(arguments: list[str]) -> int:
    """Runs a command, and turns whatever the user can put right into one line and an exit status."""
    try:
        return app(arguments or ["--help"], prog_name="songstage", standalone_mode=False) or 0
    except typer.TyperException as error:
        message, status = error.format_message(), error.exit_code
    except UserError as error:
        message, status = str(error), 1
    except OSError as error:
        message, status = f"{error.filename}: {error.strerror}" if error.filename else str(error), 1
    print("error:", *message.splitlines(), file=sys.stderr)
    return status


def main() -> None:
    # As on a worker, so that sums come out the same in whichever process runs a unit.
    os.environ.update(OMP_NUM_THREADS="1", MKL_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a pipe on Windows cannot spell every title
    sys.exit(run(sys.argv[1:]))
