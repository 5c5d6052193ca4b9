"""Shows a song's analysis as a plot, and as a click track over the song."""

import colorsys
import wave
from pathlib import Path

import numpy as np
from PIL import Image

from songstage.engine.audio.decode import stereo_blocks
from songstage.engine.audio.score import Score
from songstage.engine.audio.signals import HIGH, LOW, MID, Signals
from songstage.pipeline.previews import part_lanes
from songstage.pipeline.previews.lanes import (
    FAINT,
    INK,
    LEFT,
    PANEL,
    PAPER,
    RIGHT,
    SCALE,
    Colour,
    Lane,
    Pen,
    clock,
)

_WIDTH, _HEIGHT = 1800, 1780
_LANE_GAP, _TRAITS_A_ROW = 5, 5
_BANDS = (("high", HIGH, (110, 200, 250)), ("middle", MID, (130, 220, 160)), ("low", LOW, (250, 150, 100)))
_EVENTS = {
    "build": (245, 200, 90),
    "break": (130, 150, 245),
    "silence": FAINT,
    "drop": (250, 95, 115),
    "swell": (200, 150, 245),
}
_DETAIL_SECONDS = 10
_CLICK_RATE = 44100


def plot_analysis(score: Score, signals: Signals, title: str) -> Image.Image:
    """Plots the whole song, and under it a close-up of the start of its most energetic section."""
    pen = Pen(Image.new("RGB", (_WIDTH * SCALE, _HEIGHT * SCALE), PAPER))
    _header(pen, score, title)
    top, span = 120, (0.0, score.duration)

    def lane(name: str, height: int) -> Lane:
        nonlocal top
        added = Lane(pen, top, top + height, *span)
        pen.box(LEFT, added.top, RIGHT, added.bottom, PANEL)
        pen.text(LEFT - 14, added.y(0.5), name, FAINT, anchor="rm")
        top += height + _LANE_GAP
        return added

    _sections(lane("sections", 110), score)
    _events(lane("events", 40), score)
    part_lanes.draw_parts(lane, score)
    part_lanes.draw_spectrum(lane("spectrum", 96), signals)
    for name, band, colour in _BANDS:
        _band(lane(name, 52), score, signals, band, colour)
    _tempo(tempo := lane("tempo", 60), score, signals)
    tempo.axis()

    start = max(0.0, max(score.sections, key=lambda section: section.energy).start - 2)
    top, span = top + 82, (start, min(start + _DETAIL_SECONDS, score.duration))
    tempo.box(*span, 0, 0.06, INK)
    pen.text(
        LEFT,
        top - 38,
        "Close-up, with beats and numbered bars. Levels are filled, and hits are lines.",
        FAINT,
    )
    part_lanes.draw_legend(pen, top - 38)
    details = part_lanes.draw_parts(lane, score)
    for name, band, colour in _BANDS:
        details.append(lane(name, 36))
        _close_up(details[-1], signals, band, colour)
    _beats(Lane(pen, details[0].top, details[-1].bottom, *span), score)
    details[-1].axis()
    return pen.image.reduce(SCALE)


def write_clicks(song_path: Path, score: Score, out_path: Path) -> None:
    """Writes the song at half level as a WAV, with a click on each beat and a higher one on each downbeat."""
    starts = np.round(np.array(score.beats) * _CLICK_RATE).astype(int)
    pitches = np.where(np.isin(score.beats, score.downbeats), 2000, 1200)
    with out_path.open("wb") as file, wave.open(file, "wb") as out:
        out.setparams((2, 2, _CLICK_RATE, 0, "NONE", ""))
        position = 0
        for block in stereo_blocks(song_path, _CLICK_RATE):
            mix = block / 2
            if len(starts):
                samples = position + np.arange(block.shape[1])
                latest = (np.searchsorted(starts, samples, "right") - 1).clip(0)
                age = (samples - starts[latest]).clip(0) / _CLICK_RATE
                mix = mix + np.sin(2 * np.pi * pitches[latest] * age) * np.exp(-age.clip(0, 1) / 0.012) / 2
            out.writeframes(np.round(mix.T.clip(-1, 1) * 32767).astype(np.int16).tobytes())
            position += block.shape[1]


