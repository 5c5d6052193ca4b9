"""A troupe that dances the lead's dance, and walks into a new formation for each phrase."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from songstage.engine.actors.figures.cloth import DELAYS
from songstage.engine.actors.figures.motion import Motion
from songstage.engine.actors.figures.poses import (
    CHANNELS,
    FEET,
    NO_CHANGE,
    TURN,
    Poses,
    mirrored,
    pose_of,
    solve,
)
from songstage.engine.actors.figures.walk import STRIDE, walking
from songstage.engine.direction.rhythm import Rhythm
from songstage.engine.easing import lerp, ramp, smoothstep
from songstage.engine.locations.free_space import Points
from songstage.engine.modelling.prop import Prop
from songstage.engine.rng import Rng
from songstage.engine.scenes.story.extras import Extra, gathered
from songstage.engine.scenes.story.looks import DIM, Dressed, look_of, outfit_for, plain_costume
from songstage.engine.scenes.story.setting import Addition, Setting
from songstage.engine.scenes.story.spots import bearing_of, floor_at, lead_girth, spots_for
from songstage.engine.transforms import Matrices, placed, vectors

OUTFITS, DYE = ("dandy", "drifter", "raver", "pilot", "folk", "couture", "harlequin"), 0.47
# In the order that they are danced: the left half of each, from the middle out, in metres from the mark.
FORMATIONS = np.array([
    [(-1.3, 1.0), (-2.2, 2.0), (-3.1, 3.0)],  # a wedge
    [(-1.8, 0.7), (-1.8, 2.0), (-1.8, 3.3)],  # a line
    [(-2.3, 0.7), (-1.1, 2.0), (0.5, 2.6)],  # a horseshoe
    [(-2.7, 0.7), (-1.6, 1.8), (-0.5, 2.9)],  # wings
    [(-2.7, 0.8), (-1.2, 1.9), (-2.5, 2.9)],  # two rows
])  # fmt: skip
ERROR = 0.007  # metres: they are the most, and so the coarsest
FITS = ((3, 1.0), (3, 0.85), (2, 1.0), (2, 0.8))  # the pairs and the scales that are tried
CHANGING = 0.22  # the share of a phrase, at its end, in which they walk
# The beats by which each is behind the lead: for all, for each pair outward, and for each from left to right.
PATTERNS = {"unison": (0, 0, 0), "canon": (1, 1, 0), "wave": (0, 0, 0.25), "response": (4, 0, 0)}
LOOSENESS = 0.09  # beats
QUIRK = pose_of({"chest": [7, 4, 4], "head": [12, 6, 6], "arms": [7, 8]}, NO_CHANGE)
LEGS = np.r_[FEET.ravel(), CHANNELS["hips"], CHANNELS["pelvis"]]


@dataclass(frozen=True, eq=False, kw_only=True)
class Troupe(Dressed):
    """All the dancers are posed at once. Arrays have one row for each."""

    spots: Points  # (dancer, formation, 3)
    behind: NDArray[np.float64]  # beats
    mirrors: NDArray[np.bool_]
    quirks: Poses
    scales: NDArray[np.float64]

    def placements(self, t: float) -> Matrices:
        start, end, share = self._change(t)
        return placed(lerp(start, end, smoothstep(0, 1, share)), scale=self.scales)

    def dressed(self, t: float) -> list[list[Prop]]:
        """Each dancer's props, in metres."""
        seconds, histories = float(self.rhythm.clock(t)), solve(self.costume.build, self.poses(t - DELAYS))
        return [self.costume.props(it, seconds + index, DIM) for index, it in enumerate(histories)]

    def poses(self, t: NDArray[np.float64]) -> Poses:
        """Shaped (dancer, time, channel). Their arms dance on while they walk."""
        poses = super().poses(t)
        poses = np.where(self.mirrors[:, None, None], mirrored(poses), poses) + self.quirks[:, None]
        start, end, share = self._change(t)
        metres = np.linalg.norm(end - start, axis=-1) / self.scales[:, None]
        walks = smoothstep(0, 0.18, share) * smoothstep(1, 0.82, share) * smoothstep(0.05, 0.3, metres)
        if walks.any():
            way = np.where(end[..., 0] < start[..., 0], -1, 1)  # they back away rather than turn their backs
            walk = walking((way * metres * smoothstep(0, 1, share) / STRIDE).ravel()).reshape(poses.shape)
            poses[..., LEGS] = lerp(poses[..., LEGS], walk[..., LEGS], walks[..., None])
            # The sine undoes a small turn, and lets a whole spin run on without a jump.
            heading = np.degrees(bearing_of(way[..., None] * (end - start)))
            poses[..., TURN] += walks * (heading - np.degrees(np.sin(np.radians(poses[..., TURN]))))
        return poses

    def _beats(self, t: NDArray[np.float64], motion: Motion, beats_a_bar: float) -> NDArray[np.float64]:
        return super()._beats(t, motion, beats_a_bar) - self.behind[:, None]

    def _change(self, t: Any) -> tuple[Points, Points, Any]:
        """Their spots in this phrase and the next, and how far they are from one to the other."""
        phrase, share = np.divmod(phrases(self.rhythm, t), 1)
        start, end = (self.spots.take(phrase.astype(int) + it, axis=1, mode="wrap") for it in (0, 1))
        return start, end, ramp(1 - CHANGING, 1, share)


