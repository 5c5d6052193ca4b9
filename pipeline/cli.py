"""The command line. Each command imports its work only when it is called, so `--help` is quick."""

import io
import os
import sys
from collections.abc import Callable
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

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
Sets = Annotated[list[str] | None, Option("--set", metavar="KEY=VALUE", help="Any key of params.yaml.")]

# The shared options: the param that each sets, its placeholder and its help. They stay text here, so that
# the code which checks params.yaml checks them too.
SHARED = {
    "seed": ("seed", "N", "Another seed gives another cast, world and cut."),
    "size": ("render.size", "WxH", "1920x1080 unless params say otherwise."),
    "fps": ("render.fps", "R", "Such as 30, 29.97 or 30000/1001."),
    "quality": ("render.quality", "NAME", "draft, standard or final."),
    "scene": ("scene", "NAME", "One scene for every shot."),
}

Command = Callable[..., None]


def command_with(*shared: str) -> Callable[[Command], Command]:
    """Adds a command that takes `--set` and the `shared` options, and gets them as its first argument."""
    options: dict[str, Any] = {
        name: Annotated[str | None, Option(metavar=SHARED[name][1], help=SHARED[name][2])] for name in shared
    }
    options["sets"] = Sets

    def add(work: Command) -> Command:
        def command(sets: list[str] | None, **given: Any) -> None:
            from songstage.pipeline.params_file import Overrides

            values = {SHARED[name][0]: given.pop(name) for name in shared}
            flags = tuple((key, value) for key, value in values.items() if value is not None)
            work(Overrides(sets=tuple(sets or ()), flags=flags), **given)

        _, *own = signature(work).parameters.values()
        added = [
            Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=kind)
            for name, kind in options.items()
        ]
        # typer reads a command's options from these two.
        command.__signature__ = Signature([*own, *added])  # type: ignore[attr-defined]
        command.__annotations__ = {parameter.name: parameter.annotation for parameter in (*own, *added)}
        return app.command(work.__name__, help=work.__doc__)(command)

    return add


def _request(song: str, overrides: "Overrides") -> "Request":
    from songstage.pipeline.request import Request

    return Request.of([song], overrides)


@app.command()
def init(folder: Annotated[Path, Argument(metavar="DIR")]) -> None:
    """Make a new bank of songs."""
    from songstage.pipeline.scaffold import make_bank

    make_bank(folder)
    print(
        f"Made a bank in {folder}. Put songs in {folder / 'data' / 'songs'}, and run `songstage build` in it."
    )


@command_with(*SHARED)
def build(
    overrides: "Overrides",
    songs: Annotated[list[str] | None, Argument(metavar="[SONG]...", help="Build only these.")] = None,
) -> None:
    """Build the bank's videos and reports, as `dvc repro` does."""
    from songstage.pipeline.commands import building

    if songs:
        building.build_songs(songs, overrides)
    else:
        raise typer.Exit(building.build_bank(overrides))


@command_with(*SHARED)
def video(
    overrides: "Overrides",
    song: Song,
    out: Out,
    start: Annotated[float, Option("--from", metavar="S", help="Start an excerpt at this second.")] = 0,
    end: Annotated[float | None, Option("--to", metavar="S", help="End it at this second.")] = None,
) -> None:
    """Make one song's video, with or without a bank."""
    from songstage.pipeline.commands.filming import make_video

    make_video(_request(song, overrides), out, start, end)


@command_with(*SHARED)
def still(
    overrides: "Overrides",
    song: Song,
    at: Annotated[float, Option(metavar="S", help="The second of the song.")],
    out: Out,
) -> None:
    """Draw one frame of the video."""
    from songstage.pipeline.commands.pictures import make_still

    make_still(_request(song, overrides), at, out)


@command_with(*SHARED)
def sheet(overrides: "Overrides", song: Song, out: Out) -> None:
    """Draw a labelled filmstrip of the whole video."""
    from songstage.pipeline.commands.pictures import make_sheet

    make_sheet(_request(song, overrides), out)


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

    show_analysis(_request(song, overrides), as_json, plot, clicks)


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

    show_cast(_request(song, overrides), as_json, glb, sheet)


@command_with(*SHARED)
def plan(overrides: "Overrides", song: Song, as_json: Json = False) -> None:
    """Show a song's shots."""
    from songstage.pipeline.commands.showing import show_plan

    show_plan(_request(song, overrides), as_json)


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
        # A pipe on Windows cannot spell every title. A closed pipe must show while typer can still hush it.
        sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)
    sys.exit(run(sys.argv[1:]))
