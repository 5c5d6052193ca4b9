"""Lanterns on cords, which answer the kick and the snare."""

from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.audio.signals import LOW, MID
from songstage.engine.easing import TAU, lerp, smoothstep
from songstage.engine.locations.parts.land.arrays import Points
from songstage.engine.locations.parts.land.open_air import FLAME
from songstage.engine.locations.place import Part
from songstage.engine.locations.site import Site
from songstage.engine.modelling import materials, shapes
from songstage.engine.modelling.lights import lamps
from songstage.engine.modelling.material import Material, Texture
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.modelling.prop import Prop
from songstage.engine.transforms import apply, placed, vectors


@cache
def paper_lantern(tall: float = 1.0) -> Mesh:
    """Hanging below the origin, a metre wide, with dark collars."""
    angle = np.linspace(0.35, np.pi - 0.35, 9)
    globe = shapes.lathe(np.column_stack([0.5 * np.sin(angle), -0.5 * np.cos(angle)]), 16)
    globe = globe.tinted(
        lerp(np.array([0.3, 0.12, 0.06]), 1, smoothstep(0.5, 0.0, np.abs(globe.points[:, 2:] + 0.08)))
    )
    collars = shapes.cylinder(0.19, 0.08, 8).placed(vectors(0, 0, [-0.53, 0.45])).tinted(0.004)
    return (globe + collars).placed((0, 0, -0.53 * tall), stretch=(1, 1, tall))


@cache
def _paper() -> Material:
    ribs = Texture.of(smoothstep(-1.5, -0.5, np.cos(TAU * materials.V)))
    return materials.glowing((1.0, 0.34, 0.06), 1.8).but(texture=ribs, size=0.1)


def slack(start: Any, end: Any, sag: float, points: int) -> Points:
    """A hanging line (..., points, 3)."""
    along = np.linspace(0, 1, points)
    return np.linspace(start, end, points, axis=-2) - vectors(0, 0, 4 * sag * along * (1 - along))


def cords(paths: Points, radius: float = 0.008) -> Prop:
    return Prop(shapes.tube(paths, radius, 3), Material((0.03, 0.02, 0.015)), casts_shadow=False)


@dataclass(frozen=True, eq=False)
class Lanterns:
    """Alternate lanterns follow the kick and the snare. The first `lit` also light their surroundings."""

    site: Site
    mesh: Mesh
    hooks: Points  # (n, 3)
    size: ArrayLike
    lit: int = 2
    swing: float = 0.1  # radians
    reach: float = 1.6  # metres

    def __call__(self, t: float) -> list[Part]:
        rhythm, index = self.site.rhythm, np.arange(len(self.hooks))
        pulse = np.where(index % 2, rhythm.accent(MID, t), rhythm.accent(LOW, t))
        level = (0.75 + 0.35 * self.site.shot.tension + 0.7 * pulse) * (1 - 0.5 * rhythm.hush(t))
        poses = placed(
            self.hooks, heading=index, bank=self.swing * np.sin(1.7 * t + 2.1 * index), scale=self.size
        )
        centres = poses[: self.lit, :3] @ (*self.mesh.sphere[0], 1)
        light = FLAME * lerp(1.3, 0.7, self.site.daylight) * (0.5 + 0.5 * level[: self.lit, None])
        return [
            Prop(self.mesh, _paper(), poses, glow=level, casts_shadow=False),
            lamps(centres, light, self.reach, scatter=0.6),
        ]


def crooks(feet: Points) -> tuple[Prop, Points]:
    """Iron posts that curl over toward y = 0, and their hooks."""
    path = shapes.curve(
        [(0, 0, -0.2), (0, 0, 1.2), (0, 0, 2.1), (0, 0.12, 2.42), (0, 0.36, 2.42), (0, 0.44, 2.2)], 20
    )
    poses = placed(feet, heading=np.pi * (feet[:, 1] > 0))
    return Prop(shapes.tube(path, 0.018, 5), Material((0.02, 0.02, 0.02), 0.5), poses), apply(poses, path[-1])