def phrases(rhythm: Rhythm, t: Any) -> Any:
    """The phrases so far, whole on a bar line. It reads no signals, so that a camera can foresee them."""
    shot = rhythm.shot
    bar = shot.metre * shot.beat_seconds
    start = bar * round(shot.start / bar) if bar else shot.start
    # A loop could not walk back to where it began.
    return (start + t - shot.start) / (2 * shot.phrase_seconds) * (not rhythm.loop_bars)


def stage(setting: Setting) -> Addition:
    take, spots = setting.take, _formations(setting).swapaxes(0, 1)
    look, index = look_of(take, "dancers", outfit_for(take, OUTFITS)), np.arange(len(spots))
    rng, phrase = Rng(look.spec.seed), int(phrases(take.rhythm, take.shot.start))
    all_late, outward, across = Rng(take.shot.place).pick(f"pattern {phrase}", [*PATTERNS.values()])
    order = spots[:, 0, 1].argsort().argsort()
    troupe = Troupe(
        look.spec,
        look.identity,
        take.rhythm,
        worn=plain_costume(look, DYE, ERROR),
        spots=spots,
        behind=all_late + outward * (index // 2) + across * order + LOOSENESS * rng.field("late", index),
        mirrors=(index % 2 == 1) & (not across),
        quirks=QUIRK * (2 * rng.field("quirk", index[:, None], np.arange(len(QUIRK))) - 1),
        scales=lerp(0.87, 0.98, rng.field("height", index)),
    )
    dressed, placements = lru_cache(1)(troupe.dressed), lru_cache(1)(troupe.placements)

    def extra(index: int) -> Extra:
        return Extra(lambda t: dressed(t)[index], lambda t: placements(t)[index])

    return gathered(setting, [*map(extra, range(len(spots)))])


def _formations(setting: Setting) -> Points:
    """The spots (formation, dancer, 3). Where there is no room to change, there is only one formation."""
    halves = vectors(FORMATIONS[..., 0] - lead_girth(setting), FORMATIONS[..., 1], 0)
    both = np.stack([halves, halves * (1, -1, 1)], axis=2).reshape(len(FORMATIONS), -1, 3)
    for pairs, scale in () if setting.lead.travels else FITS:
        wanted = scale * both[:, : 2 * pairs]
        if (floor := floor_at(setting, wanted.reshape(-1, 3))) is not None:
            return floor.reshape(wanted.shape)
    return np.reshape(spots_for(setting, both[2], 4), (1, -1, 3))
