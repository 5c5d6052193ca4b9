"""The application, and the arguments and options that commands share."""

from collections.abc import Callable
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, overload

import typer
from typer import Argument, Option

from songstage.pipeline.cli.suggestions import Commands

if TYPE_CHECKING:
    from songstage.pipeline.bank.outputs import Output
    from songstage.pipeline.bank.resolve import Request
    from songstage.pipeline.config.load import Overrides

app = typer.Typer(
    cls=Commands,
    suggest_commands=False,
    help="Turns songs into 3D music videos.",
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)

Song = Annotated[str, Argument(metavar="SONG", help="An audio file or, in a bank, a song's slug.")]
Out = Annotated[Path, Option("--out", "-o", metavar="FILE", help="The file to write.")]
Force = Annotated[bool, Option("--force", help="Replace a file that songstage did not make.")]
Json = Annotated[bool, Option("--json", help="Print JSON.")]
Sets = Annotated[list[str] | None, Option("--set", metavar="KEY=VALUE", help="Any key of params.yaml.")]

# Each shared option's key in params.yaml, placeholder and help. Their values stay strings here, and are
# validated along with params.yaml.
SHARED = {
    "seed": ("seed", "N", "Another seed gives another cast, world and cut."),
    "size": ("render.size", "WxH", "1920x1080 unless params say otherwise."),
    "fps": ("render.fps", "R", "Such as 30, 29.97 or 30000/1001."),
    "quality": ("render.quality", "NAME", "draft, standard or final."),
    "scene": ("scene", "NAME", "One scene for every shot."),
}

Command = Callable[..., None]


def command_with(*shared: str) -> Callable[[Command], Command]:
    """Declares a command with `--set` and the `shared` options. They become its first argument."""
    options: dict[str, Any] = {
        name: Annotated[str | None, Option(metavar=SHARED[name][1], help=SHARED[name][2])] for name in shared
    }
    options["sets"] = Sets

    def add(work: Command) -> Command:
        def command(sets: list[str] | None, **given: Any) -> None:
            from songstage.pipeline.config.load import Overrides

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


def request_for(song: str, overrides: "Overrides") -> "Request":
    from songstage.pipeline.bank.resolve import Request

    return Request.of([song], overrides)


@overload
def output(path: Path, force: bool) -> "Output": ...
@overload
def output(path: Path | None, force: bool) -> "Output | None": ...
def output(path: Path | None, force: bool) -> "Output | None":
    from songstage.pipeline.bank.outputs import Output

    return Output(path, force) if path else None
