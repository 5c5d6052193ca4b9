"""Suggests a command or an option only if it is close to what was typed. typer also offers distant ones."""

from typing import Any

import typer
from typer.core import TyperGroup

from songstage.engine.spelling import closest


class Commands(TyperGroup):
    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if args[0] not in self.commands and (near := closest(args[0], self.commands)):
            ctx.fail(f"No such command {args[0]!r}; the nearest is {near}")
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except typer.TyperException as error:
            fields = vars(error)  # typer does not export the class of an unknown option's error
            if offered := fields.get("possibilities"):
                near = closest(fields["option_name"], offered)
                fields["possibilities"] = [near] if near else []
            raise
