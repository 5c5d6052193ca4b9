"""The actor library: every file in library/ is an archetype, and its `PLANS` are its body plans."""

from importlib import import_module

from songstage.engine.actors.plan import BodyPlan


def plans_of(archetype: str) -> dict[str, BodyPlan]:
    return import_module(f"songstage.engine.actors.library.{archetype}").PLANS
