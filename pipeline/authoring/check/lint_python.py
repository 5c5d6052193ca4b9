"""Finds mistakes in a model scene's or an actor's source that one frame would not show."""

import ast
import re
from collections.abc import Collection, Iterator

from songstage.pipeline.authoring.check.lint_glsl import MAX_RESEED_RATE
from songstage.pipeline.base.errors import nearest

_CLOCK = re.compile(r"time\.\w+|datetime\.(datetime|date)\.(now|utcnow|today)")
_RANDOM = re.compile(r"(random|secrets|uuid|(np|numpy)\.random)\.\w+|os\.(urandom|getpid)|hash|id")
_SEEDABLE = {"Random", "default_rng", "RandomState", "Generator", "PCG64", "SeedSequence"}
_DRAWS = {"fork", "field", "uniform", "around", "chance", "sign", "pick"}  # Rng methods that take a name
_SIGNALS = {"level", "hit", "presence", "accent", "impact", "glow", "stroke", "struck", "held", "spectrum"}
_BY_ROLE = {"troupe", "subject", "size", "lamp", "best_side", "heading", "glow", "walked"}  # Take methods


def lint_python(
    text: bytes, archetypes: Collection[str], roles: Collection[str] | None
) -> Iterator[tuple[int, str]]:
    """Yields (line, message) for each fault. `archetypes` are the valid roles, and `roles` the card's."""
    try:
        nodes = list(ast.walk(ast.parse(text)))
    except (SyntaxError, ValueError):
        return  # the `renders` check reports it
    imported = _imported(nodes)
    for node in nodes:
        if isinstance(node, ast.Call):
            first, dot, rest = ast.unparse(node.func).partition(".")
            if fault := _call_fault(node, imported.get(first, first) + dot + rest, first in imported, roles):
                yield node.lineno, fault
        elif isinstance(node, ast.keyword) and node.arg == "roles":
            for text_node in ast.walk(node.value):
                match text_node:
                    case ast.Constant(value=str(name)) if name not in archetypes:
                        hint = nearest(name, archetypes)
                        yield text_node.lineno, f"there is no role or actor called {name!r}{hint}"
        elif isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult) and _jumps(node):
            advice = "read `take.signals.travel`, or give a rate param a `clock`"
            yield node.lineno, f"the time times a signal makes the motion jump: {advice}"


def _imported(nodes: list[ast.AST]) -> dict[str, str]:
    """Maps each imported name to its full dotted name."""
    names: dict[str, str] = {}
    for node in nodes:
        if isinstance(node, ast.ImportFrom):
            module = "" if (node.module or "").startswith("songstage") else f"{node.module}."
            names |= {it.asname or it.name: module + it.name for it in node.names}
        elif isinstance(node, ast.Import):
            tops = {it: it.name.partition(".")[0] for it in node.names}
            names |= {it.asname or top: it.name if it.asname else top for it, top in tops.items()}
    return names


def _call_fault(call: ast.Call, name: str, imported: bool, roles: Collection[str] | None) -> str | None:
    last, given = name.rpartition(".")[2], [*call.args, *(keyword.value for keyword in call.keywords)]
    seeded = last in _SEEDABLE and any(ast.unparse(each) != "None" for each in given)
    if imported and _CLOCK.fullmatch(name):
        return f"{name} reads a real clock, so no frame would repeat: use the frame's `t`"
    if (imported or name.startswith("np.") or "." not in name) and _RANDOM.fullmatch(name) and not seeded:
        return f"{name} differs from run to run: draw from `Rng(take.shot.place)`, or an actor's `shop.rng`"
    named = last in _DRAWS and bool(given) and isinstance(given[0], ast.Constant | ast.JoinedStr)
    drawn_by = given if last in ("Rng", *_SEEDABLE) or (named and last == "field") else given[:1] * named
    if any(map(_new_each_frame, drawn_by)):
        return "this draw is new in every frame, which shimmers: draw once in `stage`, and move it with `t`"
    if roles is not None and name == f"take.{last}" and last in _BY_ROLE and given:
        role = given[0].value if isinstance(given[0], ast.Constant) else None
        if isinstance(role, str) and role not in roles:
            return f"{role!r} is not among the roles of its card{nearest(role, roles)}"
    return None


def _new_each_frame(node: ast.AST) -> bool:
    """Whether an expression changes in every frame: it reads `t`, and does not round it to a slow count."""
    match node:
        case ast.Name(id="t"):
            return True
        case ast.BinOp(op=ast.FloorDiv()):
            return False
        case ast.Call(func=function, args=[argument]) if re.search(r"int|round|floor", ast.unparse(function)):
            factors = _factors(argument)
            numbers = [it.value for it in factors if isinstance(it, ast.Constant)]
            quick = any(isinstance(it, int | float) and it > MAX_RESEED_RATE for it in numbers)
            return quick and any(map(_new_each_frame, factors))
        case ast.Call():
            return False
    return any(map(_new_each_frame, ast.iter_child_nodes(node)))


def _jumps(product: ast.BinOp) -> bool:
    factors = _factors(product)
    calls = (node.func for factor in factors for node in ast.walk(factor) if isinstance(node, ast.Call))
    reads_signal = any(
        isinstance(function, ast.Attribute) and function.attr in _SIGNALS for function in calls
    )
    return reads_signal and any(isinstance(factor, ast.Name) and factor.id == "t" for factor in factors)


def _factors(node: ast.AST) -> list[ast.AST]:
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult):
        return [*_factors(node.left), *_factors(node.right)]
    return [node]
