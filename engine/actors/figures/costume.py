"""What an outfit is made from and returns, and the binding of its meshes to the skeleton."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from songstage.engine.actors.figures.cloth import Cloth, draped
from songstage.engine.actors.figures.skeleton import BONES, SIDES, Build
from songstage.engine.actors.finishes import Finish
from songstage.engine.actors.outline import extremes
from songstage.engine.easing import smoothstep
from songstage.engine.look.form import Form
from songstage.engine.look.palette import Palette
from songstage.engine.modelling.material import Material
from songstage.engine.modelling.mesh import Mesh, joined
from songstage.engine.modelling.prop import Prop
from songstage.engine.rng import Rng
from songstage.engine.transforms import Matrices, translation


@dataclass(frozen=True)
class Wardrobe:
    """An outfit's input. All of it is the same throughout a film."""

    rng: Rng
    form: Form  # the song's profile and intricacy
    palette: Palette
    finishes: tuple[Finish, ...]  # the song's main material and its trim


@dataclass(frozen=True, eq=False)
class Fabrics:
    """The materials that an outfit shares with its head, so that the two belong together."""

    main: Material  # of most of its cloth
    second: Material
    accent: Material  # the one strong colour, by which the figure is found in a frame
    metal: Material
    glow: Material


@dataclass(frozen=True, eq=False)
class Costume:
    """A whole figure in the bind pose. A material's `glow` is scaled by the music."""

    build: Build
    parts: Sequence[tuple[Mesh, Material]]  # bound meshes. Those that share a material are drawn together
    cloths: Sequence[Cloth] = ()

    def __add__(self, other: "Costume") -> "Costume":
        return Costume(self.build, [*self.parts, *other.parts], [*self.cloths, *other.cloths])

    def props(self, history: Matrices, t: float, glow: float, gale: float = 0.0) -> list[Prop]:
        """The figure in metres, given its bones (delay, bone, 4, 4) at each of the cloth's DELAYS."""
        bones = self.skinning(history[0])
        return [
            *(Prop(mesh, material, glow=glow, bones=bones) for mesh, material in self.parts),
            *(Prop(draped(it, self.build, history, t, gale), it.material, glow=glow) for it in self.cloths),
        ]

    def skinning(self, bones: Matrices) -> Matrices:
        """What moves the bind pose to the frames `bones`."""
        return bones @ translation(-np.array([*self.build.joints.values()]))

    @cached_property
    def extremes(self) -> Mesh:
        """Of all but its cloths."""
        return extremes(mesh for mesh, _ in self.parts)


def bound(mesh: Mesh, build: Build, *bones: str, blend: float = 0.06) -> Mesh:
    """Binds a mesh to one bone, or by height to a chain of up to four, from its root.

    Neighbours share the vertices within `blend` metres of their joint.
    """
    heights = np.array([build.joints[bone][2] for bone in bones])
    beyond = (mesh.points[:, 2:] - heights[1:]) * np.sign(heights[-1] - heights[0])
    passed = np.pad(smoothstep(-blend, blend, beyond), ((0, 0), (1, 1)), constant_values=((0, 0), (1, 0)))
    return mesh.skinned([BONES.index(bone) for bone in bones], -np.diff(passed, axis=1))


def paired(left: Mesh, build: Build, *bones: str, blend: float = 0.06, sides: Sequence[str] = SIDES) -> Mesh:
    """`bound` for a mesh of the left side and its mirror image. Limbs' bones are named without their side."""
    meshes = dict(zip(SIDES, (left, left.placed(stretch=(1, -1, 1))), strict=True))
    return joined(
        bound(meshes[side], build, *(it if it in BONES else f"{side}_{it}" for it in bones), blend=blend)
        for side in sides
    )
