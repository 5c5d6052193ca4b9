"""Paint on walls that face x: a writer's tag, fat letters, and a mural."""

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.easing import TAU, lerp
from songstage.engine.locations.parts.interiors.group import Group
from songstage.engine.locations.parts.land.arrays import draws
from songstage.engine.locations.parts.urban.finishes import CREAM, brick, painted
from songstage.engine.locations.parts.urban.lettering import (
    EMBLEMS,
    SCRAWLS,
    emblem,
    line,
    scrawl,
    signature,
    word,
)
from songstage.engine.locations.site import Colour
from songstage.engine.modelling import shapes
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.rng import Rng
from songstage.engine.transforms import placed, vectors

COAT = 0.012  # metres between coats of paint


def tag(rng: Rng, colours: Colour) -> Group:
    """About the origin, and 2.5 m long."""
    paint = rng.pick("paint", [CREAM, *0.7 * colours])
    return painted(
        signature(rng.pick("scrawl", SCRAWLS)),
        paint,
        placed(bank=rng.uniform("slant", 0, 0.25), stretch=(0.1, 0.9, 1.2)),
    )


def fat_letters(rng: Rng, colours: Colour) -> Group:
    """Outlined, with a shadow and a shine. They are about the origin, and 3 m long."""
    stroke = scrawl(rng.pick("scrawl", SCRAWLS)) * np.exp(0.08j)
    coats = (
        (0.3, 0, 0.6 * colours[1]),
        (0.22, 0.04 - 0.04j, 0.015),
        (0.13, 0, lerp(0.8 * colours[0], CREAM, 0.1)),
        (0.025, 0.05j - 0.04, CREAM),
    )
    paint = Group()
    for coat, (width, offset, colour) in enumerate(coats, 1):
        paint += painted(_flat(_daubs(stroke + offset, width), coat), colour, None, brick())
    return paint


def mural(rng: Rng, colours: Colour, width: float, height: float) -> Group:
    """An emblem in a disc, on ribbons or rings, and above waves or a skyline. Its foot is at z = 0."""
    centre, paints = (
        rng.uniform("centre", -0.22, 0.22) * width + 0.66j * height,
        lerp(0.7 * colours, CREAM, 0.04),
    )

    def coat(points: np.ndarray, number: float, colour: ArrayLike) -> Group:
        """`points` is a complex grid, which is cut off at the wall's edges."""
        y, z = points.real.clip(-width / 2, width / 2), points.imag.clip(0, height)
        return painted(_flat(shapes.surface(vectors(0, y, z)), number), colour, None, brick())

    across, circle = np.linspace(-width / 2, width / 2, 49), np.exp(-1j * np.linspace(0, TAU, 49))
    paint = coat(across[::3] + 1j * np.linspace(0, height, 9)[:, None], 1, paints[0])
    if rng.chance("ribbons", 0.55):
        sweep = rng.sign("sweep") * 0.3 * across + 0.5 * np.sin(0.7 * across)
        levels = height * (0.2 * np.arange(7)[:, None, None] + np.array([[0], [0.1]]))
        paint += coat(across + 1j * (levels + sweep), 2, paints[1])
    else:
        radii = height * (0.38 + 0.22 * np.arange(5)[:, None, None] + np.array([[0], [0.11]]))
        paint += coat(centre + radii * circle, 2, paints[1])
    for number, (radius, colour) in enumerate(((0.3, CREAM), (0.27, 0.03)), 3):
        paint += coat(centre + height * np.array([[0.001], [radius]]) * circle, number, colour)
    figure = _flat(emblem(rng.pick("emblem", list(EMBLEMS))), 5)
    paint += painted(
        figure, CREAM, placed((0, centre.real, centre.imag), stretch=(1, *2 * [0.2 * height])), brick()
    )
    blocky = rng.chance("skyline", 0.5)
    for band, colour in enumerate((0.7 * paints[2], 0.2 * paints[0] + 0.015, 0.08 * paints[2] + 0.015)):
        y = across[::2].repeat(2)[1:-1] if blocky else across
        swell = draws(rng, f"roofs {band}", 24, -1, 1).repeat(2) if blocky else np.sin(0.9 * y + 2 * band)
        top = height * (0.44 - 0.07 * band + (0.07 if blocky else 0.04) * swell)
        paint += coat(y + 1j * np.array([[0], [0.5], [1]]) * top, 6 + band, colour)
    name = placed(
        (9 * COAT, -np.sign(centre.real) * 0.3 * width, 0.8 * height), stretch=(1, 1.3, 1.5), bank=0.1
    )
    return paint + painted(_flat(word(rng, 3), 1), CREAM, name, brick())


def _daubs(points: np.ndarray, radius: float) -> Mesh:
    """A thick line with round joints."""
    joints = points[:, None, None] + radius * np.array([[0.01], [1]]) * np.exp(-1j * np.linspace(0, TAU, 8))
    return shapes.surface(vectors(0, joints.real, joints.imag)) + line(
        np.column_stack([points[:-1], points[1:]]), radius
    )


def _flat(mesh: Mesh, coat: float) -> Mesh:
    return mesh.placed((coat * COAT, 0, 0), stretch=(0.01, 1, 1)).with_normals((1, 0, 0))
