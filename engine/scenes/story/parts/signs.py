"""Rings of glowing signs, in an alphabet that is made up for each song."""

from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageDraw

from songstage.engine.easing import TAU
from songstage.engine.locations.parts.land.arrays import polar
from songstage.engine.locations.parts.venues.hardware import EMITTER
from songstage.engine.modelling import shapes
from songstage.engine.modelling.material import Material, Texture
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.scenes.story.parts.style import Style
from songstage.engine.transforms import vectors

SIGNS, SIDE = 12, 128  # in the alphabet, and pixels across each


def ring_of_signs(lower: ArrayLike, upper: ArrayLike, repeats: int = 2) -> Mesh:
    """A band about z between two circles of (radius, z), on which the alphabet is written `repeats` times."""
    (radius, z), around = np.transpose([lower, upper])[..., None], np.linspace(0, 1, 49)
    uv = vectors(repeats * around, [[0], [1]], 0)[..., :2]
    return shapes.surface(polar(TAU * around, radius, z)).mapped(uv.reshape(-1, 2))


@lru_cache(4)
def script(style: Style) -> Material:
    """For `lit`. All but the strokes is cut away."""
    image = Image.new("L", (SIGNS * SIDE, SIDE))
    pen, rounded = ImageDraw.Draw(image), style.rng.uniform("round signs")
    nodes = np.floor(style.draws("strokes", (SIGNS, 4, 2), 0, 3)) * (0.26, 0.24) + (0.24, 0.26)
    for index, path in enumerate(nodes):
        corner = np.array([index, 0])
        for stroke in path, path * (-1, 1) + (1, 0), np.array([(0.5, 0.22), (0.5, 0.78)]):
            pen.line((SIDE * (corner + stroke)).ravel().tolist(), 255, 11, "curve")
        if style.rng.chance(f"ring {index}", rounded):
            centre = corner + np.array([0.5, path[0, 1] / 2 + 0.25])
            pen.ellipse((SIDE * np.array([centre - 0.2, centre + 0.2])).ravel().tolist(), 0, 255, 10)
    for y in 8, SIDE - 8:
        pen.line([0, y, SIGNS * SIDE, y], 255, 10)
    cover = np.asarray(image.reduce(2)) / 255
    return EMITTER.but(texture=Texture.of(np.ones_like(cover), cover=cover))
