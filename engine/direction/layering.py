"""Chooses each shot's layers and resolves its scenes' params. No random draw here affects another."""

from collections.abc import Mapping, Sequence
from typing import Any

from songstage.engine.direction.card import Blend, SceneCard
from songstage.engine.direction.shot import Layer
from songstage.engine.direction.steering import AskedLayer, Layering, Steering
from songstage.engine.errors import UserError
from songstage.engine.look.identity import Identity
from songstage.engine.look.theme import NAMED, Theme
from songstage.engine.rng import Rng
from songstage.engine.spelling import closest

SOLO = "solo"  # the scene of the protagonist alone, which may be laid over a shader
PASSING_TENSION = 0.6  # the least at which passing weather shows


def cast_overlays(
    identity: Identity, cards: Sequence[SceneCard], label: str, tension: float, rng: Rng
) -> tuple[str, ...]:
    """Return at most one overlay, which all sections with this label share. A named one always plays."""
    theme = identity.theme
    cards = [card for card in cards if card.cast and not card.ground and theme.allows(card.tags)]
    wanted = max(cards, key=lambda card: theme.fit(card.all_tags), default=None)
    if wanted and (theme.fit(wanted.all_tags) >= NAMED or _passes(wanted, theme)):
        return (wanted.name,)
    drawn = tuple(
        card.name
        for card in sorted(cards, key=lambda card: card.repertoire)  # the rarest first
        if rng.chance(f"repertoire {card.name}", card.repertoire * card.worlds.get(identity.world, 1))
        and rng.chance(f"overlay {label} {card.name}", card.often * 2 ** (-4 * card.misfit(tension) ** 2))
    )
    return drawn[:1]


def _passes(card: SceneCard, theme: Theme) -> bool:
    """Whether an overlay is wanted only for weather that passes."""
    return not {*card.all_tags}.isdisjoint(theme.passing) and theme.fit(card.all_tags) < NAMED


def layered(
    scene: str,
    overlays: Sequence[str],
    section: int,
    *,
    identity: Identity,
    cards: Mapping[str, SceneCard],
    steering: Steering,
    tension: float,
    place: Rng,
) -> dict[str, Any]:
    """Return a shot's `params`, `layers`, `trails` and `motion_blur`.

    A section's steering overrides the song's, which overrides the automatic choice.
    """
    song, own = steering, steering.sections.get(section, Layering())

    def setting(key: str) -> Any:
        return getattr(song if getattr(own, key) is None else own, key)

    def params(name: str) -> dict[str, float]:
        resolved = cards[name].resolve(identity, tension, place)
        return resolved | song.params.get(name, {}) | own.params.get(name, {})

    asked = explicit = setting("layers")
    if asked is None:
        # A shader overlay is flat, so it only suits a scene with a still sky.
        overlays = () if cards[scene].located else overlays  # a location has its own weather
        has_room = cards[scene].family in ("stage", "field")
        fitting = [name for name in overlays if has_room or cards[name].kind != "shader"]
        fitting = [
            it for it in fitting if tension >= PASSING_TENSION or not _passes(cards[it], identity.theme)
        ]
        asked = [AskedLayer(scene=name) for name in fitting if song.scenes.allows(name) and name != scene]
    has_models = any(cards[it.scene].kind == "model" for it in asked)
    unwanted = explicit == () or SOLO in song.scenes.avoid or has_models
    if not unwanted and cards[scene].ground and place.chance(f"guest {scene}", cards[scene].hosts):
        asked = [AskedLayer(scene=SOLO), *asked]
    layers = [
        Layer(
            scene=layer.scene,
            blend=layer.blend or _default_blend(cards[layer.scene], layer.opacity),
            opacity=layer.opacity,
            params=params(layer.scene) | layer.params,
        )
        for layer in asked
    ]
    feedback = {key: setting(key) or 0 for key in ("trails", "motion_blur")}
    return {"params": params(scene), "layers": layers, **feedback}


def check_layering(steering: Steering, cards: Mapping[str, SceneCard]) -> None:
    """Raise UserError for an unknown scene or param, a value out of range, or an impossible blend."""
    scopes = {"": steering} | {f"sections.{number}.": it for number, it in steering.sections.items()}
    for prefix, asked in scopes.items():
        for scene, params in asked.params.items():
            _check_params(f"{prefix}params.{scene}", _card(f"{prefix}params", scene, cards), params)
        for index, layer in enumerate(asked.layers or ()):
            key = f"{prefix}layers.{index}"
            card = _card(key, layer.scene, cards)
            _check_params(f"{key}.params", card, layer.params)
            if layer.blend == "depth" and card.kind != "model":
                raise UserError(f"{key}: only a model scene can blend by depth, and {card.name} is not one")
            if layer.blend == "depth" and 0 < layer.opacity < 1:
                raise UserError(f"{key}: a layer that blends by depth is solid, so its opacity should be 1")


def _default_blend(card: SceneCard, opacity: float) -> Blend:
    """An opaque model scene blends by depth, and any other scene as its card says."""
    return "depth" if (card.kind, card.blend, opacity) == ("model", "normal", 1) else card.blend


def _card(key: str, scene: str, cards: Mapping[str, SceneCard]) -> SceneCard:
    if scene not in cards:
        hint = f"; did you mean {near!r}?" if (near := closest(scene, cards)) else ""
        raise UserError(f"{key}: there is no scene called {scene!r}{hint}")
    return cards[scene]


def _check_params(key: str, card: SceneCard, params: Mapping[str, float]) -> None:
    for name, value in params.items():
        if name not in card.params:
            has = ", ".join(card.params) or "none"
            raise UserError(f"{key}: {card.name} has no param called {name!r}; it has {has}")
        low, high = card.params[name].range
        if not low <= value <= high:
            raise UserError(f"{key}.{name} should be from {low:g} to {high:g}, not {value:g}")
