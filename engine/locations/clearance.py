"""Whether a location's props hide the lead, or stand in the camera's way."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from songstage.engine.locations.place import LEAD_HEIGHT, Place
from songstage.engine.modelling.prop import Prop
from songstage.engine.transforms import apply, vectors

Points = NDArray[np.float64]


def obstructions(place: Place, t: float) -> Iterator[str]:
    """Describes each vantage that runs through a prop, or from which most of the lead is hidden at `t`."""
    solid = [
        part
        for part in (*place.parts, *place.moving(t))
        if isinstance(part, Prop) and not part.material.two_sided  # leaves and glass can be seen through
    ]
    lead = np.asarray(place.mark) + LEAD_HEIGHT * vectors(
        0, [0, 0, 0, -0.15, 0.15], [0.4, 0.6, 0.85, 0.7, 0.7]
    )
    for index, vantage in enumerate(place.vantages):
        eyes = np.linspace(np.asarray(vantage.start, float), np.asarray(vantage.end, float), 3)
        if crosses(solid, eyes[:1], eyes[-1:]).any():
            yield f"vantage {index} runs through a prop"
        elif crosses(solid, eyes[:, None], lead).mean() > 0.5:
            yield f"from vantage {index}, props hide most of the lead"


def crosses(props: Sequence[Prop], starts: Points, ends: Points) -> NDArray[np.bool_]:
    """Whether each segment passes through a triangle of `props`, by Moller and Trumbore's test (1997)."""
    starts, ends = np.broadcast_arrays(starts, ends)
    origins, spans = starts.reshape(-1, 1, 3), (ends - starts).reshape(-1, 1, 3)
    crossed = np.zeros(len(origins), bool)
    for prop in props:
        centres, radii = prop.spheres
        along = (((centres - origins) * spans).sum(-1) / ((spans**2).sum(-1) + 1e-12)).clip(0, 1)
        near = (np.linalg.norm(origins + along[..., None] * spans - centres, axis=-1) < radii).any(axis=0)
        points = apply(prop.copies[near, None], prop.mesh.points)
        first, *others = points[:, prop.mesh.faces].reshape(-1, 3, 3).transpose(1, 0, 2)
        one, two = (corner - first for corner in others)
        normal, offset = np.cross(one, two), origins - first
        turned, scale = np.cross(offset, spans), -(spans * normal).sum(-1) + 1e-30
        u, v, share = ((a * b).sum(-1) / scale for a, b in ((two, turned), (-one, turned), (offset, normal)))
        crossed |= ((u >= 0) & (v >= 0) & (u + v <= 1) & (share > 0) & (share < 1)).any(axis=1)
    return crossed.reshape(starts.shape[:-1])
