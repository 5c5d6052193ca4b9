"""Bodies that are mostly spine. One is modelled straight, from x = 0 backward, and bent by its bones."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.actors.creatures.sculpt import Points
from songstage.engine.actors.creatures.skeleton import Bone
from songstage.engine.actors.creatures.species import Creature
from songstage.engine.easing import TAU
from songstage.engine.modelling.material import Material
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.modelling.shapes import curve, surface
from songstage.engine.transforms import Matrices, attitude, translation, vectors


@dataclass(frozen=True)
class Spine:
    length: float
    links: int

    @property
    def shares(self) -> Points:
        """Each link's place, from 0 at the head to 1 at the tail."""
        return np.linspace(0, 1, self.links)

    @property
    def joints(self) -> Points:
        return vectors(-self.length * np.arange(self.links) / self.links, 0, 0)

    def bones(self) -> list[Bone]:
        return [Bone("spine", None, joint, joint) for joint in self.joints]

    def add(self, creature: Creature, material: Material, mesh: Mesh, *, mirror: bool = True) -> None:
        link = -self.links * mesh.points[:, 0] / self.length - 0.5
        creature.add(material, creature.skeleton.strung(mesh, "spine", link), mirror=mirror)

    def bent(self, at: ArrayLike, heading: Any, pitch: Any, bank: Any = 0.0, held: int = 0) -> Matrices:
        """The bones, given each link's attitude and where the joint `held` is."""
        turns = attitude(heading, pitch, bank)
        steps = -self.length / self.links * turns[:, :3, 0]
        joints = steps.cumsum(axis=0) - steps
        return translation(joints - joints[held] + at) @ turns @ translation(-self.joints)


def hull(stations: ArrayLike, rows: int, sides: int, scales: int = 1) -> Mesh:
    """A body through `stations` of (x, z, half height, half width), with so many `scales` round it."""
    x, z, height, width = curve(stations, rows).T[..., None]
    angle = np.linspace(0, TAU, sides + 1)
    mesh = surface(vectors(x, width.clip(1e-4) * np.sin(angle), z + height.clip(1e-4) * np.cos(angle)))
    # Scales keep their shape, and so shrink with the girth.
    along = np.cumsum(
        -np.gradient(x, axis=0) / np.maximum(height + width, 0.5 * height.max()) / np.pi, axis=0
    )
    return mesh.mapped(scales * vectors(angle / TAU, along, 0).reshape(-1, 3)[:, :2])
