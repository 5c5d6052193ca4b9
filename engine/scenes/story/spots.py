"""Where extras can stand and walk: on the floor, clear of the lead and of each other, and not hiding it."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from songstage.engine.locations.free_space import CELL, Points
from songstage.engine.scenes.story.extras import at_lead_size
from songstage.engine.scenes.story.setting import Setting
from songstage.engine.transforms import vectors

MARGIN = 0.3  # metres from a body's middle to a wall or an edge
ELBOW_ROOM = 1.0  # metres between two figures' middles
LEAST_GAP = 0.8  # and between the lead and one who goes the same way
SHORTEST_LANE = 0.5  # against the lead's
MOMENTS = 24  # of a shot, at which gaps are measured
NEARLY = 0.75  # the share of the way to a wanted spot that will do
LEAST_BEARING = 0.9  # radians from x, of one who faces the lead
SIGHT = 0.75, 0.12  # the half width that is kept clear toward x: at the lead, and more for each metre


def lead_girth(setting: Setting) -> float:
    """The metres by which the lead reaches further from its middle than a figure does."""
    size = at_lead_size(setting.take.size("protagonist"))
    return max(0.0, max(size[0], 0.8 * size[1]) / 2 - 0.5)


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
        if np.hypot(*(found[-1] - np.asarray(setting.place.mark) - offset)[:2]) > 0.01:
            return None
    return np.array(found)


def along(way: Points, metres: float) -> Points:
    """The point so far along a `FreeSpace.walk`, and no further than its ends."""
    return np.array([np.interp(metres / CELL, np.arange(len(way)), axis) for axis in way.T])


def spots_for(
    setting: Setting, wanted: ArrayLike, count: int, room: float = ELBOW_ROOM, taken: Sequence[Points] = ()
) -> list[Points]:
    """Up to `count` points on the floor: of `wanted` (n, 3) in order, else marks, else toward `wanted`."""
    shot, found = setting.take.shot, [*taken]
    path = np.linspace(setting.lead.feet(shot.start), setting.lead.feet(shot.end), MOMENTS)
    clear = (ELBOW_ROOM + room) / 2 + lead_girth(setting)
    for spot in _candidates(setting, np.reshape(wanted, (-1, 3))):
        apart = all(np.linalg.norm(spot - other) >= room for other in found)
        if apart and np.hypot(*(path - spot).T[:2]).min() >= clear and not any(map(hides, spot - path)):
            found.append(spot)
        if len(found) == len(taken) + count:
            break
    return found[len(taken) :]


def _candidates(setting: Setting, wanted: Points) -> Iterator[Points]:
    mark, short = np.asarray(setting.place.mark), []
    for offset in wanted:
        spot = floor_toward(setting, offset)
        if np.hypot(*(spot - mark)[:2]) > NEARLY * np.hypot(*offset[:2]):
            yield spot
        else:
            short.append(spot)
    # A mark is good even where no straight walk leads to it, as down from a podium.
    marks = np.reshape(setting.place.marks, (-1, 3))
    yield from sorted(marks, key=lambda it: np.linalg.norm(it - mark - wanted[0]))
    yield from short


def lanes_for(setting: Setting, wanted: ArrayLike, count: int, room: float = ELBOW_ROOM) -> list[Points]:
    """Up to `count` ways along the floor, for those who travel with the lead throughout the shot.

    `wanted` (n, 2) are metres ahead of the lead and to its left, in order. A wall may cut a way short.
    """
    shot, lead, space = setting.take.shot, setting.lead, setting.space
    path = np.linspace(lead.feet(shot.start), lead.feet(shot.end), MOMENTS)
    length, clear = float(np.hypot(*(path[-1] - path[0])[:2])), LEAST_GAP + lead_girth(setting)
    lanes: list[Points] = []
    tracks: list[Points] = []
    for forward, aside in np.asarray(wanted):
        beside = space.walk(
            lead.feet((shot.start + shot.end) / 2), lead.heading + np.sign(aside) * np.pi / 2, 3
        )
        if CELL * (len(beside) - 1) < abs(aside):
            continue
        middle, reach = along(beside, abs(aside)), length / 2 + abs(forward) + CELL
        behind, ahead = (space.walk(middle, lead.heading + turn, reach) for turn in (np.pi, 0))
        way = np.concatenate([behind[:0:-1], ahead])
        first, last = np.rint(len(behind) - 1 + (forward + np.array([-0.5, 0.5]) * length) / CELL).astype(int)
        lane = way[max(first, 0) : max(last + 1, 0)]
        if CELL * (len(lane) - 1) < max(CELL, SHORTEST_LANE * length):
            continue
        track = np.linspace(lane[0], lane[-1], MOMENTS)
        apart = all(np.linalg.norm(track - other, axis=1).min() >= room for other in tracks)
        if (
            apart
            and np.linalg.norm(track - path, axis=1).min() >= clear
            and not any(map(hides, track - path))
        ):
            lanes.append(lane)
            tracks.append(track)
        if len(lanes) == count:
            break
    return lanes


def facing_lead(setting: Setting, distance: float, depth: float) -> list[Points]:
    """One spot, or none, for a body of this `depth`: about `distance` ahead of where the lead stops."""
    lead, shot = setting.lead, setting.take.shot
    side = np.sign(lead.heading) or 1
    reach = distance + 0.7 * (lead_girth(setting) + max(0.0, depth / 2 - 0.4))  # creatures meet nose to nose
    bearings = side * (max(abs(lead.heading), LEAST_BEARING) + np.array([0, 0.3, -0.3, 0.7, 1.2]))
    stop = lead.feet(shot.end) - np.asarray(setting.place.mark)
    return spots_for(setting, stop + polar([*bearings, *-bearings], reach), 1)
