"""A troupe that dances the lead's dance, and walks into a new formation for each phrase."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from songstage.engine.actors.figures.motion import Motion
from songstage.engine.actors.figures.poses import CHANNELS, FEET, NO_CHANGE, TURN, Poses, mirrored, pose_of
from songstage.engine.actors.figures.walk import STRIDE, walking
from songstage.engine.direction.rhythm import Rhythm
from songstage.engine.easing import lerp, ramp, smoothstep
from songstage.engine.locations.free_space import Points
from songstage.engine.rng import Rng
from songstage.engine.scenes.story.extras import Extra, gathered
from songstage.engine.scenes.story.looks import Dressed, in_plain, look_of, outfit_for
from songstage.engine.scenes.story.setting import Addition, Setting
from songstage.engine.scenes.story.spots import bearing_of, floor_at, lead_girth, spots_for
from songstage.engine.scenes.timing import Manner
from songstage.engine.transforms import Matrices, placed, vectors

OUTFITS, DYE = ("dandy", "drifter", "raver", "pilot", "folk", "couture", "harlequin"), 0.42
# In the order that they are danced: the left half of each, from the middle out, in metres from the mark.
FORMATIONS = np.array([
    [(-1.3, 1.0), (-2.2, 2.0), (-3.1, 3.0)],  # a wedge
    [(-1.8, 0.7), (-1.8, 2.0), (-1.8, 3.3)],  # a line
    [(-2.3, 0.7), (-1.1, 2.0), (0.5, 2.6)],  # a horseshoe
    [(-2.7, 0.7), (-1.6, 1.8), (-0.5, 2.9)],  # wings
    [(-2.7, 0.8), (-1.2, 1.9), (-2.5, 2.9)],  # two rows
])  # fmt: skip
FITS = ((3, 1.0), (3, 0.85), (2, 1.0), (2, 0.8))  # the pairs and the scales that are tried
CHANGING = 0.22  # the share of a phrase, at its end, in which they walk
# The beats by which each is behind the lead: for all, for each pair outward, and for each from left to right.
PATTERNS = {"unison": (0, 0, 0), "canon": (1, 1, 0), "wave": (0, 0, 0.25), "response": (4, 0, 0)}
LOOSENESS = 0.09  # beats
QUIRK = pose_of({"chest": [7, 4, 4], "head": [12, 6, 6], "arms": [7, 8]}, NO_CHANGE)
LEGS = np.r_[FEET.ravel(), CHANNELS["hips"], CHANNELS["pelvis"]]


@dataclass(frozen=True, eq=False, kw_only=True)
class Member(Dressed):
    spots: Points  # (formation, 3)
    behind: float  # beats
    mirrors: bool
    quirk: Poses
    scale: float

    def pose(self, t: float) -> Matrices:
        start, end, share = self._change(t)
        return placed(lerp(start, end, smoothstep(0, 1, share)), scale=self.scale)

    def poses(self, t: NDArray[np.float64]) -> Poses:
        """Its arms dance on while it walks."""
        poses = super().poses(t)
        poses = (mirrored(poses) if self.mirrors else poses) + self.quirk
        start, end, share = self._change(t)
        metres = np.linalg.norm(end - start, axis=-1) / self.scale
        walks = smoothstep(0, 0.18, share) * smoothstep(1, 0.82, share) * smoothstep(0.05, 0.3, metres)
        if walks.any():
            # It backs away rather than turn from the camera.
            way = np.where(end[:, :1] < start[:, :1], -1, 1)
            walk = walking(way[:, 0] * metres * smoothstep(0, 1, share) / STRIDE)
            poses[:, LEGS] = lerp(poses[:, LEGS], walk[:, LEGS], walks[:, None])
            turns = 360 * np.round(poses[:, TURN] / 360)
            poses[:, TURN] = lerp(poses[:, TURN], turns + np.degrees(bearing_of(way * (end - start))), walks)
        return poses

    def _beats(self, t: NDArray[np.float64], motion: Motion, beats_a_bar: float) -> NDArray[np.float64]:
        return super()._beats(t, motion, beats_a_bar) - self.behind

    def _change(self, t: Any) -> tuple[Points, Points, Any]:
        """Its spots in this phrase and the next, and how far it is from one to the other."""
        phrase, share = np.divmod(phrases(self.rhythm, t), 1)
        start, end = (self.spots[(phrase.astype(int) + it) % len(self.spots)] for it in (0, 1))
        return start, end, ramp(1 - CHANGING, 1, share)


def phrases(rhythm: Rhythm, t: Any) -> Any:
    """The phrases so far, whole on a bar line. It reads no signals, so that a camera can foresee them."""
    shot = rhythm.shot
    bar = shot.metre * shot.beat_seconds
    start = bar * round(shot.start / bar) if bar else shot.start
    # A loop could not walk back to where it began.
    return (start + t - shot.start) / (2 * shot.phrase_seconds) * (not rhythm.loop_bars)


def stage(setting: Setting) -> Addition:
    take, shot = setting.take, setting.take.shot
    look = in_plain(look_of(take, "dancers", outfit_for(take, OUTFITS)), DYE)
    assert look.costume
    rng, formations = Rng(look.spec.seed), _formations(setting)
    order = formations[0, :, 1].argsort().argsort()
    all_late, outward, across = Rng(shot.place).pick(
        f"pattern {int(phrases(take.rhythm, shot.start))}", [*PATTERNS.values()]
    )

    def extra(index: int) -> Extra:
        own = rng.fork(f"dancer {index}")
        member = Member(
            look.spec,
            look.identity,
            take.rhythm,
            Manner(),
            worn=look.costume,
            spots=formations[:, index],
            behind=all_late
            + outward * (index // 2)
            + across * order[index]
            + own.uniform("late", 0, LOOSENESS),
            mirrors=index % 2 == 1 and not across,
            quirk=QUIRK * (2 * own.field("quirk", np.arange(len(QUIRK))) - 1),
            scale=own.uniform("height", 0.87, 0.98),
        )
        return Extra(lambda t: [*map(look.finished, member.props(t, look.glow))], member.pose)

    return gathered(setting, [extra(index) for index in range(formations.shape[1])])


def _formations(setting: Setting) -> Points:
    """The spots (formation, dancer, 3). Where there is no room to change, there is only one formation."""
    halves = vectors(FORMATIONS[..., 0] - lead_girth(setting), FORMATIONS[..., 1], 0)
    both = np.stack([halves, halves * (1, -1, 1)], axis=2).reshape(len(FORMATIONS), -1, 3)
    for pairs, scale in () if setting.lead.travels else FITS:
        wanted = scale * both[:, : 2 * pairs]
        if (floor := floor_at(setting, wanted.reshape(-1, 3))) is not None:
            return floor.reshape(wanted.shape)
    return np.reshape(spots_for(setting, both[2], 4), (1, -1, 3))
