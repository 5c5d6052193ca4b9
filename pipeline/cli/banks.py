"""Commands that make and build a bank."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument

from songstage.pipeline.cli.options import SHARED, app, command_with

if TYPE_CHECKING:
    from songstage.pipeline.params_file import Overrides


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
