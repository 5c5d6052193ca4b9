"""Capes, skirts, scarves and hair. Each row hangs from where its bone was a moment ago."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from songstage.engine.actors.figures.skeleton import BONES, Build
from songstage.engine.actors.spec import Z
from songstage.engine.easing import lerp, smoothstep
from songstage.engine.modelling.material import Material
from songstage.engine.transforms import Matrices, apply, normalised, rotation, vectors

DELAYS = np.linspace(0, 0.42, 7)  # seconds ago at which the skeleton is sampled
# The capsules that cloth keeps out of: the bones at their ends, and their radius.
CAPSULES = (
    ("hips", "neck", 0.15),
    *((f"{side}_upper_leg", f"{side}_lower_leg", 0.11) for side in ("left", "right")),
    *((f"{side}_lower_leg", f"{side}_foot", 0.09) for side in ("left", "right")),
)
Points = NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class Cloth:
    points: Points  # (rows, columns, 3) in the bind pose, from the row that is fixed to the bone
    bone: str
    material: Material
    lag: float = 0.25  # seconds by which the last row trails the bone; at most DELAYS[-1]
    wind: float = 0.1  # metres that the wind blows the last row back
    flutter: float = 0.04  # metres


def draped(cloth: Cloth, build: Build, history: Matrices, t: float) -> Points:
    """The cloth's points, given the bones (delay, bone, 4, 4) at each of DELAYS."""
    bone, rest = history[:, BONES.index(cloth.bone)], cloth.points - build.joints[cloth.bone]
    along = np.linspace(0, 1, len(rest))
    fixed = apply(bone[:, None], rest[0])  # (delay, column, 3)
    heading = np.unwrap(np.arctan2(-bone[:, 0, 1], bone[:, 1, 1]))
    weights = np.maximum(1 - np.abs(cloth.lag * along[:, None] - DELAYS) / DELAYS[1], 0)  # (row, delay)
    hung = np.einsum("rd,dcx->rcx", weights, fixed) + apply(
        rotation(Z, weights @ heading)[:, None], rest - rest[0]
    )
    along = along[:, None, None]
    points = lerp(apply(bone[0], rest), hung, smoothstep(0, 0.35, along))

    # A turn throws it outward.
    spin = (heading[0] - heading[2]) / DELAYS[2]
    points += along * np.tanh(0.03 * spin**2) * (points - bone[0, :3, 3]) * (1.2, 1.2, 0)
    wave = 7 * along[..., 0] - 5 * t + 9 * rest[..., 1] + 5 * rest[..., 0]
    points += along**1.5 * (
        cloth.flutter * vectors(np.sin(wave), np.cos(0.7 * wave), np.sin(1.3 * wave)) - (cloth.wind, 0, 0)
    )

    lengths = np.linalg.norm(np.diff(rest, axis=0), axis=-1, keepdims=True)
    points[1:] = points[0] + np.cumsum(lengths * normalised(np.diff(points, axis=0)), axis=0)
    for first, second, radius in CAPSULES:
        start, end = history[0, [BONES.index(first), BONES.index(second)], :3, 3]
        share = ((points - start) @ (end - start) / np.square(end - start).sum()).clip(0, 1)
        outward = points - lerp(start, end, share[..., None])
        depth = (radius - np.linalg.norm(outward, axis=-1, keepdims=True)).clip(0)
        points += smoothstep(0, 0.2, along) * depth * normalised(outward)
    points[..., 2] = points[..., 2].clip(0.01)
    return points
