"""Where extras can stand and walk: on the floor, clear of the lead and of each other, and not hiding it."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from songstage.engine.locations.free_space import CELL, Points
from songstage.engine.scenes.story.setting import Setting
from songstage.engine.transforms import vectors

MARGIN = 0.3  # metres from a body's middle to a wall or an edge
ELBOW_ROOM = 1.0  # metres between two figures' middles
LEAST_BEARING = 0.9  # radians from x, of one who faces the lead
SIGHT = 0.75, 0.12  # the half width that is kept clear toward x: at the lead, and more for each metre


def lead_girth(setting: Setting) -> float:
    """The metres by which the lead reaches further from its middle than a figure does."""
    size = setting.take.size("protagonist")
    return max(0.0, setting.lead.body(setting.take.shot.start).radius * 0.9 * size[0] / size.max() - 0.5)


def polar(bearing: ArrayLike, radius: ArrayLike) -> Points:
    return np.asarray(radius)[..., None] * vectors(np.cos(bearing), np.sin(bearing), 0)


def bearing_of(offsets: Points) -> NDArray[np.float64]:
    return np.arctan2(offsets[..., 1], offsets[..., 0])


def hides(offset: Points) -> bool:
    """Whether a body so far from the lead is in front of it, as seen from x."""
    return bool(offset[0] > 0 and abs(offset[1]) < SIGHT[0] + SIGHT[1] * offset[0])


def floor_toward(setting: Setting, offset: ArrayLike) -> Points:
    """The floor at `offset` (x, y, ...) from the mark, or as near to there as leaves a body room."""
    offset = np.asarray(offset, np.float64)
    radius, bearing = float(np.hypot(*offset[:2])), float(bearing_of(offset))
    way = setting.space.walk(setting.place.mark, bearing, radius + MARGIN + CELL)
    return along(way, min(radius, CELL * (len(way) - 1) - MARGIN))


def floor_at(setting: Setting, offsets: Points) -> Points | None:
    """The floor at all of `offsets` (n, 3) from the mark, or None if any cannot be reached."""
    found = []
    for offset in offsets:
        found.append(floor_toward(setting, offset))
        if np.hypot(*(found[-1] - setting.place.mark - offset)[:2]) > 0.01:
            return None
    return np.array(found)


def along(way: Points, metres: float) -> Points:
    """The point so far along a `FreeSpace.walk`, and no further than its ends."""
    return np.array([np.interp(metres / CELL, np.arange(len(way)), axis) for axis in way.T])


def spots_for(
    setting: Setting, wanted: ArrayLike, count: int, room: float = ELBOW_ROOM, taken: Sequence[Points] = ()
) -> list[Points]:
    """Up to `count` points on the floor: at or toward `wanted` (n, 3) in order, and then the place's marks."""
    shot, mark, found = setting.take.shot, np.asarray(setting.place.mark), [*taken]
    path = np.linspace(setting.lead.feet(shot.start), setting.lead.feet(shot.end), 24)
    marks = np.reshape(setting.place.marks, (-1, 3)) - mark
    clear = (ELBOW_ROOM + room) / 2 + lead_girth(setting)
    for offset in (*np.reshape(wanted, (-1, 3)), *marks):
        if len(found) == len(taken) + count:
            break
        spot = floor_toward(setting, offset)
        apart = all(np.linalg.norm(spot - other) >= room for other in found)
        if apart and np.hypot(*(path - spot).T[:2]).min() >= clear and not any(map(hides, spot - path)):
            found.append(spot)
    return found[len(taken) :]


def lanes_for(setting: Setting, wanted: ArrayLike, count: int, room: float = ELBOW_ROOM) -> list[Points]:
    """Up to `count` ways along the floor, each from where it starts, for those who travel with the lead.

    `wanted` (n, 2) are metres ahead of the lead and to its left, in order.
    """
    shot, lead, space = setting.take.shot, setting.lead, setting.space
    start, length = lead.feet(shot.start), float(np.hypot(*(lead.feet(shot.end) - lead.feet(shot.start))[:2]))
    ahead, left = polar(lead.heading + np.array([0, np.pi / 2]), 1)
    lanes: list[Points] = []
    for forward, aside in np.asarray(wanted):
        offset = forward * ahead + aside * left
        if len(lanes) == count or hides(offset):
            continue
        # It is reached from the lead's own way, since trees may stand between it and the mark.
        beside = space.walk(start, lead.heading + np.sign(aside) * np.pi / 2, abs(aside) + CELL)
        behind = space.walk(
            along(beside, abs(aside)), lead.heading + np.pi * (forward < 0), abs(forward) + CELL
        )
        first = along(behind, abs(forward))
        if np.hypot(*(first - start - offset)[:2]) > 0.01 or any(
            np.linalg.norm(first - it[0]) < room for it in lanes
        ):
            continue
        if CELL * len(lane := space.walk(first, lead.heading, length + CELL)) >= length + CELL:
            lanes.append(lane)
    return lanes


def facing_lead(setting: Setting, distance: float, depth: float) -> list[Points]:
    """One spot, or none, for a body of this `depth`: about `distance` ahead of where the lead stops."""
    lead, shot = setting.lead, setting.take.shot
    side, reach = np.sign(lead.heading) or 1, distance + lead_girth(setting) + max(0.0, depth / 2 - 0.4)
    bearings = side * (max(abs(lead.heading), LEAST_BEARING) + np.array([0, 0.3, -0.3, 0.7, 1.2]))
    wanted = lead.feet(shot.end) - setting.place.mark + polar([*bearings, *-bearings], reach)
    roomy = [it for it in wanted if floor_at(setting, 0.8 * it[None]) is not None]
    return spots_for(setting, [*roomy, *wanted], 1)
