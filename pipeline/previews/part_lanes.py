"""The lanes of the analysis plot that show what is played: drums, notes, chords and the spectrum."""

import colorsys
from collections.abc import Callable, Sequence

import numpy as np

from songstage.engine.audio.score import NOTE_NAMES, Note, Score
from songstage.engine.audio.signals import FULL_SCALE, RATE, Signals
from songstage.pipeline.previews.lanes import FAINT, INK, LEFT, PANEL, PAPER, RIGHT, Colour, Lane, Pen

_DRUMS = {
    "crash": (245, 220, 120),
    "hat": (110, 200, 250),
    "tom": (200, 150, 245),
    "snare": (130, 220, 160),
    "kick": (250, 150, 100),
}
_FILLS = {"fill": (245, 200, 90), "roll": (200, 150, 245), "stop": (250, 95, 115), "entry": INK}
_LEAD, _BASS, _VOICE = (150, 215, 250), (250, 170, 120), (240, 130, 190)
_HEAT = np.array([PANEL, (60, 45, 120), (190, 70, 110), (250, 160, 80), (255, 245, 200)])  # quiet to loud
_CLOSE_SECONDS = 45  # a lane that spans no more has room for bold strokes


def draw_parts(lane: Callable[[str, int], Lane], score: Score) -> list[Lane]:
    """Draws and returns a lane for each part. `lane(name, height)` adds one under the last."""
    _fills(fills := lane("fills, stops", 24), score)
    drums = {drum: lane(drum, 28) for drum in _DRUMS}
    for drum, each in drums.items():
        width = 2 if each.end - each.start <= _CLOSE_SECONDS else 0.4
        for time, strength in zip(getattr(score.hits, drum), getattr(score.hit_strengths, drum), strict=True):
            each.rule(time, _DRUMS[drum], 0, strength, width)
    _phrases(phrases := lane("phrases", 24), score)
    _piano_roll(lead := lane("lead", 110), score.lead, _LEAD)
    _chords(chords := lane("chords", 26), score)
    _piano_roll(bass := lane("bass", 80), score.bass, _BASS)
    return [fills, *drums.values(), phrases, lead, chords, bass]


def draw_spectrum(lane: Lane, signals: Signals) -> None:
    samples = np.rint(lane.columns() * RATE).astype(int) - signals.first
    loudness = signals.curves["spectrum"].take(samples, axis=0, mode="clip").mean(axis=1).T / FULL_SCALE
    stops = np.linspace(0, 1, len(_HEAT))
    lane.picture(np.stack([np.interp(loudness, stops, channel) for channel in _HEAT.T], -1).astype(np.uint8))


def draw_legend(pen: Pen, y: float) -> None:
    """Names the colours of fills and stops, most of which are too short to hold their names."""
    for column, (kind, colour) in enumerate(_FILLS.items(), -len(_FILLS)):
        left = RIGHT + 70 * column + 16
        pen.box(left, y - 5, left + 10, y + 5, colour)
        pen.text(left + 16, y, kind, FAINT)


def _fills(lane: Lane, score: Score) -> None:
    for event in score.events:
        if colour := _FILLS.get(event.kind):
            lane.box(event.start, event.end, 0, 1, colour)
            lane.label(event.start, event.end, 0.5, event.kind, PAPER)
            if event.start == event.end:
                lane.rule(event.start, colour, width=1.5)


def _phrases(lane: Lane, score: Score) -> None:
    """The lead's phrases, and under them where a voice sings."""
    for phrase in score.phrases:
        lane.box(phrase.start, phrase.end, 0.62, 0.9, _LEAD)
        lane.rule(phrase.start, PANEL, 0.6, 1, width=1)
    for span in score.singing:
        lane.box(span.start, span.end, 0, 0.54, _VOICE)
        lane.label(span.start, span.end, 0.3, "singing", PAPER)


def _piano_roll(lane: Lane, notes: Sequence[Note], colour: Colour) -> None:
    """Strong notes are brighter. Each C has a line, and its name at the right."""
    if not (pitches := [note.pitch for note in notes if note.end > lane.start and note.start < lane.end]):
        return
    lowest = min(pitches) - 2
    rows = max(max(pitches) + 3 - lowest, 15)
    for c in range(lowest + 1 + -(lowest + 1) % 12, lowest + rows, 12):
        y = lane.y((c - lowest) / rows)
        lane.pen.box(LEFT, y, RIGHT, y, (*FAINT, 70))
        lane.pen.text(RIGHT + 5, y, f"{NOTE_NAMES[0]}{c // 12 - 1}", FAINT, 12)
    for note in notes:
        low, high = ((note.pitch - lowest + edge) / rows for edge in (-0.5, 0.5))
        lane.box(note.start, note.end, low, high, (*colour, round(110 + 145 * note.strength)))


def _chords(lane: Lane, score: Score) -> None:
    """Hues follow the circle of fifths, and minor chords are darker."""
    for chord in score.chords:
        lightness = 0.3 if chord.mode == "minor" else 0.42
        colour = tuple(
            round(255 * part) for part in colorsys.hls_to_rgb(7 * chord.root % 12 / 12, lightness, 0.45)
        )
        lane.box(chord.start, chord.end, 0, 1, colour)
        lane.label(chord.start, chord.end, 0.5, chord.name, INK)
