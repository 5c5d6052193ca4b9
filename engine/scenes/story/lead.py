"""Puts the protagonist in a place, doing the shot's action."""

from collections.abc import Callable

import numpy as np

from songstage.engine.direction.actions import DANCE
from songstage.engine.direction.blocking import Blocking
from songstage.engine.direction.camera import Subject
from songstage.engine.locations.free_space import FreeSpace
from songstage.engine.locations.place import LEAD_HEIGHT, Place
from songstage.engine.scenes.frame import Batch, Lamp
from songstage.engine.scenes.take import Take
from songstage.engine.transforms import apply, placed, vectors

AFLOAT = 0.4  # metres above its mark


def staged_lead(
    take: Take, place: Place, space: FreeSpace, heading: float
) -> tuple[Blocking, Callable[[float], tuple[list[Batch], Lamp]]]:
    """Return where it is, and what draws it. One that travels takes a clear way near `heading`."""
    mark, size = np.asarray(place.mark, np.float64), take.size("protagonist")
    spec, performer = take.actors["protagonist"], take.performers.get("protagonist")
    scale = LEAD_HEIGHT / max(size[2] + spec.placement.hover, 0.8 * size.max())
    action = "swim" if place.underwater else "sing" * (take.shot.action != DANCE)
    whole = take.subject("protagonist", scale)
    body = Subject(mark + whole.centre + vectors(0, 0, AFLOAT * place.underwater), whole.radius)
    to_world = placed(mark, heading=heading, scale=scale * spec.scale)
    blocking = Blocking(
        heading=heading,
        travels=False,
        feet=lambda t: mark,
        body=lambda t: body,
        face=lambda t: apply(to_world, performer.face(t, action)) if performer else body.centre,
        grip=lambda t: apply(placed(mark, heading=heading), (0.45, 0, 1.2)),
        chest=lambda t: placed(mark + vectors(0, 0, 1.35), heading=heading),
    )

    def drawn(t: float) -> tuple[list[Batch], Lamp]:
        batches = take.troupe("protagonist", t, mark, heading=heading, scale=scale, action=action)
        return batches, take.lamp("protagonist", t, mark, scale)

    return blocking, drawn
