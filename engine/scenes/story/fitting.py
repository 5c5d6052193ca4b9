"""Fits a camera's path to a place: the least change that keeps it clear, and gives it a good view."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from songstage.engine.direction.brief import Brief
from songstage.engine.direction.camera import WIDEST_LENS, Subject, angular_bounds
from songstage.engine.direction.camera_path import CameraPath, scaled_at, value_at
from songstage.engine.easing import lerp
from songstage.engine.locations.free_space import CELL, FreeSpace
from songstage.engine.transforms import normalised

Points = NDArray[np.float64]

# The changes that are tried, with their costs. A cost of 1 is about that of a visible flaw.
TURNS = 0.0, *(sign * turn for turn in (0.17, 0.36, 0.6, 0.9, 1.3, 1.8, 2.4) for sign in (1, -1))
TURN_COST = 0.35  # of a turn by the path's leeway
NEARER = {1.0: 0.0, 1.3: 0.2, 0.75: 0.3, 1.7: 0.5, 0.55: 0.6}
LIFTS = {0.0: 0.0, 0.16: 0.3, 0.4: 0.7}
TRAVELS = {1.0: 0.0, 0.6: 0.45, 0.25: 1.1}
NEXT_PATH_COST = 0.6  # for each place down a move's list
MOST_JUDGED = 50  # of the changes to one path that are clear
COLLISION = 100.0
FASTEST_FLOW = 0.42  # screen units a second: any faster, and pillars and windows flash as they pass

ELBOW_ROOM = 0.35  # metres about the camera
AROUND = (
    np.array([[0, 0, 0], [1, 0, 0], [-1, 0, 0], [0, 1, 0], [0, -1, 0], [0, 0, 1], [0, 0, -0.5]]) * ELBOW_ROOM
)
ON_SUBJECT = np.array([[0, 0], [0, 0.6], [0, -0.45], [0.35, 0.2], [-0.35, 0.2]])  # right and up, in radii
IN_FRAME = np.array(list(product(np.linspace(-1.6, 1.6, 7), (-0.75, 0, 0.75))))  # screen units
LEAF = 0.3  # the share of a view that a cell of leaves hides
EVERY = 3  # the view is judged at every so many moments


@dataclass(frozen=True, eq=False)
class Fitting:
    brief: Brief
    space: FreeSpace
    solids: Sequence[Points]  # (n, 4) spheres at each of the brief's moments

    def best(self, paths: Sequence[CameraPath]) -> tuple[float, CameraPath]:
        """Return the cost and the form of the best of `paths`. Changes are tried while they could win."""
        best = np.inf, paths[0]
        for rank, path in enumerate(paths):
            subjects = [path.subject(at) for at in self.brief.moments]
            centres, radii = (
                np.array([it.centre for it in subjects]),
                np.array([it.radius for it in subjects]),
            )
            judged = 0
            for cost, change in self._changes(path):
                if (cost := cost + NEXT_PATH_COST * rank) >= best[0] or judged == MOST_JUDGED:
                    break
                changed = self._slowed(path.adjusted(*change), radii.mean())
                eyes = changed.position(self._progress, centres, radii, self._floors)
                cost += COLLISION * self._collisions(eyes)
                if cost < min(best[0], COLLISION):
                    judged += 1
                    cost += self._flaws(changed, eyes[::EVERY], subjects[::EVERY])
                best = min(best, (cost, changed), key=lambda pair: pair[0])
        return best

    def _slowed(self, path: CameraPath, radius: float) -> CameraPath:
        allowed, flow = self.brief.amount(FASTEST_FLOW, np.inf), path.flow(radius)
        return path.adjusted(0.0, 1.0, 0.0, allowed / flow) if flow > allowed else path

    def _changes(self, path: CameraPath) -> list[tuple[float, tuple[float, ...]]]:
        """The arguments of `adjusted`, cheapest first."""
        turns = {turn: TURN_COST * abs(turn) / path.leeway + self._aspect(path, turn) for turn in TURNS}
        nearer = {by: cost for by, cost in NEARER.items() if by <= max(WIDEST_LENS / np.max(path.lens), 1)}
        # A set piece towers only from low down.
        lifts = {by: cost * (3 if self.brief.towering else 1) for by, cost in LIFTS.items()}
        options = product(*(it.items() for it in (turns, nearer, lifts, TRAVELS)))
        return sorted((sum(cost for _, cost in each), tuple(value for value, _ in each)) for each in options)

    def _aspect(self, path: CameraPath, turn: float) -> float:
        """The cost of a bearing: for its backdrop, and for crossing the lead's line in a story."""
        brief, bearing = self.brief, path.bearing + turn
        # The heart of a set and its key light are bright, and a lead merges with them.
        glare = max(
            np.exp(-((_angle(bearing - it) / 0.2) ** 2)) for it in (0, self.space.place.key_azimuth + np.pi)
        )
        before, after = (brief.side * np.sin(it - brief.heading) for it in (path.bearing, bearing))
        crosses = bool(brief.shot.staging.episode) and before > 0 > after
        return float(0.2 * glare * (not brief.shot.lighting.drawn) + 0.08 * _angle(bearing) + 1.0 * crosses)

    def _collisions(self, eyes: Points) -> float:
        """0 if the whole path is clear of the set, the lead and the solids, and otherwise 1 to 2."""
        between = np.linspace(eyes[:-1], eyes[1:], 4, endpoint=False)
        in_set = self.space.solid(between[..., None, :] + AROUND).any(axis=-1) | self.space.leafy(between)
        spheres = self._spheres
        in_solid = (
            np.linalg.norm(between[:, :, None] - spheres[:-1, :, :3], axis=-1)
            < spheres[:-1, :, 3] + ELBOW_ROOM
        )
        centres, radii = self._lead[:-1, :3], self._lead[:-1, 3]
        slim = (1.3, 1.3, 1) if self.brief.figure and not self.brief.lying else 1
        in_lead = np.linalg.norm((between - centres) * slim, axis=-1) < radii + 0.15
        share = (in_set | in_solid.any(axis=-1) | in_lead).mean()
        return float(share and 1 + share)

    def _flaws(self, path: CameraPath, eyes: Points, subjects: Sequence[Subject]) -> float:
        centres, radii = np.array([it.centre for it in subjects]), np.array([it.radius for it in subjects])
        forward = normalised(centres - eyes)
        right = normalised(np.cross(forward, (0, 0, 1)))
        plane = np.stack([right, np.cross(right, forward)], axis=1)
        targets = centres[:, None] + radii[:, None, None] * ON_SUBJECT @ plane
        hidden = self._hidden(eyes, targets, centres, radii).mean()

        progress, distances = self._progress[::EVERY], np.linalg.norm(centres - eyes, axis=1)
        lenses = np.broadcast_to(scaled_at(path.lens, progress), len(eyes))
        screen = IN_FRAME - (value_at(path.across, 0.5), 0)
        rays = forward[:, None] + lenses[:, None, None] * screen @ plane
        ahead = (
            eyes[:, None, None]
            + rays[:, :, None] * np.outer(distances, np.linspace(0.04, 0.7, 16))[:, None, :, None]
        )
        met = self.space.solid(ahead) | self.space.leafy(ahead)
        met &= ahead[..., 2] > self._floors[::EVERY, None, None] + 1.5 * CELL
        cluttered, framed = met[..., :7].any(axis=-1).mean(), met[..., 3:].any(axis=-1).mean()

        # The edge of the frame sees further round than its centre, and a steep view sees only floor.
        facing = _angle(np.arctan2(-forward[:, 1], -forward[:, 0]))
        undressed = np.maximum(facing - self.space.place.dressed, 0) * (forward[:, 2] > -0.8)
        return float(
            lerp(9, 7, path.foreground) * hidden
            + 4 * max(cluttered - 0.08 - 0.12 * path.foreground, 0)
            + path.foreground * max(1 - framed / 0.15, 0)
            + 4 * undressed.max()
            + 1.5 * (1 - self.space.mapped(eyes).mean())
            + 0.7 * self._merging(eyes[-1], centres[-1])
            + self._strain(path, eyes, subjects, lenses)
        )

    def _merging(self, eye: Points, centre: Points) -> float:
        """1 if the subject is straight in front of a towering set piece, down to 0 if it is well aside."""
        if not self.brief.towering:
            return 0.0
        near, far = (np.arctan2(*(it - eye)[1::-1]) for it in (centre, self.brief.towering.centre))
        return float(np.exp(-((_angle(near - far) / 0.2) ** 2)))

    def _strain(self, path: CameraPath, eyes: Points, subjects: Sequence[Subject], lenses: Points) -> float:
        """The cost of what the path holds: of widening the lens for it, and of its being cut or hidden."""
        held = [path.holds(at) for at in self.brief.moments[::EVERY]]
        if not held[0]:
            return 0.0
        judged = [0, len(eyes) // 2, -1]
        bounds = (angular_bounds(eyes[index], [subjects[index], *held[index]]) for index in judged)
        halves = np.array([high.max(axis=0) - low.min(axis=0) for low, high in bounds]) / 2
        widening = (halves[:, 0] / np.arctan(1.5 * lenses[judged])).max()
        lost = (halves - np.arctan(WIDEST_LENS * np.array([1.2, 0.9]))).max()
        hidden = []
        for things in zip(*held, strict=True):
            centres, radii = np.array([it.centre for it in things]), np.array([it.radius for it in things])
            hidden.append(self._hidden(eyes, centres[:, None], centres, radii).mean())
        return float(1.5 * np.log(max(widening, 1)) + 5 * max(lost, 0) + 1.2 * max(hidden))

    def _hidden(self, eyes: Points, targets: Points, centres: Points, radii: Points) -> Points:
        """How far each of the targets (time, n, 3) on a sphere is hidden from the eyes (time, 3), 0 to 1."""
        targets = targets.copy()
        targets[..., 2] = np.maximum(targets[..., 2], self._floors[::EVERY, None] + CELL)
        lines = targets - eyes[:, None]
        lengths = np.linalg.norm(lines, axis=-1)
        lines, lengths = lines / lengths[..., None], np.maximum(lengths - 0.6 * radii[:, None], 0.1)
        steps = np.linspace(0, 1, int(lengths.max() / (0.7 * CELL)) + 2)
        points = eyes[:, None, None] + (lines * lengths[..., None])[:, :, None] * steps[:, None]
        in_set = self.space.solid(points).any(axis=-1) + 0.7 * LEAF * self.space.leafy(points).sum(axis=-1)

        trunk = self._lead[::EVERY, None] * (1, 1, 1, 0.35)
        trunk[..., 3] *= np.linalg.norm(trunk[:, 0, :3] - centres, axis=1)[:, None] > 2 * trunk[..., 3]
        spheres = np.concatenate([self._spheres[::EVERY], trunk], axis=1)
        offsets = spheres[..., :3] - eyes[:, None]
        along = np.clip(lines @ offsets.transpose(0, 2, 1), 0, lengths[..., None])
        misses = np.linalg.norm(along[..., None] * lines[:, :, None] - offsets[:, None], axis=-1)
        apart = np.linalg.norm(spheres[..., :3] - centres[:, None], axis=-1)
        own = apart < 0.8 * radii[:, None] + spheres[..., 3]  # a thing is not hidden by what it is part of
        return np.minimum(in_set + ((misses < spheres[:, None, :, 3]) & ~own[:, None]).any(axis=-1), 1)

    @cached_property
    def _progress(self) -> Points:
        return np.array([at.progress for at in self.brief.moments])

    @cached_property
    def _floors(self) -> Points:
        return np.array([at.floor for at in self.brief.moments])

    @cached_property
    def _lead(self) -> Points:
        return np.array([[*at.body.centre, at.body.radius] for at in self.brief.moments])

    @cached_property
    def _spheres(self) -> Points:
        """The solids (time, n, 4), padded with spheres that are far away."""
        spheres = np.full((len(self.solids), max(map(len, self.solids)), 4), (0, 0, -1e3, 0))
        for row, solids in zip(spheres, self.solids, strict=True):
            row[: len(solids)] = solids
        return spheres


def _angle(bearing: Any) -> Any:
    """How far a bearing is from 0, either way."""
    return np.arccos(np.cos(bearing))
