"""A cloth hood, and a scarf."""

import numpy as np

from songstage.engine.actors.figures.cloth import Points
from songstage.engine.actors.figures.heads.parts import UP, VOID, Pieces, both, profile, shaded
from songstage.engine.easing import lerp, smoothstep
from songstage.engine.modelling import shapes
from songstage.engine.modelling.material import Material
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.modelling.noise import smooth_noise
from songstage.engine.rng import Rng
from songstage.engine.transforms import normalised, vectors

# The left half, in arcs from the top to the throat. The first is the opening, and the last the back seam.
ARCS = np.array([
    [(17, 0, 18.6), (13.4, 5.8, 14.2), (9.8, 9.6, 6.5), (9.2, 7.6, -3), (11.5, 0, -8.5)],
    [(9.5, 0, 24), (7, 7, 19.2), (4, 11.4, 8), (4, 12, -5), (10, 0, -12.5)],
    [(0, 0, 25.5), (-1, 7.5, 20.5), (-3, 11.2, 8), (-3, 13.5, -7), (0, 0, -13)],
    [(-9, 0, 23.5), (-8, 5.6, 18.5), (-9.5, 8, 7), (-9.5, 9.5, -6), (-8, 0, -13)],
    [(-19, 0, 16), (-16, 0, 12), (-13, 0, 5), (-14.5, 0, -6), (-10, 0, -13)],
])  # fmt: skip
ROUNDED = np.array([
    [(11.5, 0, 18.5), (10.6, 6.4, 16), (8.4, 9.4, 7), (8.8, 7, -2.5), (10.5, 0, -6.5)],
    [(6, 0, 22.5), (5, 7.3, 19), (3, 10.6, 8), (4, 10, -4), (9, 0, -10.5)],
    [(-1, 0, 23.6), (-1, 7.5, 20), (-3, 10.6, 8), (-3, 11, -5), (0, 0, -12)],
    [(-8, 0, 21.5), (-7.5, 6, 17.5), (-9, 8, 7), (-9, 9, -5), (-7, 0, -12)],
    [(-13, 0, 16), (-13, 0, 12), (-12.5, 0, 5), (-13.5, 0, -4), (-9, 0, -12)],
])  # fmt: skip


def drape(arcs: Points, rng: Rng) -> tuple[Points, Points]:
    """The left half's points (back from the opening, down from the top, 3), and how much each is shaded."""
    points = shapes.curve(shapes.curve(arcs, 33).swapaxes(0, 1), 49).swapaxes(0, 1)
    back, down = np.linspace(0, 1, 49)[:, None], np.linspace(0, 1, 33)
    phase = 17 * back - 9 * down**2 + 1.3 * smooth_noise(rng, points, 10)
    depth = (
        smoothstep(0.1, 0.22, back)
        * smoothstep(1, 0.85, back)
        * smoothstep(-0.05, 0.45, down)
        * smoothstep(1, 0.88, down)
    )
    fold = depth * (np.sqrt(np.sin(phase) ** 2 + 0.03) - 0.6)
    return points + 2 * fold[..., None] * outward(points), 1 + 1.2 * fold


def outward(points: Points) -> Points:
    return normalised(np.cross(np.gradient(points, axis=1), np.gradient(points, axis=0)))


def hood(points: Points, shade: Points, cloth: Material, lining: Material) -> Pieces:
    """With a rolled hem, and a lining that darkens with depth."""
    thickness = np.array([0.5, 1, 2.4, 2.4, 2.4, 3])[:, None, None]  # more than the folds' depth
    arcs = points[[0, 4, 10, 18, 27, 36]]
    inside = arcs - thickness * normalised((arcs - 6 * UP) * (0, 1, 1))
    darkened = shaded(shapes.surface(inside[:2]).flipped(), [[0.4], [0.02]], inside.shape[1])
    hem = shapes.tube((points[0] + inside[0]) / 2, 0.5, 6)
    return [
        (both(shapes.surface(points).tinted(shade.reshape(-1, 1))), cloth),
        (both(darkened + hem), lining),
        (both(shapes.surface(inside[1:]).flipped()), VOID),
    ]


def scarf(top: float) -> Mesh:
    """Wound round the neck, and over the face up to the height `top`."""
    around, up = np.linspace(-np.pi, np.pi, 41), np.linspace(0, 1, 30)[:, None]
    z = lerp(-9 - 2 * np.cos(around), top - 1 + np.cos(around) ** 3, up)
    fold = np.abs(np.sin(13 * up + 1.6 * np.sin(around + 5 * up) + 1.5 * np.cos(around)))
    radius = (
        profile(up, (0, 0.2, 0.6, 0.9, 1), (5, 7.4, 7.2, 7.5, 7.4)) + 1.1 * fold * np.sin(np.pi * up) ** 0.5
    )
    mesh = shapes.surface(vectors(2 + 1.25 * radius * np.cos(around), radius * np.sin(around), z))
    return mesh.tinted(0.5 + 0.6 * fold.reshape(-1, 1))
