"""The user's scenes in a film. Only those that it names are read or run, so a broken one stops no other."""

import re
from collections.abc import Collection, Iterable, Iterator
from typing import Any, TypeVar

from songstage.engine.actors.cast import ROLES
from songstage.engine.direction.card import LocationCard, SceneCard
from songstage.engine.direction.shot import Shot
from songstage.engine.direction.steering import Layering, Repertoire, Steering
from songstage.engine.errors import UserError
from songstage.engine.locations.catalog import LOCATION_FILES, location_cards
from songstage.engine.scenes.catalog import cards, scene_names
from songstage.engine.scenes.parsed_card import parsed_card
from songstage.engine.scenes.plugins import python_card
from songstage.engine.scenes.shader_cards import shader_card
from songstage.engine.scenes.sources import Sources
from songstage.pipeline.assets.plugins import SCENES, Bundle, Plugins
from songstage.pipeline.base.errors import nearest
from songstage.pipeline.film.film import Film

Card = TypeVar("Card", bound=SceneCard)

_HAS_A_CARD = re.compile(rb"\bCARD\b|/\* *card\b")  # a file that has none is a helper


def named_scenes(film: Film) -> list[str]:
    """The user's scenes and locations that the film's params or its kept film name."""
    asked = film.asked_scenes
    for name in asked & film.code.scenes.keys():
        check_unshadowed(name, film.code)
    sections = film.kept.document.sections.values() if film.kept else ()
    shots = [shot for section in sections for shot in section.shots]
    kept = {name for shot in shots for name in (shot.scene, *shot.overlays, *_own_location(shot.location))}
    return sorted((asked | kept) & film.code.scenes.keys() - {*scene_names()})


def cards_of(film: Film) -> tuple[SceneCard, ...]:
    """The built-in cards and those of the named scenes, which are cast only if params use or add them."""
    own = [card for card in _named_cards(film) if not isinstance(card, LocationCard)]
    return (*cards(), *_as_asked(own, film.settings.steering.scenes))


def locations_of(film: Film) -> tuple[LocationCard, ...]:
    """The same for locations."""
    own = [card for card in _named_cards(film) if isinstance(card, LocationCard)]
    return (*location_cards(), *_as_asked(own, film.settings.steering.locations))


def _named_cards(film: Film) -> list[SceneCard]:
    return [plugin_card(name, film.code) for name in named_scenes(film)]


def _as_asked(own: Iterable[Card], asked: Repertoire) -> Iterator[Card]:
    """Sets whether directors may cast each. It is in every repertoire unless its card says otherwise."""
    for card in own:
        repertoire = card.repertoire if "repertoire" in card.model_fields_set else 1.0
        yield card.model_copy(
            update={"cast": card.name in (*asked.use, *asked.add), "repertoire": repertoire}
        )


def _own_location(name: str | None) -> list[str]:
    return [name] if name and name not in LOCATION_FILES else []


def restricted_to(steering: Steering, names: Collection[str]) -> Steering:
    """Drops what `steering` says about scenes outside `names`, so that those need not be loaded."""

    def tuned(asked: Layering) -> dict[str, Any]:
        return {"params": {name: params for name, params in asked.params.items() if name in names}}

    avoided = tuple(name for name in steering.scenes.avoid if name in names)
    sections = {number: it.model_copy(update=tuned(it)) for number, it in steering.sections.items()}
    scenes = steering.scenes.model_copy(update={"avoid": avoided})
    return steering.model_copy(update=tuned(steering) | {"scenes": scenes, "sections": sections})


def plugin_card(name: str, plugins: Plugins) -> SceneCard:
    return card_in(name, plugins.scene(name), plugins)


def card_in(name: str, bundle: Bundle, plugins: Plugins) -> SceneCard:
    if bundle.entry.endswith(".py"):
        card = python_card(name, bundle.entry, Sources(bundle.files))
    else:
        card = shader_card(name, Sources(bundle.files))
    _check_roles(card, bundle, plugins)
    if isinstance(card, LocationCard) and name in LOCATION_FILES and bundle.entry.startswith(SCENES):
        raise UserError(f"{bundle.entry} has the name of one of songstage's locations; rename it")
    return card


def _check_roles(card: SceneCard, bundle: Bundle, plugins: Plugins) -> None:
    for role in card.roles or ():
        if role not in (known := [*ROLES, *plugins.actors]):
            raise UserError(
                f"{bundle.entry}: there is no role or actor called {role!r}{nearest(role, known)}"
            )


def check_unshadowed(name: str, plugins: Plugins) -> None:
    if name in plugins.scenes and name in scene_names():
        raise UserError(f"{plugins.scenes[name][0]} has the name of one of songstage's scenes; rename it")


def listed_cards(plugins: Plugins) -> tuple[list[SceneCard], list[str]]:
    """The cards of all the user's scenes, and a message for each broken one. Runs none of them."""
    found, problems = [], []
    for name in plugins.scenes:
        try:
            bundle = plugins.bundle_to_read(plugins.scene_entry(name))
            if _HAS_A_CARD.search(source := bundle.files[bundle.entry]):
                check_unshadowed(name, plugins)
                if bundle.entry.endswith(".py"):
                    card = parsed_card(name, bundle.entry, source)
                else:
                    card = shader_card(name, Sources(bundle.files))
                _check_roles(card, bundle, plugins)
                found.append(card.model_copy(update={"cast": False}))
        except UserError as error:
            problems.append(str(error))
    return found, problems


def bundles_in(shot: Shot, plugins: Plugins) -> list[Bundle]:
    names = dict.fromkeys(
        (shot.scene, *(layer.scene for layer in shot.layers), *_own_location(shot.location))
    )
    return [plugins.scene(name) for name in names if name not in scene_names()]


def sources_of(bundles: Iterable[Bundle]) -> Sources:
    return Sources({name: content for bundle in bundles for name, content in bundle.files.items()})
