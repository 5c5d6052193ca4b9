"""A cloth hood, and a scarf."""

import numpy as np

from songstage.engine.actors.figures.cloth import Points
from songstage.engine.actors.figures.heads.parts import Pieces, both, profile, shaded
from songstage.engine.easing import lerp, smoothstep
from songstage.engine.modelling import shapes
from songstage.engine.modelling.material import Material
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.modelling.noise import smooth_noise
from songstage.engine.rng import Rng
from songstage.engine.transforms import normalised, vectors

# The left half, in arcs from the top to the throat. The first is the opening, and the last the back seam.
ARCS = np.array([
    [(16.5, 0, 17.5), (13.2, 6.2, 15.2), (9.8, 9.6, 6.5), (9.2, 7.6, -3), (11.5, 0, -9.5)],
    [(9.5, 0, 23), (7, 7.3, 19.5), (4, 11.4, 8), (4, 10.6, -4), (9, 0, -12.5)],
    [(0, 0, 24.8), (-1, 7.5, 20.5), (-3, 11.2, 8), (-3, 12, -6), (0, 0, -13)],
    [(-9, 0, 23.5), (-8, 5.6, 18.5), (-9.5, 8, 7), (-9.5, 9.5, -6), (-8, 0, -13)],
    [(-17, 0, 20), (-14.5, 0, 15), (-13, 0, 6), (-14.5, 0, -6), (-10, 0, -13)],
])  # fmt: skip
ROUNDED = ARCS + np.array([(-4.5, 0, 4), (-2.5, 0.8, 3), (0, 0.5, 0), (0, 0, 0), (-1, 0, 2.5)]) * np.array(
    [1, 0.3, 0, 0, -0.8]
)[:, None, None] * (1, 1, 1)


def drape(arcs: Points, rng: Rng) -> Points:
    """The left half's points (back from the opening, down from the top, 3), with folds."""
    points = shapes.curve(shapes.curve(arcs, 33).swapaxes(0, 1), 45).swapaxes(0, 1)
    back, down = np.linspace(0, 1, 45)[:, None], np.linspace(0, 1, 33)
    phase = 19 * back + 15 * down * back + 2.2 * smooth_noise(rng, points, 9)
    fold = 1 - 2 * np.sqrt(np.sin(phase / 2 + 3 * down) ** 2 + 0.04)
    depth = (
        smoothstep(0.08, 0.25, back)
        * smoothstep(1, 0.85, back)
        * smoothstep(0, 0.7, down)
        * smoothstep(1, 0.9, down)
    )
    return points + (0.95 * depth * fold)[..., None] * outward(points)


def outward(points: Points) -> Points:
    return normalised(np.cross(np.gradient(points, axis=1), np.gradient(points, axis=0)))


def hood(points: Points, cloth: Material, lining: Material) -> Pieces:
    """With a rolled hem, and a lining that darkens with depth."""
    inside = (points - 0.5 * outward(points))[:25:4]
    darkened = shaded(shapes.surface(inside).flipped(), 0.8 * 0.3 ** np.arange(7)[:, None], 33)
    hem = shapes.tube((points[0] + inside[0]) / 2, 0.5, 6)
    return [(both(shapes.surface(points)), cloth), (both(darkened + hem), lining)]


def scarf(top: float) -> Mesh:
    """Wound round the neck, and over the face up to the height `top`."""
    around, up = np.linspace(-np.pi, np.pi, 41), np.linspace(0, 1, 30)[:, None]
    z = lerp(-9 - 2 * np.cos(around), top - 1 + np.cos(around) ** 3, up)
    fold = np.abs(np.sin(13 * up + 1.6 * np.sin(around + 5 * up) + 1.5 * np.cos(around)))
    radius = (
        profile(up, (0, 0.2, 0.6, 0.9, 1), (5, 8.4, 8, 7.9, 7.3)) + 1.1 * fold * np.sin(np.pi * up) ** 0.5
    )
    mesh = shapes.surface(vectors(1.5 + 1.25 * radius * np.cos(around), radius * np.sin(around), z))
    return mesh.tinted(0.5 + 0.6 * fold.reshape(-1, 1))
