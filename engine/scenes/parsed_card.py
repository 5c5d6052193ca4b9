"""A Python scene's card, read from its source without running it."""

import ast
from collections.abc import Mapping
from typing import Any

from songstage.engine.direction.card import LocationCard, SceneCard
from songstage.engine.plugin_loader import blaming

_CARD_CLASSES = {
    "Card": SceneCard,
    "SceneCard": SceneCard,
    "Location": LocationCard,
    "LocationCard": LocationCard,
}


def parsed_card(name: str, entry: str, source: bytes) -> SceneCard:
    """Return a card for listing only: a field that is computed, not literal, is None (`about` is empty)."""
    with blaming(entry, {entry: source}):
        assigned = _assignments(ast.parse(source, entry))
        call, kind = assigned.get("CARD"), SceneCard
        if isinstance(call, ast.Call) and _called(call) in _CARD_CLASSES:
            kind = _CARD_CLASSES[_called(call)]
            given = {keyword.arg: _value(keyword.value, assigned) for keyword in call.keywords}
        else:
            given = {None: None}  # like `**keys`, this may set any field
        written = {key: value for key, value in given.items() if key and value is not None}
        fixed = {"name": name, "kind": "model"}
        card = kind.model_validate({"family": "stage", "about": ""} | written | fixed)
    unknown = SceneCard.model_fields if None in given else given
    known = {*written, *fixed, "about"}
    return card.model_copy(update={key: None for key in unknown if key and key not in known})


def _assignments(module: ast.Module) -> dict[str, ast.expr]:
    assigned: dict[str, ast.expr] = {}
    for node in module.body:
        if isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            assigned |= {target.id: node.value for target in targets if isinstance(target, ast.Name)}
    return assigned


def _called(call: ast.Call) -> str:
    return ast.unparse(call.func).rpartition(".")[2]


def _value(node: ast.expr, assigned: Mapping[str, ast.expr]) -> Any:
    try:
        return _literal(node, assigned)
    except (ValueError, TypeError):
        return None


def _literal(node: ast.expr | None, assigned: Mapping[str, ast.expr]) -> Any:
    """Like `ast.literal_eval`, but follows the module's constants, and reads `Param(...)` as a dict."""
    match node:
        case ast.Name(id=name) if name in assigned:
            return _literal(assigned[name], {key: it for key, it in assigned.items() if key != name})
        case ast.Tuple(elts=items) | ast.List(elts=items):
            return [_literal(item, assigned) for item in items]
        case ast.Dict(keys=keys, values=values):
            return {_literal(k, assigned): _literal(v, assigned) for k, v in zip(keys, values, strict=True)}
        case ast.Call(keywords=keywords) if _called(node) == "Param" and all(it.arg for it in keywords):
            return {keyword.arg: _literal(keyword.value, assigned) for keyword in keywords}
    return ast.literal_eval(node or ast.Name("**"))
