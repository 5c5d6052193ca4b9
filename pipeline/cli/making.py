"""Commands for making scenes and actors of your own."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from songstage.pipeline.cli.options import Force, Json, app, command_with

if TYPE_CHECKING:
    from songstage.pipeline.params_file import Overrides

LONGEST_STRIP, USUAL_STRIP = 24, 6

Name = Annotated[str, Argument(metavar="NAME")]

new = Typer(help="Start a scene or an actor of your own.", rich_markup_mode=None)
app.add_typer(new, name="new")


@new.command()
def scene(
    name: Name,
    model: Annotated[bool, Option("--model", help="A scene of bodies, in Python, and not a shader.")] = False,
) -> None:
    """Write scenes/NAME.glsl, or scenes/NAME.py."""
    from songstage.pipeline.commands.starting import new_scene

    new_scene(name, model=model)


@new.command()
def actor(name: Name) -> None:
    """Write actors/NAME.py."""
    from songstage.pipeline.commands.starting import new_actor

    new_actor(name)


@command_with("seed", "size", "quality")
def bench(
    overrides: "Overrides",
    name: Name,
    out: Annotated[Path | None, Option("--out", "-o", metavar="FILE", help="NAME.bench.png.")] = None,
    watch: Annotated[bool, Option("--watch", help="Draw again at every save.")] = False,
    song: Annotated[str | None, Option("--song", metavar="SONG", help="In place of a made-up one.")] = None,
    world: Annotated[str | None, Option(metavar="NAME", help="`songstage looks` lists them.")] = None,
    at: Annotated[float | None, Option(metavar="S", help="The second of the song.")] = None,
    param: Annotated[list[str] | None, Option(metavar="NAME=N", help="One of the scene's params.")] = None,
    strip: Annotated[
        int | None, Option(metavar="N", min=1, max=LONGEST_STRIP, help="So many pictures over the shot.")
    ] = None,
    over: Annotated[float | None, Option(metavar="S", help="Or over these seconds, from --at on.")] = None,
    grid: Annotated[str | None, Option(metavar="A,B", help="Two params, each over its range.")] = None,
    state: Annotated[str | None, Option(metavar="NAME", help="rest, build, peak, break or all.")] = None,
    plan: Annotated[str | None, Option(metavar="NAME", help="One of an actor's body plans.")] = None,
    as_json: Json = False,
    force: Force = False,
) -> None:
    """Draw one scene or actor, yours or ours, with or without a song."""
    from songstage.pipeline.bench import order
    from songstage.pipeline.bench.session import Bench, report
    from songstage.pipeline.progress import say

    if world:
        overrides = overrides.model_copy(update={"flags": (*overrides.flags, ("world", world))})
    asked = order.Order(
        at=at,
        strip=strip or (USUAL_STRIP if over else 1),
        over=order.span_in(over),
        params=order.params_in(param or ()),
        grid=order.grid_in(grid),
        states=order.states_in(state),
        plan=plan,
    )
    session = Bench(name, song, overrides, asked, out, force)
    if watch:
        with suppress(KeyboardInterrupt):
            session.watch(as_json)
    else:
        report(session.draw(), as_json)
        say(f"drew {session.out}")
