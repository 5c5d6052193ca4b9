"""Horns and antlers, for the left side."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.actors.figures.heads.parts import INK, IVORY, shaded
from songstage.engine.easing import TAU, lerp, smoothstep
from songstage.engine.modelling import materials, shapes
from songstage.engine.modelling.material import Material, Texture
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.rng import Rng
from songstage.engine.transforms import vectors


@cache
def keratin() -> Material:
    """With grain along v and fine ridges across it. It is coloured by each mesh's tint."""
    grain, ridges = (
        materials.noise("fibres", 10, 0.9, stretch=14),
        materials.noise("ridges", 14, 1.4, stretch=9).T,
    )
    texture = Texture.of(1 + 0.08 * grain + 0.14 * ridges, height=0.0006 * grain + 0.002 * ridges)
    return Material((1, 1, 1), roughness=0.5, texture=texture, size=0.16)


def horn(
    controls: ArrayLike, radius: float, rings: int = 0, root: ArrayLike = IVORY, tip: ArrayLike = INK
) -> Mesh:
    """Tapered along a spline, with growth `rings`, and shaded from the colour `root` to `tip`."""
    along = np.linspace(0, 1, 3 * rings + 1 if rings else 24)
    ring = np.cos(TAU * rings * along) * (1 - along**3)
    mesh = shapes.tube(
        shapes.curve(controls, len(along)), radius * (1 - along**1.5) ** 0.85 * (1 + 0.04 * ring), 12
    )
    colours = lerp(np.asarray(root), np.asarray(tip), smoothstep(0, 0.8, along)[:, None])
    return shaded(mesh, colours * (0.75 + 0.3 * ring[:, None]), 13)


def antler(rng: Rng, root: ArrayLike) -> Mesh:
    spread = rng.uniform("spread", 0.85, 1.15)
    beam = shapes.curve(
        np.array([(0, 0, 0), (-2, 5, 6), (-6, 14, 12), (-7, 20, 22), (-3, 18, 35)]) * (1, spread, 1), 24
    )
    forks = np.array([3, 8, 12, 15, 18][: rng.pick("tines", (5, 4))])
    order = np.linspace(0, 1, len(forks))[:, None]
    reach = vectors(
        9 - 6 * order, np.where(forks == 15, 7, -3.5)[:, None], 8 + 6 * np.sin(np.pi * order**0.7 * 0.9)
    )
    along = np.linspace(0, 1, 9)[:, None]
    tines = beam[forks, None] + reach * np.where([True, True, False], along * (2 - along), along**1.5)
    mesh = shapes.tube(beam, 1.3 * np.linspace(1, 0, 24) ** 0.55, 8) + shapes.tube(
        tines, (0.95 - 0.3 * order) * (1 - along.T) ** 0.65, 7
    )
    return mesh.placed(root)
