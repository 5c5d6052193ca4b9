"""Glossy balls: in a garland, over the floor, and afloat on strings."""

import numpy as np

from songstage.engine.easing import GOLDEN_ANGLE, TAU
from songstage.engine.locations.parts.cue import Cue
from songstage.engine.locations.parts.interiors.finishes import GLOSS, METAL, gloss, luminous
from songstage.engine.locations.parts.interiors.forms import ball, rod
from songstage.engine.locations.parts.interiors.group import Group, animated
from songstage.engine.locations.parts.interiors.paints import CHALK, GOLD, Scheme
from songstage.engine.locations.parts.lines import SIDES
from songstage.engine.locations.place import Part
from songstage.engine.modelling import shapes
from songstage.engine.modelling.prop import Prop
from songstage.engine.rng import Rng
from songstage.engine.transforms import Matrices, placed, vectors

THREAD = 0.3 * CHALK  # its radiance. It is unlit, since the shadow map is too coarse for a thread


def spaced(centres: np.ndarray, radii: np.ndarray, overlap: float) -> np.ndarray:
    """The indices of balls, largest first, that sink into no larger one by more than the share `overlap`."""
    close = np.linalg.norm(centres - centres[:, None], axis=-1) < (1 - overlap) * (radii + radii[:, None])
    kept: list[int] = []
    for index in np.argsort(-radii, kind="stable"):
        if not close[index, kept].any():
            kept.append(index)
    return np.array(kept)


def balls(centres: np.ndarray, radii: np.ndarray, tints: np.ndarray, phases: np.ndarray, hop: float) -> Group:
    """A wave passes through their `phases` in step, and lifts them by `hop`. Every eighth is gold."""

    def some(chosen: np.ndarray, segments: int, gold: bool) -> Group:
        mesh, tint, phase = ball(1.0, segments), GOLD if gold else tints[chosen], phases[chosen]

        def motion(cue: Cue, origins: Matrices) -> list[Part]:
            crest = np.sin(TAU * (cue.step / 4 - phase)).clip(0) ** 3
            poses = origins.copy()
            poses[:, :3, :3] *= (1 + 0.1 * cue.kick * (1 - crest) * (hop == 0) + 0.1 * crest)[:, None, None]
            poses[:, 2, 3] += crest * hop * (0.6 + 0.4 * cue.kick)
            return [Prop(mesh, METAL if gold else GLOSS, poses, tint)]

        return animated(motion).placed(centres[chosen], scale=radii[chosen]) if chosen.any() else Group()

    gold, large = np.arange(len(radii)) % 8 == 3, radii > 0.29
    return some(gold, 24, True) + some(~gold & large, 26, False) + some(~gold & ~large, 18, False)


def garland(rng: Rng, scheme: Scheme, path: np.ndarray, girth: float = 0.5) -> Group:
    """Packed round a smooth curve through `path` (n, 3), in blocks of colour."""
    index = np.arange(420)
    along, radii = index / 419, girth * (0.25 + 0.8 * rng.field("size", index) ** 5)
    outward = rng.field("outward", index[:, None], np.arange(3)) - (0.25, 0.5, 0.5)
    outward /= np.linalg.norm(outward, axis=1, keepdims=True)
    centres = shapes.curve(path, len(index)) + outward * (girth * 1.15 - 0.75 * radii)[:, None]
    centres[:, 2] = np.maximum(centres[:, 2], radii)
    kept = spaced(centres, radii, 0.2)[:115]
    tints = scheme.cycle(9 * along + 0.8 * rng.field("stray", index))
    return balls(centres[kept], radii[kept], tints[kept], 2 * along[kept], 0)


