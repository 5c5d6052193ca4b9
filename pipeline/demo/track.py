"""One instrument's part: written as text, placed on the song's grid.

Bars are separated by `|`, and a bar's steps share its length equally. Notes are words such as `F#4`, joined
by `+` into chords, where `-` holds the step before and `.` rests. Drum steps are letters: `X` is an accent,
`x` a plain hit, `o` a ghost note and `.` a rest.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from songstage.pipeline.demo.dsp import RATE, Sound, decibels, samples

Instrument = Callable[[float, float], Sound]

_VELOCITY = {"X": 1.0, "x": 0.65, "o": 0.28}
_SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}


@dataclass(frozen=True)
class StepGrid:
    bar: float  # seconds
    duration: float


class Track:
    def __init__(self, grid: StepGrid, pan: float = 0.0) -> None:
        """`pan` runs from -1 (left) to 1 (right)."""
        self.grid = grid
        self.sound = np.zeros((2, samples(grid.duration)))
        self._sides = np.sqrt([[1 - pan], [1 + pan]])

    def play(
        self, voice: Instrument, bars: Sequence[float], notes: str, *, gain: float = 1, octave: int = 0
    ) -> None:
        """Plays `notes` starting at each of `bars`."""
        render = cache(voice)
        for chord, start, length in _held_steps([bar.split() for bar in notes.split("|")]):
            for note in chord.split("+"):
                sound = gain * render(hertz(note) * 2**octave, length * self.grid.bar)
                self.place(sound, [bar + start for bar in bars])

    def hit(self, drum: Sound, bars: Sequence[float], steps: str, *, gain: float = 1) -> None:
        """Plays the pattern `steps` starting at each of `bars`."""
        for step, start, _ in _held_steps([bar.strip() for bar in steps.split("|")]):
            self.place(gain * _VELOCITY[step] * drum, [bar + start for bar in bars])

    def place(self, sound: Sound, bars: Sequence[float]) -> None:
        panned = self._sides * sound
        for bar in bars:
            room = self.sound[:, samples(bar * self.grid.bar) :][:, : panned.shape[1]]
            room += panned[:, : room.shape[1]]

    def at(self, level: float) -> Sound:
        """The part, scaled so that its loudest second is at `level` dB, so parts balance by one number."""
        seconds = self.sound[:, : self.sound.shape[1] // RATE * RATE].reshape(2, -1, RATE)
        return self.sound * (decibels(level) / np.sqrt((seconds**2).mean(axis=(0, 2)).max()))


def hertz(note: str) -> float:
    """`A4` is 440. A sharp is `#` and a flat is `b`."""
    semitone = _SEMITONES[note[0]] + note.count("#") - note.count("b") + 12 * int(note[-1])
    return 440 * 2 ** ((semitone - 57) / 12)


def _held_steps(bars: Sequence[Sequence[str]]) -> Iterator[tuple[str, float, float]]:
    """(step, start, length) for each sounding step, in bars."""
    onsets = [
        (step, number + index / len(bar))
        for number, bar in enumerate(bars)
        for index, step in enumerate(bar)
        if step != "-"
    ]
    ends = [start for _, start in onsets[1:]] + [len(bars)]
    for (step, start), end in zip(onsets, ends, strict=True):
        if step != ".":
            yield step, start, round(end - start, 9)
