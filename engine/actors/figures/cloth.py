"""Capes, skirts, scarves and hair. Each column swings after its bone, and is lifted clear of the body."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from songstage.engine.actors.figures.skeleton import BONES, SIDES, Build
from songstage.engine.actors.spec import Z
from songstage.engine.easing import lerp, smoothstep
from songstage.engine.modelling.material import Material
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.modelling.shapes import surface
from songstage.engine.transforms import Matrices, normalised, rotation, vectors

DELAYS = np.linspace(0, 0.84, 13)  # seconds ago at which the skeleton is sampled
DAMPING = 0.45  # a swing's rate of decay, over its angular frequency
CURL = 11.0  # radians a metre by which cloth falls again, past what holds it up
TENT = 0.55  # metres that cloth sinks back, for each metre to the side of what holds it up
GALE, DRAG = 4.0, 0.3  # a full gale blows a cloth back by so many times its own wind, and its length
LAYERED = 0.1  # the share of its height that a cloth keeps when it lies, and so its order
# The spheres that stand for the body: two bones, the share of the way between them, and the radius.
SPHERES = {
    "trunk": [("chest", "neck", 0.42, 0.125), ("chest", "neck", 0, 0.135), ("hips", "spine", 0, 0.15)],
    "arms": [
        (f"{side}_{first}", f"{side}_{second}", share, 0.058)
        for side in SIDES
        for first, second in (("upper_arm", "lower_arm"), ("lower_arm", "hand"))
        for share in (0, 0.5)
    ],
    "legs": [
        (f"{side}_{first}", f"{side}_{second}", share, radius)
        for side in SIDES
        for first, second, share, radius in (
            ("upper_leg", "lower_leg", 0.15, 0.095),
            ("upper_leg", "lower_leg", 0.55, 0.1),
            ("upper_leg", "lower_leg", 1, 0.095),
            ("lower_leg", "foot", 0.45, 0.09),
            ("lower_leg", "foot", 0.9, 0.085),
        )
    ],
}
Points = NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class Cloth:
    """One sheet, or several that move alike, such as the tiers of a skirt."""

    points: Points  # (..., rows, columns, 3) in the bind pose, from the row that is fixed to the bone
    bone: str
    material: Material
    lag: float = 0.25  # seconds by which the last row trails the bone
    wind: float = 0.1  # metres that the wind blows the last row back
    flutter: float = 0.04  # metres
    over: tuple[str, ...] = ("trunk", "legs")  # the SPHERES that it lies on
    ease: float = 0.0  # metres that it keeps from them, for what is worn beneath
    folds: ArrayLike = 0.0  # (..., rows, columns) metres outward, added last so that they never flatten
    tint: ArrayLike = 1.0  # broadcasts to `points`
    repeats: int = 0  # if given, the texture runs once down each sheet, and this many times across it

    @cached_property
    def mesh(self) -> Mesh:
        """At rest, without its folds."""
        shape = self.points.shape
        mesh = surface(self.points).tinted(np.broadcast_to(self.tint, shape).reshape(-1, 3))
        if not self.repeats:
            return mesh
        down = self.along / self.along[:, -1:]
        across = np.linspace(0, self.repeats, shape[-2])[:, None]
        uv = np.concatenate(np.broadcast_arrays(across, down), axis=-1)
        return mesh.mapped(uv.reshape(-1, 2))

    @cached_property
    def sheets(self) -> Points:
        """The points, shaped (sheet, row, column, 3)."""
        return self.points.reshape(-1, *self.points.shape[-3:])

    @cached_property
    def distances(self) -> NDArray[np.float64]:
        """Metres down each column, (sheet, row, column)."""
        steps = np.diff(self.sheets, axis=1, prepend=self.sheets[:, :1])
        return np.linalg.norm(steps, axis=-1).cumsum(axis=1)

    @cached_property
    def along(self) -> NDArray[np.float64]:
        """Each row's share of the longest sheet's length, (sheet, row, 1, 1)."""
        metres = self.distances.mean(axis=2)
        return (metres / metres.max())[..., None, None]

    @cached_property
    def response(self) -> NDArray[np.float64]:
        """Each row's weights for DELAYS, (sheet, row, delay): a damped spring's response to an impulse."""
        phase = 1.6 * (DELAYS + DELAYS[1] / 2) / (self.lag * self.along[..., 0] + 1e-3)
        reached = 1 - np.exp(-DAMPING * phase) * (np.cos(phase) + DAMPING * np.sin(phase))
        return np.diff(reached, prepend=0) / reached[..., -1:]

    @cached_property
    def spheres(self) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """The weights (sphere, bone) that give their centres from the joints, and their radii."""
        first, second, share, radius = zip(*(it for name in self.over for it in SPHERES[name]), strict=True)
        start, end = (np.eye(len(BONES))[[BONES.index(it) for it in bones]] for bones in (first, second))
        return lerp(start, end, np.array(share)[:, None]), np.array(radius) + self.ease


def draped(cloth: Cloth, build: Build, history: Matrices, t: float, gale: float = 0.0) -> Mesh:
    """The cloth in the figure's frame, given the bones (delay, bone, 4, 4) at each of DELAYS.

    `gale` blows from ahead, and is 1 in a run.
    """
    bone, rest = history[:, BONES.index(cloth.bone)], cloth.sheets - build.joints[cloth.bone]
    heading = np.unwrap(np.arctan2(-bone[:, 0, 1], bone[:, 1, 1]))
    turned = rotation(Z, -cloth.response @ heading)[..., :3, :3]  # transposed, for points in rows
    outward = normalised(rest.mean(axis=1, keepdims=True) * (1, 1, 0)) @ turned[:, turned.shape[1] // 3, None]

    trailing = np.einsum("srd,dij->srji", cloth.response, bone[:, :3])
    hung = rest[:, :1] @ trailing[..., :3, :] + trailing[..., 3:, :] + (rest - rest[:, :1]) @ turned
    rigid = rest @ bone[0, :3, :3].T + bone[0, :3, 3]
    points = lerp(rigid, hung, smoothstep(0, 0.3, cloth.along))
    spin = (heading[0] - heading[3]) / DELAYS[3]  # a turn throws it outward
    points += cloth.distances[..., None] * np.tanh(0.025 * spin**2) * outward
    wave = 7 * cloth.along[..., 0] - (5 + 6 * gale) * t + 9 * rest[..., 1] + 5 * rest[..., 0]
    gusts = (1 + 2.5 * gale) * cloth.flutter * vectors(np.sin(wave), np.cos(0.7 * wave), np.sin(1.3 * wave))
    points += cloth.along**1.5 * (gusts - (cloth.wind * (1 + 0.25 * np.sin(1.1 * t)), 0, 0))
    points += gale * (GALE * cloth.wind * cloth.along + DRAG * cloth.distances[..., None]) * (-1, 0, 0.2)

    points = _lifted(cloth, points, outward, history[0, :, :3, 3])
    floor = 0.008 + 0.15 * np.asarray(cloth.folds)  # so that what lies on the floor keeps its order
    under = (floor - points[..., 2]).clip(0)[..., None]
    points += under * (0.7 * outward + Z)
    hips = history[0, BONES.index("hips")]
    down, thrown = smoothstep(0.6, 0.3, hips[2, 3]), smoothstep(0.3, 0.6, -hips[0, 2])
    if lying := smoothstep(0.9, 0.6, hips[2, 2]) * max(down, thrown):
        bent = rigid + _toward_legs(cloth, build, history[0]) * (cloth.bone == "hips")
        points = lerp(points, _laid(cloth, bent, floor, history[0, :, :3, 3]), lying)

    vertices = cloth.mesh.vertices.copy()
    vertices["position"] = points.reshape(-1, 3)
    vertices["normal"] = normalised(np.cross(*np.gradient(points, axis=(2, 1)))).reshape(-1, 3)
    return Mesh(vertices, cloth.mesh.faces)


def _lifted(cloth: Cloth, points: Points, outward: Points, joints: Points) -> Points:
    """Restores each column's length, and raises it to at least its tangent to each sphere that it reaches."""
    weights, radii = cloth.spheres
    offsets = (weights @ joints)[:, None, None, None] - points[:, :1]  # (sphere, sheet, 1, column, 3)
    radii = radii[:, None, None, None]
    aside = np.abs(offsets[..., 0] * outward[..., 1] - offsets[..., 1] * outward[..., 0])
    ahead = (offsets * outward).sum(axis=-1) - TENT * (aside - radii / 2).clip(0)
    below = (-offsets[..., 2]).clip(0.02)
    distance = np.hypot(ahead, below)
    tangent = np.arctan2(ahead, below) + np.arcsin((radii / distance).clip(max=1))
    tangent -= CURL * (distance - radii - cloth.distances[:, -1:]).clip(0)
    least = np.minimum(tangent, tangent + CURL * (distance - cloth.distances[:, :-1])).max(axis=0)

    steps = normalised(np.diff(points, axis=1))
    out, down = (steps * outward).sum(axis=-1), -steps[..., 2]
    lean = np.maximum(np.arctan2(out, down), least)  # from straight down
    sine, cosine, size = np.sin(lean)[..., None], np.cos(lean)[..., None], np.hypot(out, down)[..., None]
    steps += (size * sine - out[..., None]) * outward - (size * cosine - down[..., None]) * Z
    points[:, 1:] = points[:, :1] + np.cumsum(np.diff(cloth.distances, axis=1)[..., None] * steps, axis=1)
    folds = np.broadcast_to(cloth.folds, cloth.distances.shape)[:, 1:, :, None]
    points[:, 1:] += folds * (cosine * outward + sine * Z)
    return points


