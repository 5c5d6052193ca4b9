"""A shot as a stack of layers, all seen by the camera of the lowest model scene, or by a default camera."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

import numpy as np

from songstage.engine.actors.spec import Z
from songstage.engine.colour import LUMA_WEIGHTS
from songstage.engine.direction.camera import Camera
from songstage.engine.direction.card import Blend, SceneCard
from songstage.engine.direction.shot import Layer, Shot
from songstage.engine.look.lighting import Lighting
from songstage.engine.scenes.catalog import card_named, stage
from songstage.engine.scenes.frame import Batch, Frame
from songstage.engine.scenes.library import solo
from songstage.engine.scenes.sources import NO_OWN_FILES, Sources
from songstage.engine.scenes.take import Take
from songstage.engine.transforms import apply, rotation, translation

NIGHT = dict.fromkeys(("sky_colour", "zenith_colour"), (0.0, 0.0, 0.0))


@dataclass(frozen=True)
class ShaderLayer:
    """A shader or particle scene, as a layer."""

    card: SceneCard
    blend: Blend
    opacity: float
    params: Mapping[str, float]


@dataclass(frozen=True)
class Bodies:
    """Models without their sky and ground, as a layer."""

    batches: list[Batch]
    blend: Blend
    opacity: float


@dataclass(frozen=True)
class Stack:
    """One frame's layers. `frame` holds the opaque models directly on the ground, which need no blending."""

    frame: Frame
    ground: ShaderLayer | None = None  # replaces the world's sky and ground
    layers: tuple[ShaderLayer | Bodies, ...] = ()

    @property
    def batches(self) -> list[Batch]:
        above = (batch for layer in self.layers if isinstance(layer, Bodies) for batch in layer.batches)
        return [*self.frame.batches, *above]


def layers_in(shot: Shot, sources: Sources = NO_OWN_FILES) -> list[tuple[SceneCard, Layer]]:
    """Return the visible layers, bottom first. A main scene that cannot be the bottom goes over `solo`."""
    own = card_named(shot.scene, sources)
    if own.ground:
        bottom = [Layer(scene=own.name, params=shot.params)]
    else:
        bottom = [Layer(scene=solo.CARD.name), Layer(scene=own.name, blend=own.blend, params=shot.params)]
    return [(card_named(layer.scene, sources), layer) for layer in (*bottom, *shot.layers) if layer.opacity]


def roles_in(shot: Shot, sources: Sources = NO_OWN_FILES) -> tuple[str, ...]:
    """Return the roles of the actors that the shot's layers need."""
    return tuple(dict.fromkeys(role for card, _ in layers_in(shot, sources) for role in card.roles))


def settle_seconds(shot: Shot, sources: Sources = NO_OWN_FILES) -> float:
    """Return how long an earlier frame can stay visible, which is 0 for a shot without feedback."""
    return feedback_seconds(shot, sources) or max(shot.trails, shot.motion_blur)


def feedback_seconds(shot: Shot, sources: Sources = NO_OWN_FILES) -> float:
    """Return the settling time of the layers that read the previous frame. Such layers disable trails."""
    return max((it.settle for it, _ in layers_in(shot, sources) if "previous" in it.consumes), default=0)


def backdrop_lighting(take: Take) -> Lighting:
    """Return lighting that approximates the picture's backdrop, for choosing what will contrast with it.

    A shader counts as the world's sky with no ground, and a dark scene as a black sky.
    """
    lighting, (ground, _) = take.shot.lighting, layers_in(take.shot, take.sources)[0]
    if ground.kind == "model" and not ground.dark:
        return lighting
    return lighting.model_copy(update={"boundless": True, **(NIGHT if ground.dark else {})})


def ground_luminance(take: Take) -> float:
    """Return the approximate linear luminance of the picture under the layers."""
    return float(np.dot(backdrop_lighting(take).sky_colour, LUMA_WEIGHTS))


def stage_stack(take: Take) -> Callable[[float], Stack]:
    """Lay every model layer out once, and return the stack as a function of time."""
    layers = layers_in(take.shot, take.sources)
    stages = {
        index: stage(_take_of(layer, take))
        for index, (card, layer) in enumerate(layers)
        if card.kind == "model"
    } or {-1: solo.empty_stage(take)}
    travels = layers[min(stages)][0].family == "travel"
    lead_pieces = set(take.bodies["protagonist"].pieces.values()) if "protagonist" in take.bodies else set()

    def stack(t: float) -> Stack:
        frames = {index: frame_at(t) for index, frame_at in stages.items()}
        lead = frames[min(frames)]
        laid: list[ShaderLayer | Bodies] = []
        for index, (card, layer) in enumerate(layers):
            if index not in frames:
                laid.append(ShaderLayer(card, layer.blend, layer.opacity, layer.params))
                continue
            batches = _moved_into_view(lead.camera, frames[index], travels=travels)
            beneath = [each for each in laid if isinstance(each, Bodies)]
            if layer.blend == "depth" and beneath:
                # The protagonist is drawn once, however many layers have it.
                shown = {batch.piece for batch in beneath[-1].batches} & lead_pieces
                beneath[-1].batches.extend(batch for batch in batches if batch.piece not in shown)
            else:
                blend = "normal" if layer.blend == "depth" else layer.blend
                laid.append(Bodies(batches, blend, layer.opacity))
        return _stack_of(lead, laid)

    return stack


def _take_of(layer: Layer, take: Take) -> Take:
    alone = {"scene": layer.scene, "params": layer.params, "layers": ()}
    return replace(take, shot=take.shot.model_copy(update=alone))


def _stack_of(lead: Frame, laid: list[ShaderLayer | Bodies]) -> Stack:
    ground, standing = None, []
    if isinstance(laid[0], ShaderLayer):
        ground, laid = laid[0], laid[1:]
        lead = replace(lead, camera=replace(lead.camera, aperture=0))  # a shader has no depth to blur by
    if laid and isinstance(laid[0], Bodies) and (laid[0].blend, laid[0].opacity) == ("normal", 1):
        standing, laid = laid[0].batches, laid[1:]
    if ground or (laid and isinstance(laid[0], Bodies) and not standing):
        lead = replace(lead, props=(), particles=(), scenery=None)  # these are drawn only in the bottom layer
    impostors = lead.impostors if standing else None
    return Stack(replace(lead, batches=standing, impostors=impostors), ground, tuple(laid))


def _moved_into_view(camera: Camera, frame: Frame, *, travels: bool) -> list[Batch]:
    """Move a frame's batches so that `camera` sees them as their own camera does; in z only if `travels`."""
    if frame.camera is camera:
        return list(frame.batches)
    cameras = camera, frame.camera
    new_azimuth, old_azimuth = (np.arctan2(*(it.position - it.subject.centre)[1::-1]) for it in cameras)
    to, start = (it.subject.centre * (1, 1, travels) for it in cameras)
    move = translation(to) @ rotation(Z, new_azimuth - old_azimuth) @ translation(-start)
    return [
        replace(
            batch,
            matrices=move @ batch.matrices,
            lamp=np.column_stack([apply(move, batch.lamp[:, :3]), batch.lamp[:, 3]]),
        )
        for batch in frame.batches
    ]
