"""Measures whether a picture depends more on the song's identity or on the scene that it shows."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from songstage.engine.colour import Pixels
from songstage.engine.metrics.descriptor import PARTS, Descriptor, Floats, describe, distances
from songstage.engine.spec import Real, Spec

COLOURLESS = [PARTS.index("layout"), PARTS.index("structure")]  # these see only luma


class Study(Spec):
    """Descriptors of one identity in one scene, through one of a few fixed cameras."""

    scene: str
    camera: str
    whole: Descriptor
    bottom: Descriptor


class Effect(Spec):
    """The mean descriptor distance when only the identity changes, and when only the scene does."""

    identity: Real
    scene: Real
    ratio: Real | None  # None if the scene changes nothing


class Decomposition(Spec):
    whole: Effect | None = None
    without_colour: Effect | None = None
    bottom_third: Effect | None = None
    bottom_third_without_colour: Effect | None = None
    reason: str | None = None


def study(scene: str, camera: str, rgb: Pixels) -> Study:
    return Study(scene=scene, camera=camera, whole=describe(rgb), bottom=describe(rgb[2 * len(rgb) // 3 :]))


def decompose(songs: Mapping[str, Sequence[Study]]) -> Decomposition:
    """Every song must have a Study of the same scenes, two at least, through each of the same cameras."""
    if len(songs) < 2:
        return Decomposition(reason="needs at least two songs")
    same_scene: dict[tuple[str, str], list[Study]] = {}
    same_song: dict[tuple[str, str], list[Study]] = {}
    for name in sorted(songs):
        for each in songs[name]:
            same_scene.setdefault((each.scene, each.camera), []).append(each)
            same_song.setdefault((name, each.camera), []).append(each)
    effects = {}
    for region, coloured, colourless in (
        ("whole", "whole", "without_colour"),
        ("bottom", "bottom_third", "bottom_third_without_colour"),
    ):
        identity, scene = _spread(same_scene.values(), region), _spread(same_song.values(), region)
        effects[coloured] = _effect(identity, scene)
        effects[colourless] = _effect(identity[COLOURLESS], scene[COLOURLESS])
    return Decomposition.model_validate(effects)


def _spread(groups: Iterable[Sequence[Study]], region: str) -> Floats:
    """The mean distance between two pictures of one group, in each of PARTS."""
    means = []
    for group in groups:
        pictures = [getattr(each, region) for each in group]
        means.append(distances(pictures, pictures).sum(axis=(1, 2)) / (len(group) * (len(group) - 1)))
    return np.mean(means, axis=0)


def _effect(identity: Floats, scene: Floats) -> Effect:
    ratio = identity.mean() / scene.mean() if scene.any() else None
    return Effect(identity=identity.mean(), scene=scene.mean(), ratio=ratio)