def _header(pen: Pen, score: Score, title: str) -> None:
    words = " ".join(title.split())
    pen.text(LEFT, 46, words if len(words) <= 42 else words[:39] + "...", INK, 32)
    pulse = f"{score.bpm:.1f} BPM     {score.metre} beats a bar" if score.bpm else "no pulse"
    key = f"{score.key} {score.mode}" if score.key else "no key"
    pen.text(
        LEFT,
        86,
        f"{clock(score.duration)}     {pulse}     confidence {score.confidence:.2f}     {key}",
        FAINT,
        18,
    )
    traits = score.summary.model_dump(exclude={"tempo"})
    for index, (name, value) in enumerate(traits.items()):
        row, column = divmod(index, _TRAITS_A_ROW)
        left, y = RIGHT + 170 * (column - _TRAITS_A_ROW) + 20, 40 + 42 * row
        pen.text(left, y, name.replace("_", " "), FAINT)
        pen.text(left + 150, y, f"{value:.2f}", INK, anchor="rm")
        pen.box(left, y + 13, left + 150, y + 18, PANEL)
        pen.box(left, y + 13, left + 150 * value, y + 18, INK)


def _sections(lane: Lane, score: Score) -> None:
    """Height is energy, and repeats share a colour. The number is the one that params use."""
    labels = list(dict.fromkeys(section.label for section in score.sections))
    for number, section in enumerate(score.sections):
        hue = 0.58 + 0.382 * labels.index(section.label)  # the golden angle keeps neighbours apart
        colour = tuple(round(255 * part) for part in colorsys.hls_to_rgb(hue % 1, 0.62, 0.55))
        lane.box(section.start, section.end, 0, 1, (*colour, 36))
        lane.box(section.start, section.end, 0, 0.02 + 0.72 * section.energy, colour)
        lane.rule(section.start, PAPER, width=2)
        room = lane.x(section.end) - lane.x(section.start)
        if room > 24:
            name = f"{number}  {section.label}" if room > 56 else section.label
            lane.pen.text(lane.x(section.start) + 7, lane.top + 15, name, INK, 16)


def _events(lane: Lane, score: Score) -> None:
    events = [event for event in score.events if event.kind in _EVENTS]
    for event in events:
        colour, left = _EVENTS[event.kind], lane.x(event.start)
        low = 0.5 if event.kind in ("build", "drop", "swell") else 0
        if event.end > event.start:
            lane.box(event.start, event.end, low + 0.04, low + 0.46, (*colour, 80))
            room = lane.x(event.end) - left
        else:
            lane.rule(event.start, colour, low, low + 0.5, width=2.5)
            later = [other.start for other in events if other.start > event.start]
            room = lane.x(min(later, default=lane.end)) - left
        if room > 8 * len(event.kind):
            lane.pen.text(left + 5, lane.y(low + 0.25), event.kind, colour, 13)


def _band(lane: Lane, score: Score, signals: Signals, band: int, colour: Colour) -> None:
    """Level filled, presence as a line, and hits as a barcode above them."""
    columns = lane.columns()
    times = columns.mean(axis=1)
    lane.area(times, 0.82 * signals.level(band, columns).mean(axis=1), (*colour, 90))
    lane.line(times, 0.82 * signals.presence(band, times), colour)
    for time, hit in zip(times, signals.hit(band, columns).max(axis=1), strict=True):
        lane.rule(time, (*colour, round(255 * hit)), 0.88, 1)
    for section in score.sections[1:]:
        lane.rule(section.start, (*INK, 70))


def _tempo(lane: Lane, score: Score, signals: Signals) -> None:
    """Draws the beat-to-beat tempo as a line, over the strength of the pulse as an area."""
    if len(score.beats) < 2:
        lane.pen.text(LEFT + 10, lane.y(0.5), "no beats: sections start on swells", FAINT)
        return
    times = lane.columns().mean(axis=1)
    lane.area(times, signals.pulse(times), (*FAINT, 45))
    beats = np.array(score.beats)
    bpm = 60 / np.diff(beats)
    low, high = np.percentile(bpm, (1, 99)) * (0.9, 1.1)
    lane.line(np.repeat(beats, 2)[1:-1], np.repeat(np.interp(bpm, (low, high), (0, 1)), 2), INK)
    for value, label in ((0.9, f"{high:.0f} BPM"), (0.14, f"{low:.0f} BPM     shaded: pulse")):
        lane.pen.text(LEFT + 6, lane.y(value), label, FAINT, 13)


def _close_up(lane: Lane, signals: Signals, band: int, colour: Colour) -> None:
    times = lane.columns().ravel()
    lane.area(times, 0.95 * signals.level(band, times), (*colour, 50))
    lane.line(times, 0.95 * signals.hit(band, times), colour)


def _beats(lane: Lane, score: Score) -> None:
    for beat in score.beats:
        lane.rule(beat, (*INK, 30))
    for bar, time in enumerate(score.downbeats, 1):
        lane.rule(time, (*INK, 90), width=1)
        if lane.start <= time <= lane.end:
            lane.pen.text(lane.x(time), lane.top - 11, str(bar), INK, 14, "mm")
