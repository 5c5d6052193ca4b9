"""Moves, adds and removes the cuts that the user asks for, by beats, so that they hold on any master."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from songstage.engine.direction.shot import CUT
from songstage.engine.direction.steering import ShotSteering
from songstage.engine.easing import lerp

if TYPE_CHECKING:  # outline.py imports this module
    from songstage.engine.direction.outline import Cue, Outline, Pulse

SHORTEST_SHOT = 0.25  # seconds that an edit, or a kept film, may leave of a shot
NEAR_BEAT = 0.02  # beats
UNFRAMED = -1  # the reroll of a cue that has yet to get a move and a size of its own


@dataclass(frozen=True)
class Beats:
    """The times of a song's beats, continued evenly to both of its ends. Without a pulse, its seconds."""

    times: np.ndarray

    @classmethod
    def of(cls, pulse: "Pulse") -> "Beats":
        if len(pulse.beats) < 2:
            return cls(np.arange(pulse.duration + 1))
        first, last, step = pulse.beats[0], pulse.beats[-1], 60 / pulse.bpm
        before = first - step * np.arange(np.ceil(first / step), 0, -1)
        after = last + step * np.arange(1, np.ceil((pulse.duration - last) / step) + 1)
        return cls(np.concatenate([before, pulse.beats, after]).round(4))

    def count(self, t: float) -> float:
        """Return the number of beats up to `t`, with the fraction of one."""
        return float(np.interp(t, self.times, range(len(self.times))))

    def time(self, count: float) -> float:
        count = round(count) if abs(count - round(count)) < NEAR_BEAT else count
        return round(float(np.interp(count, range(len(self.times)), self.times)), 4)

    def planned(self, cue: "Cue") -> float:
        """Return the count at which a cue starts without its shift."""
        return self.count(cue.start) - cue.shift

    def origin(self, cue: "Cue") -> int:
        """Return the beat from which a cue's splits are counted."""
        return int(self.planned(cue) + NEAR_BEAT)


def part_id(whole: str, beats: int) -> str:
    """Return the id of the shot that is split from `whole` after `beats`."""
    return f"{whole}_{beats}"


def recut(outline: "Outline", shots: Mapping[str, ShotSteering]) -> "Outline":
    """Return the outline with every shift, split and merge that there is room for. Idempotent."""
    cuts = _Cuts(outline)
    # One edit may make room for another, so they are tried until none is left that fits.
    while any(cuts.edit(cue, shots) for cue in cuts.cues[::-1] if cue.id in shots):
        pass
    return outline.with_cues(list(zip(cuts.sections, cuts.cues, strict=True)))


class _Cuts:
    """A film's cues while they are recut. Each method returns whether its edit fitted."""

    def __init__(self, outline: "Outline") -> None:
        self.beats, self.duration = Beats.of(outline.pulse), outline.pulse.duration
        self.sections = [number for number, passage in enumerate(outline.passages) for _ in passage.cues]
        self.cues = list(outline.cues)

    def edit(self, cue: "Cue", shots: Mapping[str, ShotSteering]) -> bool:
        asked, index = shots[cue.id], self.cues.index(cue)
        made = {name for each in self.cues for name in (each.id, *each.merged)}
        for beats in asked.split:
            name = part_id(cue.id, beats)
            if name not in made and self.split(cue, beats, shots.get(name, ShotSteering()).shift or 0.0):
                return True
        if asked.merge:
            return self.merge(index)
        return asked.shift not in (None, cue.shift) and self.shift(index, asked.shift or 0.0)

    def split(self, cue: "Cue", beats: int, shift: float) -> bool:
        name, start = part_id(cue.id, beats), self.beats.time(self.beats.origin(cue) + beats + shift)
        index = bisect_right([each.start for each in self.cues], start) - 1
        whole = self.cues[index]  # the cue itself, or an earlier part of it
        if not (f"{whole.id}_".startswith(f"{cue.id}_") and self._fits(index, start, index + 1)):
            return False
        own = {"id": name, "start": start, "shift": shift, "transition": CUT, "drop": False, "merged": ()}
        # With the camera of the whole, the new cut would be a jump.
        part = whole.model_copy(update=own | {"reroll": UNFRAMED, "nudge": (0.0, 0.0)})
        self.cues.insert(index + 1, part)
        self.sections.insert(index + 1, self.sections[index])
        self._share_episode(index + 1)
        return True

    def merge(self, index: int) -> bool:
        if not index or self.sections.count(self.sections[index]) < 2:
            return False
        before, gone = self.cues[index - 1], self.cues.pop(index)
        del self.sections[index]
        changes: dict[str, Any] = {"merged": (*before.merged, gone.id, *gone.merged)}
        if _continues(before, gone):
            changes |= _showing(before, before.staging.part[0], gone.staging.part[1])
        self.cues[index - 1] = before.model_copy(update=changes)
        return True

    def shift(self, index: int, shift: float) -> bool:
        cue = self.cues[index]
        start = self.beats.time(self.beats.planned(cue) + shift)
        if not self._fits(index - 1, start, index + 1):
            return False
        self.cues[index] = cue.model_copy(update={"start": start, "shift": shift})
        if _continues(self.cues[index - 1], cue):
            self._share_episode(index)
        return True

    def _start(self, index: int) -> float:
        return self.cues[index].start if index < len(self.cues) else self.duration

    def _fits(self, before: int, start: float, after: int) -> bool:
        return before >= 0 and min(start - self._start(before), self._start(after) - start) >= SHORTEST_SHOT

    def _share_episode(self, index: int) -> None:
        """Divide an episode between the cue at `index` and the one before, so that it runs evenly."""
        before, cue = pair = self.cues[index - 1 : index + 1]
        if cue.staging.episode:
            first, last = before.staging.part[0], cue.staging.part[1]
            share = (cue.start - before.start) / (self._start(index + 1) - before.start)
            middle = round(float(lerp(first, last, share)), 4)
            spans: Sequence[tuple[float, float]] = (first, middle), (middle, last)
            self.cues[index - 1 : index + 1] = (
                each.model_copy(update=_showing(each, *span)) for each, span in zip(pair, spans, strict=True)
            )


def _continues(before: "Cue", cue: "Cue") -> bool:
    earlier, later = before.staging, cue.staging
    return earlier.episode == later.episode and earlier.part[1] == later.part[0]


def _showing(cue: "Cue", first: float, last: float) -> dict[str, Any]:
    return {"staging": cue.staging.model_copy(update={"part": (first, last)})}