def _toward_legs(cloth: Cloth, build: Build, bones: Matrices) -> Points:
    """What bends a skirt that points down from the hips, so that it goes round the knees and the ankles."""
    hips, depths = bones[BONES.index("hips")], np.array([0, 0.5, 1]) * build.leg
    joints = [[BONES.index(f"{side}_{it}") for side in SIDES] for it in ("upper_leg", "lower_leg", "foot")]
    bends = bones[joints, :3, 3].mean(axis=1) - hips[:3, 3] + depths[:, None] * hips[:3, 2]
    below = build.height_of("hips") - cloth.sheets[..., 2]
    return vectors(*(np.interp(below, depths, axis) for axis in bends.T))


def _laid(cloth: Cloth, rigid: Points, floor: ArrayLike, joints: Points) -> Points:
    """On a body that lies, it keeps its line, and sinks on to the body or the floor."""
    weights, radii = cloth.spheres
    centres, height = weights @ joints, rigid[..., 2]
    aside = np.linalg.norm(rigid[..., None, :2] - centres[:, :2], axis=-1)
    support = (centres[:, 2] + radii - 0.9 * (aside - radii).clip(0)).max(axis=-1).clip(0)
    nearness = (aside + 0.05) ** -4
    middle = nearness @ centres[:, 2] / nearness.sum(axis=-1)  # the height of the body beside each point
    over = smoothstep(-0.16, -0.04, height - middle)
    covering = support + LAYERED * height + 0.5 * np.asarray(cloth.folds)
    rested = lerp(np.minimum(height, covering), covering, over)
    sunk = lerp(height, rested, smoothstep(0, 0.15, cloth.distances))
    return vectors(rigid[..., 0], rigid[..., 1], np.maximum(sunk, floor))
