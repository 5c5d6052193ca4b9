"""A song's tension curve, in four acts: an opening, a journey, one climax and a resolution."""

from bisect import bisect_right
from dataclasses import dataclass

import numpy as np

from songstage.engine.actors.spec import State
from songstage.engine.audio.score import Score
from songstage.engine.direction.shot import Act
from songstage.engine.easing import lerp, ramp, smoothstep

BELOW_CLIMAX = 0.78  # the highest tension outside the climax, so that the climax stands out
CLIMAX_SECONDS = 40  # at most
BOOKEND_SECONDS = 14  # the longest opening or resolution
UNTOLD_TENSION = 0.5


@dataclass(frozen=True)
class Arc:
    score: Score
    levels: tuple[float, ...]  # each section's tension
    climax: tuple[float, float]  # start and end
    bookend: float  # the length of the opening, and of the resolution
    told: bool  # False gives a flat arc, with one act and one tension

    def section_at(self, t: float) -> int:
        return max(0, bisect_right(self.score.sections, t, key=lambda section: section.start) - 1)

    def act(self, t: float) -> Act:
        if not self.told:
            return "journey"
        if self.climax[0] <= t < self.climax[1]:
            return "climax"
        if t < self.bookend:
            return "opening"
        return "resolution" if t > self.score.duration - self.bookend else "journey"

    def state(self, t: float) -> State:
        """Return the state that selects which of an actor's joints move."""
        happening = [event.kind for event in self.score.events if self.told and event.start <= t < event.end]
        if "build" in happening:
            return "build"
        if "break" in happening or "silence" in happening:
            return "break"
        tension = self.tension(t)
        return "peak" if tension > 0.68 else "build" if tension > 0.45 else "rest"

    def tension(self, t: float) -> float:
        if not self.told:
            return UNTOLD_TENSION
        if self.act(t) == "climax":
            return float(lerp(0.94, 1.0, ramp(*self.climax, t)))
        index = self.section_at(t)
        section = self.score.sections[index]
        tension = self.levels[index] + 0.14 * (np.interp(t, (section.start, section.end), (0, 1)) - 0.5)
        for event in self.score.events:
            if event.start <= t < event.end and event.kind == "build":
                tension = lerp(tension * 0.8, max(tension, 0.6), ramp(event.start, event.end, t))
            elif event.start <= t < event.end and event.kind in ("break", "silence"):
                tension *= 0.4
        from_an_end = min(t, self.score.duration - t)
        tension *= lerp(0.25, 1.0, smoothstep(0, 1.5 * self.bookend, from_an_end))
        return float(np.clip(tension, 0, BELOW_CLIMAX))

    def journey(self, t: float) -> float:
        """Return how far the palette is from its home hues, 0 to 1. It is 0 only at the climax."""
        if not self.told:
            return 0.5
        if self.act(t) == "climax":
            return 0.0
        remoteness = np.interp(t, [0, *self.climax, self.score.duration], [1, 0, 0, 0.8])
        return float(min(1.0, 0.25 + 0.55 * (1 - self.tension(t) / BELOW_CLIMAX) + 0.4 * remoteness))


def arc_of(score: Score, *, told: bool = True) -> Arc:
    """Derive tension from the sections' energies. The climax is a strong section about 70% of the way in."""
    start, end, energy = np.array([(each.start, each.end, each.energy) for each in score.sections]).T
    # Stretch the energies to span 0 to 1, but by no more than four times.
    contrast = 1 + (energy - energy.max()) / max(np.ptp(energy), 0.25)
    lateness = (start + end) / 2 / max(score.duration, 1e-3)
    levels = lerp(0.08, BELOW_CLIMAX, contrast) * lerp(0.8, 1.0, lateness)
    # A story needs most of the song before its climax, which should come as a rise.
    offset, rise = start / max(score.duration, 1e-3) - 0.7, np.diff(contrast, prepend=1).clip(0)
    merit = contrast - 6 * offset**2 + 0.2 * rise + 0.35 * ramp(3, 12, end - start)
    peak = int(np.argmax(merit))
    # The opening has to come first, so a climax in the first section waits until late in it.
    begins = start[peak] if peak else 0.6 * end[peak]
    bookend = min(BOOKEND_SECONDS, score.duration / 8)
    ends = max(begins + 1e-3, min(end[peak], begins + CLIMAX_SECONDS, score.duration - bookend / 2))
    return Arc(score, tuple(levels.tolist()), (float(begins), float(ends)), bookend, told)
