"""The user's scenes in a film. Only those that it names are read or run, so a broken one stops no other."""

import re
from collections.abc import Collection, Iterable
from typing import Any

from songstage.engine.actors.cast import ROLES
from songstage.engine.direction.card import SceneCard
from songstage.engine.direction.shot import Shot
from songstage.engine.direction.steering import Layering, Steering
from songstage.engine.errors import UserError
from songstage.engine.scenes.catalog import cards, scene_names
from songstage.engine.scenes.parsed_card import parsed_card
from songstage.engine.scenes.plugins import python_card
from songstage.engine.scenes.shader_cards import shader_card
from songstage.engine.scenes.sources import Sources
from songstage.pipeline.assets.plugins import Bundle, Plugins
from songstage.pipeline.base.errors import nearest
from songstage.pipeline.film.film import Film

_HAS_A_CARD = re.compile(rb"\bCARD\b|/\* *card\b")  # a file that has none is a helper


def named_scenes(film: Film) -> list[str]:
    """Those of the user's that its params or its kept film ask for."""
    asked = film.asked_scenes
    for name in asked & film.code.scenes.keys():
        check_unshadowed(name, film.code)
    return sorted((asked | kept_scenes(film)) & film.code.scenes.keys() - {*scene_names()})


def kept_scenes(film: Film) -> set[str]:
    sections = film.kept.document.sections.values() if film.kept else ()
    return {name for section in sections for shot in section.shots for name in (shot.scene, *shot.overlays)}


def cards_of(film: Film) -> tuple[SceneCard, ...]:
    """Ours, and those that it names. Whatever their cards say, only params let directors cast them."""
    wishes = film.settings.steering.scenes
    own = (own_card(name, film.code) for name in named_scenes(film))
    joining = {*wishes.use, *wishes.add}
    return (*cards(), *(_as_asked(card, card.name in joining) for card in own))


def _as_asked(card: SceneCard, joins: bool) -> SceneCard:
    """One that was asked for is in every song's repertoire, unless its card says otherwise."""
    repertoire = card.repertoire if "repertoire" in card.model_fields_set else 1.0
    return card.model_copy(update={"cast": joins, "repertoire": repertoire})


def among(steering: Steering, names: Collection[str]) -> Steering:
    """Without its wishes about other scenes. One of the user's that is only avoided or tuned is never run."""

    def tuned(asked: Layering) -> dict[str, Any]:
        return {"params": {name: params for name, params in asked.params.items() if name in names}}

    avoided = tuple(name for name in steering.scenes.avoid if name in names)
    sections = {number: it.model_copy(update=tuned(it)) for number, it in steering.sections.items()}
    scenes = steering.scenes.model_copy(update={"avoid": avoided})
    return steering.model_copy(update=tuned(steering) | {"scenes": scenes, "sections": sections})


def own_card(name: str, code: Plugins) -> SceneCard:
    return card_in(name, code.scene(name), code)


def card_in(name: str, bundle: Bundle, code: Plugins) -> SceneCard:
    if bundle.entry.endswith(".py"):
        card = python_card(name, bundle.entry, Sources(bundle.files))
    else:
        card = shader_card(name, Sources(bundle.files))
    _check_roles(card, bundle, code)
    return card


def _check_roles(card: SceneCard, bundle: Bundle, code: Plugins) -> None:
    for role in card.roles or ():
        if role not in (known := [*ROLES, *code.actors]):
            raise UserError(
                f"{bundle.entry}: there is no role or actor called {role!r}{nearest(role, known)}"
            )


def check_unshadowed(name: str, code: Plugins) -> None:
    if name in code.scenes and name in scene_names():
        raise UserError(f"{code.scenes[name][0]} has the name of one of songstage's scenes; rename it")


def listed_cards(code: Plugins) -> tuple[list[SceneCard], list[str]]:
    """Of every scene that the user has, and the problem of each that is broken. None is run."""
    found, problems = [], []
    for name in code.scenes:
        try:
            bundle = code.bundle_to_read(code.scene_entry(name))
            if _HAS_A_CARD.search(source := bundle.files[bundle.entry]):
                check_unshadowed(name, code)
                if bundle.entry.endswith(".py"):
                    card = parsed_card(name, bundle.entry, source)
                else:
                    card = shader_card(name, Sources(bundle.files))
                _check_roles(card, bundle, code)
                found.append(card.model_copy(update={"cast": False}))
        except UserError as error:
            problems.append(str(error))
    return found, problems


def bundles_in(shot: Shot, code: Plugins) -> list[Bundle]:
    names = dict.fromkeys((shot.scene, *(layer.scene for layer in shot.layers)))
    return [code.scene(name) for name in names if name not in scene_names()]


def sources_of(bundles: Iterable[Bundle]) -> Sources:
    return Sources({name: content for bundle in bundles for name, content in bundle.files.items()})
