"""Declares the commands for writing scenes and actors: new, bench, check, gallery, allow."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option, Typer

from songstage.pipeline.cli.options import Force, Json, app, command_with

if TYPE_CHECKING:
    from songstage.pipeline.config.load import Overrides

MAX_STRIP = 24

NameArgument = Annotated[str, Argument(metavar="NAME")]

new = Typer(help="Start a scene, a location or an actor of your own.", rich_markup_mode=None)
app.add_typer(new, name="new")


@new.command()
def scene(
    name: NameArgument,
    model: Annotated[bool, Option("--model", help="A scene of bodies, in Python, and not a shader.")] = False,
) -> None:
    """Write scenes/NAME.glsl, or scenes/NAME.py."""
    from songstage.pipeline.cli.commands.new import new_scene

    new_scene(name, model=model)


@new.command()
def location(name: NameArgument) -> None:
    """Write scenes/NAME.py."""
    from songstage.pipeline.cli.commands.new import new_location

    new_location(name)


@new.command()
def actor(name: NameArgument) -> None:
    """Write actors/NAME.py."""
    from songstage.pipeline.cli.commands.new import new_actor

    new_actor(name)


@command_with("seed", "size", "quality")
def bench(
    overrides: "Overrides",
    name: NameArgument,
    out: Annotated[Path | None, Option("--out", "-o", metavar="FILE", help="NAME.bench.png.")] = None,
    watch: Annotated[bool, Option("--watch", help="Draw again at every save.")] = False,
    song: Annotated[str | None, Option("--song", metavar="SONG", help="In place of a made-up one.")] = None,
    world: Annotated[str | None, Option(metavar="NAME", help="`songstage looks` lists them.")] = None,
    at: Annotated[float | None, Option(metavar="S", help="The second of the song.")] = None,
    param: Annotated[list[str] | None, Option(metavar="NAME=N", help="One of the scene's params.")] = None,
    strip: Annotated[
        int | None, Option(metavar="N", min=1, max=MAX_STRIP, help="So many pictures over the shot.")
    ] = None,
    over: Annotated[float | None, Option(metavar="S", help="Or over these seconds, from --at on.")] = None,
    grid: Annotated[str | None, Option(metavar="A,B", help="Two params, each over its range.")] = None,
    state: Annotated[str | None, Option(metavar="NAME", help="rest, build, peak, break or all.")] = None,
    plan: Annotated[str | None, Option(metavar="NAME", help="One of an actor's body plans.")] = None,
    action: Annotated[
        str | None, Option(metavar="NAME", help="Play it, such as run; with -o FILE.mp4, as a clip.")
    ] = None,
    as_json: Json = False,
    force: Force = False,
) -> None:
    """Draw one scene or actor, yours or ours, with or without a song."""
    from songstage.pipeline.authoring.bench.options import BenchOptions
    from songstage.pipeline.cli.commands.bench import Bench

    if world:
        overrides = overrides.model_copy(update={"flags": (*overrides.flags, ("world", world))})
    options = BenchOptions.parse(at, strip, over, param or (), grid, state, plan, action)
    Bench(name, song, overrides, options, out, force).run(watch=watch, as_json=as_json)


@app.command()
def check(
    names: Annotated[
        list[str] | None, Argument(metavar="[NAME]...", help="Scenes or actors; all of them otherwise.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Test scenes and actors, ours and your own, and say what to change."""
    from songstage.pipeline.cli.commands.check import run_checks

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
    from songstage.pipeline.cli.commands.gallery import make_gallery

    make_gallery(out, force=force)


@app.command()
def allow() -> None:
    """Let this bank or folder run its own scenes, actors and stages, now and after any change."""
    from songstage.pipeline.cli.commands.allow import allow_code

    allow_code()
