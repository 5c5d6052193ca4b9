"""The steps between key poses. A foot lifts to change its place, and otherwise at most pivots on its toe."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from songstage.engine.actors.figures.poses import CHANNELS, FEET, HEIGHT, SIGN, TOE, TURN, Poses
from songstage.engine.easing import lerp, smoothstep

QUICKEST_STEP, SLOWEST_STEP = 0.5, 1.25  # beats, where the keys leave the time
LOWEST_STEP, HIGHEST_STEP = 0.015, 0.08  # metres that a foot lifts
QUICK = 1.0  # metres a beat, at which it lifts highest
CLEARANCE = 0.2  # metres between a landing foot and the other
RISE = 0.035  # metres that the hips ride up over the standing leg in a step
LEAST_HOP = 0.06  # metres, when the only foot on the floor must move
PIVOT = 14.0  # degrees that the heel rises while a foot turns


@dataclass(frozen=True, eq=False)
class Footwork:
    """How the feet come to each key from the one before. Arrays are (key, side), or broadcast to that."""

    poses: Poses
    places: NDArray[np.complex128]  # of the toes on the floor, as x + iy
    starts: NDArray[np.float64]  # beats from the key, so negative
    durations: NDArray[np.float64]
    arcs: NDArray[np.float64]  # metres
    detours: NDArray[np.float64]  # metres outward, to go round the other foot
    hops: NDArray[np.float64]  # metres, of the whole body
    pivots: NDArray[np.bool_]
    airborne: NDArray[np.bool_]  # at both keys, so that the foot moves with the body

    @classmethod
    def between(cls, poses: Poses, gaps: Any, takes: Any, hops: Any) -> "Footwork":
        """Each key is `gaps` beats after the one before, and the body `takes` some of them to change."""
        forward, out, lift, toes, _ = np.moveaxis(poses[:, FEET], -1, 0)
        tips = forward + TOE + 1j * SIGN * out
        places, up = tips * _heading(poses), lift > 0
        was_up, distances = np.roll(up, 1, axis=0), np.abs(places - np.roll(places, 1, axis=0))
        airborne, moves = up & was_up, (distances > 1e-6) | up | was_up
        both = moves.all(axis=1)
        leaps = up.all(axis=1) | was_up.all(axis=1)
        hops = np.maximum(hops, LEAST_HOP * (both & airborne.any(axis=1) & ~leaps))
        in_turn = both & ~leaps & (hops == 0)

        # The foot that will carry the weight goes first, unless the other is in its way or must land.
        hips = poses[:, CHANNELS["hips"]]
        unloaded = np.abs(tips - TOE - hips[:, :1] - 1j * hips[:, 1:2])
        blocked = np.abs(places - np.roll(places, 1, axis=0)[:, ::-1]) < CLEARANCE
        order = unloaded + 2 * blocked + 4 * (up.astype(int) - was_up)
        leads = (order.argmin(axis=1)[:, None] == np.arange(2)) & (hops == 0)[:, None]
        spans = np.maximum(takes, np.minimum(gaps, QUICKEST_STEP * (1 + in_turn)))
        longest = np.where(hops > 0, QUICKEST_STEP, np.maximum(SLOWEST_STEP, 0.6 * spans))
        durations = np.minimum(spans / (1 + in_turn), longest)[:, None]
        starts = -np.where(leads & ~leaps[:, None], spans[:, None], durations)

        steps = moves & ~airborne
        arcs = steps * lerp(LOWEST_STEP, HIGHEST_STEP, (distances / durations / QUICK).clip(max=1))
        crossed = (-np.minimum(out, np.roll(out, 1, axis=0))).clip(0)
        turned = np.abs(_heading(poses) - np.roll(_heading(poses), 1, axis=0))
        detours = steps * (crossed + CLEARANCE * turned / 2)
        yaws = poses[:, TURN, None] + SIGN * toes
        pivots = ~moves & (np.abs(yaws - np.roll(yaws, 1, axis=0)) > 1e-6)
        return cls(poses, places, starts, durations, arcs, detours, hops[:, None], pivots, airborne)

    def placed(self, poses: Poses, key: Any, since: Any) -> Poses:
        """`poses` (..., channel) with their feet placed, `since` (...) beats after the coming `key` (...)."""
        progress = ((since[..., None] - self.starts[key]) / self.durations[key]).clip(0, 1)
        share, arc = smoothstep(0, 1, progress), 4 * progress * (1 - progress)
        feet = lerp(self.poses[key - 1][..., FEET], self.poses[key][..., FEET], share[..., None])
        tips = lerp(self.places[key - 1], self.places[key], share) / _heading(poses)
        feet[..., 0], feet[..., 1] = tips.real - TOE, SIGN * tips.imag + self.detours[key] * arc**2
        feet[..., 4] += PIVOT * self.pivots[key] * arc * smoothstep(2 * PIVOT, 0, feet[..., 4])
        feet = np.where(self.airborne[key][..., None], poses[..., FEET], feet)
        feet[..., 2] += self.arcs[key] * arc**1.5 + self.hops[key] * arc
        placed = poses.copy()
        placed[..., FEET] = feet
        placed[..., HEIGHT] += (self.hops[key] * arc + RISE * (self.arcs[key] > 0) * arc**2).max(axis=-1)
        return placed


def _heading(poses: Poses) -> Any:
    """The unit complex number (..., 1) that takes a place from the figure's axes to the floor's."""
    return np.exp(1j * np.radians(poses[..., TURN, None]))
