"""Declares the commands that create and build a bank: init, build, doctor, stage, studio."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from songstage.pipeline.cli.options import SHARED, app, command_with

if TYPE_CHECKING:
    from songstage.pipeline.config.load import Overrides


@app.command()
def init(folder: Annotated[Path, Argument(metavar="DIR")]) -> None:
    """Make a new bank of songs."""
    from songstage.pipeline.bank.init import make_bank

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
    from songstage.pipeline.cli.commands.build import build_bank, build_songs

    if not songs:
        raise Exit(build_bank(overrides))
    build_songs(songs, overrides)


@app.command()
def doctor() -> None:
    """Say which GL device and encoder will be used, or how to get them."""
    from songstage.pipeline.cli.commands.doctor import run_doctor

    run_doctor()


@app.command(hidden=True)
def stage(name: str) -> None:
    """Run one stage of dvc.yaml."""
    from songstage.pipeline.cli.commands.stage import run_stage

    run_stage(name)


@app.command()
def studio(
    port: Annotated[int, Option(min=0, max=65535, metavar="N", help="0 takes any free port.")] = 0,
    browser: Annotated[bool, Option(help="Open the page, as well as printing its address.")] = True,
) -> None:
    """Open a page on this bank, to watch, steer and build its videos."""
    from songstage.pipeline.cli.commands.studio import serve

    serve(port, browser)
