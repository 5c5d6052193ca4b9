"""Boulders and arches of rock, with growth on their upper sides."""

from functools import cache

import numpy as np

from songstage.engine.easing import TAU
from songstage.engine.locations.parts.land.arrays import Points, draws, polar
from songstage.engine.locations.parts.land.weathering import overgrown
from songstage.engine.modelling import shapes
from songstage.engine.modelling.material import Material
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.modelling.noise import smooth_noise
from songstage.engine.modelling.prop import Prop
from songstage.engine.rng import Rng
from songstage.engine.transforms import Matrices, normalised, vectors


def boulders(matrices: Matrices, material: Material) -> list[Prop]:
    """Rocks of about unit radius, in three shapes."""
    return [
        Prop(_mossy(shape, 26), material, matrices[shape::3], coarse=_mossy(shape, 12), coarse_below=0.3)
        for shape in range(3)
    ]


def crag(rng: Rng, path: Points, radius: Points, sides: int = 22) -> Mesh:
    """A rough, ledged column of rock along `path` (n, 3)."""
    smooth = shapes.tube(path, radius, sides)
    lumps = smooth_noise(rng, smooth.points, (1.5, 1.5, 0.8), 3)[:, None]
    points = smooth.points + 0.38 * radius.clip(0, 1.2).repeat(sides + 1)[:, None] * lumps * smooth.normals
    rough = shapes.surface(points.reshape(-1, sides + 1, 3))
    return overgrown(rough).tinted((0.9 + 0.4 * lumps).clip(0.3))


def pebbles(matrices: Matrices, material: Material) -> Prop:
    return Prop(_mossy(0, 12), material, matrices, coarse=_mossy(0, 6), coarse_below=0.04)


@cache
def _mossy(shape: int, segments: int) -> Mesh:
    return overgrown(boulder(shape, segments))


@cache
def boulder(shape: int, segments: int) -> Mesh:
    """About a metre in radius."""
    rng = Rng(shape).fork("boulder")
    down, turn = (
        np.linspace(np.pi - 0.01, 0.01, segments // 2 + 1)[:, None],
        np.linspace(0, TAU, segments + 1),
    )
    outward = polar(turn, np.sin(down), np.cos(down))
    # A soft minimum of the distances to several planes gives flat faces with worn edges.
    planes = normalised(vectors(*(draws(rng, axis, 16, -1, 1) for axis in "xyz")))
    nearness = ((outward @ planes.T).clip(0) / draws(rng, "cut", 16, 0.6, 0.95)) ** 14
    radius = (0.3 + nearness.sum(axis=-1)) ** (-1 / 14) + 0.11 * smooth_noise(
        rng, outward, (0.5, 0.5, 0.25), 2
    )
    mesh = shapes.surface(outward * radius[..., None] * (1.15, 1, 0.8))
    return mesh.mapped(1.5 * polar(turn, down)[..., :2].reshape(-1, 2))
