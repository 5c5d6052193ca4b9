"""A mesh with a material, and its copies."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from songstage.engine.modelling.material import Material
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.transforms import Matrices, apply

SKINNED_REACH = 3.0  # from its origin, in any pose


@dataclass(frozen=True, eq=False)
class Prop:
    """Copies of one mesh, drawn in one call. Each is culled by itself, so copies cost less than one mesh."""

    mesh: Mesh
    material: Material
    matrices: Matrices = field(default_factory=lambda: np.eye(4))  # (..., 4, 4), one for each copy
    tint: ArrayLike = 1.0  # multiplies the colour; broadcasts to (copies, 3)
    glow: ArrayLike = 1.0  # multiplies the glow; broadcasts to (copies,)
    coarse: Mesh | None = None  # replaces the mesh in a copy whose radius is under `coarse_below`
    coarse_below: float = 0.15  # in halves of the frame's short side
    casts_shadow: bool = True
    reflected: bool = True  # in a mirroring floor
    bones: Matrices | None = None  # (bones, 4, 4) that move a skinned mesh
    featured: bool = False  # lit and outlined as a costume is

    @cached_property
    def copies(self) -> Matrices:
        """The matrices, shaped (copies, 4, 4)."""
        return self.matrices.reshape(-1, 4, 4)

    @cached_property
    def colours(self) -> NDArray[np.float64]:
        """Each copy's tint and glow, shaped (copies, 4)."""
        colours = np.empty((len(self.copies), 4))
        colours[:, :3], colours[:, 3] = self.tint, self.glow
        return colours

    @cached_property
    def spheres(self) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """The centres (copies, 3) and radii (copies,) of spheres that hold the copies."""
        centre, radius = self.mesh.sphere
        if self.bones is not None:
            centre, radius = np.zeros(3), SKINNED_REACH
        stretch = np.linalg.norm(self.copies[:, :3, :3], axis=1).max(axis=1)
        return apply(self.copies, centre), radius * stretch

    def only(self, chosen: NDArray[np.intp], mesh: Mesh) -> "Prop":
        """The copies with the indices `chosen`, in that order, drawn as `mesh`."""
        tint, glow = self.colours[chosen, :3], self.colours[chosen, 3]
        return replace(self, mesh=mesh, matrices=self.copies[chosen], tint=tint, glow=glow, coarse=None)


def seen_from(props: list[Prop], eye: NDArray[np.float64], lens: float) -> tuple[Prop, ...]:
    """The props at the detail that suits a camera near `eye`, nearest first so that little is drawn twice.

    It is called once for a shot, so no copy changes its mesh on screen.
    """
    ranked = []
    for prop in props:
        centres, radii = prop.spheres
        distance = np.linalg.norm(centres - eye, axis=1)
        order = np.argsort(distance, kind="stable")
        small = (radii < prop.coarse_below * lens * distance)[order] & bool(prop.coarse)
        for chosen, mesh in (order[~small], prop.mesh), (order[small], prop.coarse):
            if mesh and len(chosen):
                # By the far side, so that floors and walls, which surround the camera, come last.
                ranked.append((float(np.median((distance + radii)[chosen])), prop.only(chosen, mesh)))
    return tuple(prop for _, prop in sorted(ranked, key=lambda pair: pair[0]))
