"""What is laid over each shot, and the params of its scenes. No draw here moves any other."""

from collections.abc import Mapping, Sequence
from typing import Any

from songstage.engine.direction.card import Blend, SceneCard
from songstage.engine.direction.shot import Layer
from songstage.engine.direction.steering import AskedLayer, Layering, Steering
from songstage.engine.errors import UserError
from songstage.engine.look.identity import Identity
from songstage.engine.rng import Rng
from songstage.engine.spelling import closest

GUEST = "solo"  # the scene that is laid over a shader, so that the film keeps its cast


def cast_overlays(
    identity: Identity, cards: Sequence[SceneCard], label: str, tension: float, rng: Rng
) -> tuple[str, ...]:
    """For every section with this label: like weather, an overlay belongs to a place. One is enough."""
    drawn = tuple(
        card.name
        for card in sorted(cards, key=lambda card: card.repertoire)  # the rarest first
        if card.cast
        and not card.ground
        and rng.chance(f"repertoire {card.name}", card.repertoire * card.worlds.get(identity.world, 1))
        and rng.chance(f"overlay {label} {card.name}", card.often * 2 ** (-4 * card.misfit(tension) ** 2))
    )
    return drawn[:1]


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
    """A shot's `params`, `layers`, `trails` and `motion_blur`: the director's, but for what is asked."""
    song, own = steering, steering.sections.get(section, Layering())

    def nearest(key: str) -> Any:
        return getattr(song if getattr(own, key) is None else own, key)

    def params(name: str) -> dict[str, float]:
        resolved = cards[name].resolve(identity, tension, place)
        return resolved | song.params.get(name, {}) | own.params.get(name, {})

    asked = wished = nearest("layers")
    if asked is None:
        # A flat overlay needs a still sky to hang in. It would only deface anything else.
        has_room = cards[scene].family in ("stage", "field")
        fitting = [name for name in overlays if has_room or cards[name].kind != "shader"]
        asked = [AskedLayer(scene=name) for name in fitting if song.scenes.allows(name) and name != scene]
    unwanted = (
        wished == () or GUEST in song.scenes.avoid or any(cards[it.scene].kind == "model" for it in asked)
    )
    if not unwanted and cards[scene].ground and place.chance(f"guest {scene}", cards[scene].hosts):
        asked = [AskedLayer(scene=GUEST), *asked]
    layers = [
        Layer(
            scene=layer.scene,
            blend=layer.blend or _own_blend(cards[layer.scene], layer.opacity),
            opacity=layer.opacity,
            params=params(layer.scene) | layer.params,
        )
        for layer in asked
    ]
    lingering = {key: nearest(key) or 0 for key in ("trails", "motion_blur")}
    return {"params": params(scene), "layers": layers, **lingering}


def check_layering(steering: Steering, cards: Mapping[str, SceneCard]) -> None:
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


def _own_blend(card: SceneCard, opacity: float) -> Blend:
    """Models stand among the others, unless they are to be seen through."""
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
