"""Things made of several props, some of which move, that can be placed as one."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from songstage.engine.direction.rhythm import Rhythm
from songstage.engine.locations.parts.cue import Cue
from songstage.engine.locations.place import Part
from songstage.engine.modelling.mesh import joined
from songstage.engine.modelling.prop import Prop
from songstage.engine.transforms import Matrices, placed

Motion = Callable[[Cue, Matrices], list[Part]]  # it is given the poses (copies, 4, 4) of its origin


@dataclass(frozen=True, eq=False)
class Group:
    props: tuple[Prop, ...] = ()
    motions: tuple[tuple[Motion, Matrices], ...] = ()

    def __add__(self, other: "Group") -> "Group":
        return Group(self.props + other.props, self.motions + other.motions)

    def placed(self, at: ArrayLike = (0, 0, 0), **pose: ArrayLike) -> "Group":
        """One copy for each pose. The arguments are those of `transforms.placed`."""
        poses = placed(at, **pose).reshape(-1, 1, 4, 4)
        props = (
            replace(it, matrices=poses @ it.copies, tint=np.tile(it.colours[:, :3], (len(poses), 1)))
            for it in self.props
        )
        motions = ((motion, (poses @ origins).reshape(-1, 4, 4)) for motion, origins in self.motions)
        return Group(tuple(props), tuple(motions))

    def merged(self) -> "Group":
        """With one still prop for each material."""
        alike = defaultdict(list)
        for prop in self.props:
            tints = prop.colours[:, :3].repeat(len(prop.mesh.vertices), axis=0)
            key = prop.material, prop.casts_shadow, prop.reflected
            alike[key].append(prop.mesh.transformed(prop.copies).tinted(tints))
        props = (
            Prop(joined(meshes), material, casts_shadow=casts_shadow, reflected=reflected)
            for (material, casts_shadow, reflected), meshes in alike.items()
        )
        return Group(tuple(props), self.motions)

    def unreflected(self) -> "Group":
        """Left out of a mirroring floor, to save time."""
        return replace(self, props=tuple(replace(it, reflected=False) for it in self.props))

    def driven(self, pose: Callable[[Cue, NDArray[np.intp]], Matrices], tint: ArrayLike = 1.0) -> "Group":
        """Its still props, moved by `pose(cue, the number of each copy)`. `tint` may be one a copy."""
        props = self.merged().props

        def motion(cue: Cue, origins: Matrices) -> list[Part]:
            poses = origins @ pose(cue, np.arange(len(origins)))
            return [replace(prop, matrices=poses, tint=tint) for prop in props]

        return animated(motion)

    def moving(self, rhythm: Rhythm) -> Callable[[float], list[Part]]:
        """A `Place.moving`. Mirroring a group moves its moving parts, but does not turn them inside out."""
        motions = [(motion, _unmirrored(origins)) for motion, origins in self.motions]

        def parts(t: float) -> list[Part]:
            cue = Cue.at(rhythm, t)
            return [part for motion, origins in motions for part in motion(cue, origins)]

        return parts


def grouped(*groups: Group | Iterable[Group]) -> Group:
    return sum((it if isinstance(it, Group) else grouped(*it) for it in groups), Group())


def still(*props: Prop) -> Group:
    return Group(props)


def animated(motion: Motion) -> Group:
    return Group(motions=((motion, np.eye(4)[None]),))


def _unmirrored(poses: Matrices) -> Matrices:
    return poses @ placed(stretch=np.where(np.linalg.det(poses)[:, None] < 0, (1, -1, 1), 1))
