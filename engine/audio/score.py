"""What was heard in a song, as plain data. Times are in seconds."""

from typing import Literal

from songstage.engine.spec import Real, Spec


class Summary(Spec):
    """The song's character. All but `tempo` run from 0 to 1 over the range of real music."""

    tempo: Real  # beats a minute, 0 without a pulse
    brightness: Real
    noisiness: Real
    loudness: Real
    dynamic_range: Real
    busyness: Real  # how densely onsets fall


class Section(Spec):
    start: Real
    end: Real
    label: str  # repeats share a label
    energy: Real  # 0 to 1, against the rest of this song


class Event(Spec):
    """A stretch of the song; a drop or a swell is an instant, so it ends where it starts."""

    kind: Literal["build", "drop", "break", "silence", "swell"]
    start: Real
    end: Real


class Score(Spec):
    duration: float
    bpm: Real  # 0 without a pulse, and then there are no beats
    metre: int
    confidence: Real  # 0 to 1: how sure the grid is
    beats: tuple[Real, ...]
    downbeats: tuple[Real, ...]
    sections: tuple[Section, ...]  # at least one; they tile the song
    events: tuple[Event, ...]
    summary: Summary