def ball_field(rng: Rng, scheme: Scheme, clear: float) -> Group:
    """On the floor from `clear` metres out, except before and behind the lead. Ripples spread outward."""
    index = np.arange(190)
    distance, turn = clear + 4.2 * (index / 190) ** 1.2, GOLDEN_ANGLE * index + rng.uniform("turn", 0, TAU)
    x, y = distance * np.cos(turn), distance * np.sin(turn)
    radii = 0.15 + 0.55 * rng.field("size", index) ** 3 * np.where(x > 0, 0.4, 1)
    centres = vectors(x, y, radii)
    kept = spaced(centres, radii, 0)
    kept = kept[((np.abs(y) > 1.5 + 0.22 * x.clip(0) + radii) & (x > -5))[kept]][:70]
    tints = scheme.cycle(5 * rng.field("colour", index))
    return balls(centres[kept], radii[kept], tints[kept], distance[kept] / 5, 0.3)


def canopy(scheme: Scheme) -> Group:
    """Rows of balls on threads, which hang in a wave."""
    x, y = (it.ravel() for it in np.meshgrid(np.linspace(-4.4, -0.5, 4), np.linspace(-7, 7, 17)))
    y = y + 0.2 * x
    centres = vectors(x, y, 3.3 + 1.4 * np.exp(-((y / 2.8) ** 2)) + 0.5 * np.sin(1.1 * y + x) - 0.1 * x)
    threads = rod(np.stack([centres, centres + np.array([0, 0, 9])], axis=1), 0.006, sides=3)
    return luminous(threads, THREAD) + balls(
        centres, np.full(len(x), 0.27), scheme.cycle(np.arange(len(x)) // 17), y / 6, 0.3
    )


def clouds(rng: Rng) -> Group:
    """Porcelain clouds on threads, high over the set. They drift, and puff up with the bass."""
    lobes = np.array(
        [
            (0, -0.95, 0.3),
            (0.1, -0.5, 0.46),
            (0, 0.1, 0.62),
            (0.15, 0.65, 0.42),
            (0, 1.05, 0.27),
            (0.4, 0, 0.34),
        ]
    )
    threads = rod(vectors(0, 0.6 * SIDES[:, None], (0.5, 9)), 0.006, sides=3)
    cloud = gloss(ball(1.0, 24).placed(lobes, scale=lobes[:, 2]), CHALK) + luminous(threads, THREAD)
    at = np.array([(-4.5, -1.9, 5.2), (-3.5, 1.2, 6.3), (-4.5, -0.9, 7.8), (-5.5, 4.2, 4.9)])
    at += 0.7 * (rng.field("cloud", *np.indices(at.shape)) - 0.5)
    drifting = cloud.driven(
        lambda cue, it: placed(
            vectors(0, 0.3 * np.sin(0.3 * cue.clock + 2 * it), 0), scale=1 + 0.05 * cue.bass
        )
    )
    return drifting.placed(at, heading=(0.1, -0.2, 0.3, 0), scale=(0.8, 0.95, 0.7, 0.75))


def bunch(rng: Rng, scheme: Scheme, height: float, count: int = 9) -> Group:
    """Helium balloons, tied to the origin. They lean with the bass."""
    index = np.arange(count)
    pear = ball(1.0, 28)
    girth = 0.9 + 0.13 * pear.points[:, 2]
    pear = shapes.surface((pear.points * vectors(girth, girth, 1.1)).reshape(15, 29, 3))
    pear += shapes.lathe([(0.1, -1.22), (0.03, -1.08)], 8)
    spread = 0.27 * np.sqrt(index)
    at = vectors(
        spread * np.cos(GOLDEN_ANGLE * index),
        spread * np.sin(GOLDEN_ANGLE * index),
        height - 0.1 * index - 0.45 * (index % 2),
    )
    strings = rod(np.stack([0 * at, at - (0, 0, 0.42)], axis=1), 0.007, sides=3)
    tints = scheme.cycle(index + rng.uniform("colour", 0, 5)).repeat(len(pear.vertices), axis=0)
    thing = gloss(pear.placed(at, scale=0.36).tinted(tints), 1) + luminous(strings, THREAD)
    return thing.driven(
        lambda cue, it: placed(
            heading=2 * it + 0.1 * cue.clock, bank=0.04 * np.sin(cue.clock + it) + 0.04 * cue.bass
        )
    )
