"""What was heard in a song, as plain data. Times are in seconds, and pitches are MIDI note numbers."""

from typing import Literal

from songstage.engine.spec import Real, Spec

NOTE_NAMES = ("C", "Db", "D", "Eb", "E", "F", "F#", "G", "Ab", "A", "Bb", "B")
Mode = Literal["major", "minor"]


class Summary(Spec):
    """The song's character. All but `tempo` run from 0 to 1 over the range of real music."""

    tempo: Real  # beats a minute, 0 without a pulse
    brightness: Real
    noisiness: Real
    loudness: Real
    dynamic_range: Real
    busyness: Real  # how densely onsets fall
    mood: Real = 0.5  # dark to bright
    electronic: Real = 0.5  # acoustic to electronic
    harshness: Real = 0.5  # soft to harsh
    swing: Real = 0  # straight to swung
    space: Real = 0.5  # intimate to vast


class Section(Spec):
    start: Real
    end: Real
    label: str  # repeats share a label
    energy: Real  # 0 to 1, against the rest of this song


class Span(Spec):
    start: Real
    end: Real


class Event(Span):
    """A stretch of the song. A drop, a swell or an entry is an instant, so it ends where it starts."""

    kind: Literal["build", "drop", "break", "silence", "swell", "fill", "roll", "stop", "entry"]


class Note(Span):
    pitch: int
    strength: Real  # 0 to 1, against the part's loud notes


class Chord(Span):
    root: int  # an index into NOTE_NAMES
    mode: Mode

    @property
    def name(self) -> str:
        return NOTE_NAMES[self.root] + "m" * (self.mode == "minor")


class Hits(Spec):
    """One number for each stroke of each drum, in order of time. `hat` includes the ride cymbal."""

    kick: tuple[Real, ...] = ()
    snare: tuple[Real, ...] = ()
    hat: tuple[Real, ...] = ()
    tom: tuple[Real, ...] = ()
    crash: tuple[Real, ...] = ()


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

    key: str | None = None  # one of NOTE_NAMES, or None where no pitch was heard
    mode: Mode | None = None
    hits: Hits = Hits()  # times; all empty in a song without drums
    hit_strengths: Hits = Hits()  # 0 to 1, against that drum's hard strokes
    bass: tuple[Note, ...] = ()
    chords: tuple[Chord, ...] = ()
    lead: tuple[Note, ...] = ()
    phrases: tuple[Span, ...] = ()  # of the lead line
    singing: tuple[Span, ...] = ()

    @property
    def drops(self) -> list[float]:
        return [event.start for event in self.events if event.kind == "drop"]
