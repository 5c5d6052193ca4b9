"""The members of a company in their places, and the `Addition` that they make together."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from songstage.engine.direction.camera import Subject
from songstage.engine.locations.place import LEAD_HEIGHT
from songstage.engine.modelling.prop import Prop
from songstage.engine.scenes.frame import Batch
from songstage.engine.scenes.story.setting import Addition, Setting
from songstage.engine.spec import Triple
from songstage.engine.transforms import Matrices, apply

PERSON = (0.6, 0.7, 1.85)  # metres: a figure's depth, width and height


@dataclass(frozen=True, eq=False)
class Extra:
    """A body, or several that move alike. Each function takes a time in the song."""

    props: Callable[[float], Sequence[Prop]]  # in metres, at the origin and facing x
    poses: Callable[[float], Matrices]  # (4, 4) or (n, 4, 4): where it stands
    size: Triple = PERSON


def at_lead_size(size: ArrayLike) -> NDArray[np.float64]:
    """A body's depth, width and height in metres, if it stood as the lead."""
    size = np.asarray(size, np.float64)
    return size * LEAD_HEIGHT / max(size[2], 0.8 * size.max())


def gathered(setting: Setting, extras: Sequence[Extra]) -> Addition:
    """They are drawn as costumes, so that a rim light parts them from the dark. None may have found room."""
    if not extras:
        return Addition(lambda t: ())
    take = setting.take
    [piece, *_], paints = take.bodies["protagonist"].pieces.values(), take.actors["protagonist"].palette_map

    def parts(t: float) -> list[Batch]:
        batches = []
        for extra in extras:
            poses = extra.poses(t).reshape(-1, 4, 4)
            none, lamps = np.zeros(len(poses)), np.ones((len(poses), 4))
            batches.append(Batch(piece, paints, poses, none, lamps, none, costume=tuple(extra.props(t))))
        return batches

    def solids(t: float) -> NDArray[np.float64]:
        return np.concatenate([_spheres(extra.size, extra.poses(t).reshape(-1, 4, 4)) for extra in extras])

    def subject(t: float) -> Subject:
        centres, radii = np.hsplit(solids(t), [3])
        centre = ((centres - radii).min(axis=0) + (centres + radii).max(axis=0)) / 2
        return Subject(centre, float((np.linalg.norm(centres - centre, axis=1) + radii[:, 0]).max()))

    return Addition(parts, subject, solids)


def _spheres(size: Triple, poses: Matrices) -> NDArray[np.float64]:
    """Three for each body, from its hind feet to its head."""
    depth, _, height = size
    radius = 0.22 * max(depth, height)
    ahead = max(0.0, depth / 2 - radius)
    centres = apply(poses[:, None], np.linspace((-ahead, 0, radius), (ahead, 0, height - radius), 3))
    radii = radius * np.linalg.norm(poses[:, :3, 0], axis=1).repeat(3)
    return np.column_stack([centres.reshape(-1, 3), radii])
