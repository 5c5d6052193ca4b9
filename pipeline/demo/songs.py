"""The demo songs, each with its true beats, downbeats and sections."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import av
import numpy as np

from songstage.pipeline.demo import dance, rock, waltz
from songstage.pipeline.demo.dsp import RATE, Sound, samples
from songstage.pipeline.demo.track import StepGrid


class DemoSection(NamedTuple):
    start: float
    end: float
    label: str  # repeats share a label


@dataclass(frozen=True)
class DemoSong:
    """Starts on a downbeat at 0 s, and ends with a chord on the downbeat after its last bar."""

    bpm: float
    metre: int
    form: tuple[tuple[str, int], ...]  # each section's label and bars
    ring: float  # seconds for which the last chord sounds
    perform: Callable[[StepGrid], Sound]

    @property
    def beats(self) -> tuple[float, ...]:
        count = self.metre * sum(bars for _, bars in self.form) + 1
        return tuple(beat * 60 / self.bpm for beat in range(count))

    @property
    def downbeats(self) -> tuple[float, ...]:
        return self.beats[:: self.metre]

    @property
    def duration(self) -> float:
        return samples(self.beats[-1] + self.ring) / RATE

    @property
    def sections(self) -> tuple[DemoSection, ...]:
        """The sections cover the whole song, and the last includes the final chord."""
        labels, lengths = zip(*self.form, strict=True)
        starts = [self.downbeats[bar] for bar in accumulate(lengths[:-1], initial=0)]
        return tuple(map(DemoSection, starts, [*starts[1:], self.duration], labels))

    def write(self, path: Path) -> None:
        """Synthesises the song as 16-bit stereo FLAC."""
        sound = self.perform(StepGrid(bar=self.downbeats[1], duration=self.duration))
        interleaved = np.rint(sound.T * 32767).astype(np.int16).reshape(1, -1)
        frame = av.AudioFrame.from_ndarray(interleaved, "s16", "stereo")
        frame.sample_rate, frame.pts = RATE, 0
        with path.open("wb") as file, av.open(file, "w", format="flac") as container:
            stream = container.add_stream("flac", rate=RATE, layout="stereo", format="s16")
            container.mux([*stream.encode(frame), *stream.encode(None)])


DEMO_SONGS = {
    "neon-mile": DemoSong(bpm=132, metre=4, form=dance.FORM, ring=1.4, perform=dance.perform),
    "paper-lanterns": DemoSong(bpm=114, metre=3, form=waltz.FORM, ring=2.4, perform=waltz.perform),
    "rust-belt": DemoSong(bpm=176, metre=4, form=rock.FORM, ring=1.6, perform=rock.perform),
}
