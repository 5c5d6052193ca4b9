"""Lints a scene or an actor, with the helpers and includes that it uses."""

import re
from collections.abc import Iterator

from songstage.engine.actors.cast import ROLES
from songstage.engine.direction.card import SceneCard
from songstage.engine.scenes.sources import Sources
from songstage.pipeline.authoring.catalog import CatalogEntry
from songstage.pipeline.authoring.check.findings import Finding, found
from songstage.pipeline.authoring.check.lint_glsl import lint_glsl
from songstage.pipeline.authoring.check.lint_python import lint_python


def lint(entry: CatalogEntry, card: SceneCard | None) -> Finding:
    """`card` is None if it could not be loaded. The rules that need no card still run."""
    bundle, params = entry.bundle, card.params if card else {}
    files = [name for name in bundle.files if name.endswith((".glsl", ".py"))]
    driven = [name for name, param in params.items() if param.signal]
    consumes = card.consumes if card else ()
    known = [*ROLES, *entry.code.actors]
    faults = []
    for name in files:
        text = Sources(bundle.files).text(name)
        roles = card.roles if card and name == bundle.entry and not entry.is_actor else None
        is_glsl = name.endswith(".glsl")
        lines = {
            *(lint_glsl(text, driven, consumes) if is_glsl else lint_python(bundle.files[name], known, roles))
        }
        if card and name == bundle.entry:
            lines.update(_card_faults(text, card))
        place = name if entry.is_own else (entry.root / name).resolve().as_posix()
        faults += [f"{place}:{line}: {fault}" for line, fault in sorted(lines)]
    return found(", ".join(files), faults)


def _card_faults(text: str, card: SceneCard) -> Iterator[tuple[int, str]]:
    for name, param in card.params.items():
        if param.rate and param.signal:
            declared = re.search(rf"""\b{name}["']? *[=:\]]""", text)
            yield (
                1 + text.count("\n", 0, declared.start() if declared else 0),
                f"the rate `{name}` is driven by {param.drive}, which makes its motion jump: "
                f'give it `clock = "{param.signal[1]}"` in place of the drive',
            )
