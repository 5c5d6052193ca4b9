"""What an instrument is, what its player hears, and the posing of a figure whose hands are on it."""

from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

from songstage.engine.actors.figures.poses import (
    NO_CHANGE,
    SIGN,
    STRAIGHTEST,
    Poses,
    pose_of,
    solve,
    two_bones,
)
from songstage.engine.actors.figures.skeleton import BONES, SIDES, Build
from songstage.engine.audio.signals import BASS, CHORD, LEAD, RATE, Signals
from songstage.engine.easing import TAU, lerp
from songstage.engine.modelling.prop import Prop
from songstage.engine.transforms import Matrices, normalised, translation

AROUND = np.linspace(-1, 1, 21)  # in spans, over which a curve is averaged
WEIGHTS = (1 + np.cos(np.pi * AROUND)) / (1 + np.cos(np.pi * AROUND)).sum()
NEAR = 0.4  # seconds, within which a stroke is felt or foreseen
RANGES = {BASS: (40, 8), CHORD: (5.5, 5), LEAD: (69, 10)}  # each part's middle pitch, and its spread
KNUCKLES = 0.09  # metres from the wrist
UPPER, LOWER, HANDS, *DIGITS = (
    [BONES.index(f"{side}_{bone}") for side in SIDES]
    for bone in ("upper_arm", "lower_arm", "hand", "index", "index_tip", "fingers", "fingertips")
)

# What a player's whole body does: on each beat, from side to side through a bar, and through four bars.
NOD = pose_of({"hips": [0, 0, -0.035], "chest": [0, 7], "head": [0, 15]}, NO_CHANGE)
SWAY = pose_of({"hips": [0, 0.06], "pelvis": [4, 0, -3], "chest": [7, 0, 7], "head": [5, 0, 4]}, NO_CHANGE)
ARCH = pose_of({"hips": [0.04], "chest": [0, -9], "head": [-12, -13]}, NO_CHANGE)


@dataclass(frozen=True, eq=False)
class Playing:
    """The music round one moment."""

    signals: Signals
    t: float
    beats: NDArray[np.float64]  # counted at `t`, and at the earlier times that are asked for
    energy: float  # 0 to 1
    manner: float = 0.0  # 0 to 1: sets players apart in all but the beat

    def groove(self, nod: float = 1.0, sway: float = 1.0) -> Poses:
        """What to add to a stance at each of `beats`."""
        beats, side = self.beats[:, None], 1 if self.manner < 0.5 else -1
        dip = (0.5 + 0.5 * np.cos(TAU * (beats - 0.1 - 0.06 * self.manner))) ** 2 - 0.3
        swing = side * SWAY * np.sin(TAU * beats / 4) + ARCH * np.sin(TAU * (beats / 16 + self.manner))
        return self.energy * nod * NOD * dip + lerp(0.5, 1.1, self.energy) * sway * swing

    def height(self, part: int) -> float:
        """How high a part is playing, from -1 to 1. It glides between notes."""
        middle, spread = RANGES[part]
        return float(np.tanh((self.signals.pitch(part, self.t + 0.16 * AROUND) - middle) / spread) @ WEIGHTS)

    def bowing(self, part: int, span: float) -> float:
        """From -1 to 1 and back, turning on each note. Notes within `span` seconds get shorter strokes."""
        return float(np.cos(np.pi * self.signals.count(part, self.t + span * AROUND)) @ WEIGHTS)

    def strokes(self, part: int) -> tuple[float, float]:
        """The seconds since a part's last stroke and until its next, each at most NEAR."""
        times = (round(self.t * RATE) + np.arange(-NEAR * RATE - 2, NEAR * RATE + 2)) / RATE
        struck = times[1:][np.diff(np.floor(self.signals.count(part, times) + 1e-6)) > 0] - self.t
        return float(-struck[struck <= 0].max(initial=-NEAR)), float(struck[struck > 0].min(initial=NEAR))

    def lift(self, *parts: int) -> float:
        """0 on each stroke of these parts. It rebounds, waits at a half, and winds up to 1 for the next."""
        since, until = np.min([self.strokes(part) for part in parts], axis=0)
        ready = 0.5 + 0.5 * np.sin(np.pi * until / NEAR) ** 2 * min(1, since / 0.15)
        return float(ready * np.sin(np.pi / 2 * np.minimum(1, (since / 0.14, until / 0.1))).prod())


class Hold(NamedTuple):
    """In the figure's frame."""

    hands: Matrices  # (side, 4, 4), from `hands`
    elbows: ArrayLike  # (side, 3): the ways that they point
    props: list[Prop]


class Instrument(Protocol):
    def poses(self, build: Build, playing: Playing) -> Poses:
        """At each of `playing.beats`. The arms' channels do not matter, but the fingers' do."""

    def hold(self, build: Build, bones: Matrices, playing: Playing) -> Hold: ...


def hands(knuckles: ArrayLike, fingers: ArrayLike, palms: ArrayLike) -> Matrices:
    """The hands' bones from their knuckles and the ways that open fingers and palms face, each (side, 3)."""
    up = -normalised(np.asarray(fingers, np.float64))
    thumb = normalised(np.cross(-SIGN[:, None] * np.asarray(palms), up))
    matrices = translation(np.asarray(knuckles) + KNUCKLES * up)
    matrices[:, :3, :3] = np.stack([thumb, np.cross(up, thumb), up], axis=-1)
    return matrices


def posed(build: Build, instrument: Instrument, playing: Playing) -> tuple[Matrices, Hold]:
    """The bones at each of `playing.beats`. In the first, the hands are on the instrument."""
    history = solve(build, instrument.poses(build, playing))
    bones = history[0]
    hold, shoulders = instrument.hold(build, bones, playing), bones[UPPER, :3, 3]
    held, reach = hold.hands.copy(), hold.hands[:, :3, 3] - shoulders
    reach *= (STRAIGHTEST * build.arm / np.linalg.norm(reach, axis=1, keepdims=True)).clip(max=1)
    held[:, :3, 3] = shoulders + reach
    bones[UPPER], bones[LOWER] = two_bones(shoulders, shoulders + reach, build.arm, np.array(hold.elbows), -1)
    carried: Any = np.array([HANDS, *DIGITS])
    bones[carried] = held @ np.linalg.inv(bones[HANDS]) @ bones[carried]
    return history, hold
