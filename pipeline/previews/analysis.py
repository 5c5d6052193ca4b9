"""Shows a song's analysis as a plot, and as a click track over the song."""

import colorsys
import wave
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from songstage.engine.audio.decode import stereo_blocks
from songstage.engine.audio.score import Score
from songstage.engine.audio.signals import HIGH, LOW, MID, RATE, Signals

Colour = tuple[int, ...]

_WIDTH, _HEIGHT, _LEFT, _RIGHT = 1800, 1040, 110, 1760
_SCALE = 2  # drawn larger and reduced, for smooth edges
_PAPER, _PANEL, _INK, _FAINT = (15, 17, 23), (24, 27, 36), (232, 234, 240), (140, 147, 165)
_BANDS = (("high", HIGH, (110, 200, 250)), ("middle", MID, (130, 220, 160)), ("low", LOW, (250, 150, 100)))
_EVENTS = {
    "build": (245, 200, 90),
    "break": (130, 150, 245),
    "silence": _FAINT,
    "drop": (250, 95, 115),
    "swell": (200, 150, 245),
}
_TICK_SECONDS = (0.1, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900)
_DETAIL_SECONDS = 10
_CLICK_RATE = 44100


def plot_analysis(score: Score, signals: Signals, title: str) -> Image.Image:
    """Plots the whole song, and under it a close-up of the start of its most energetic section."""
    image = Image.new("RGB", (_WIDTH * _SCALE, _HEIGHT * _SCALE), _PAPER)
    pen = _Pen(ImageDraw.Draw(image, "RGBA"))
    _header(pen, score, title)

    def lane(name: str, top: int, height: int, span: tuple[float, float] = (0, score.duration)) -> _Lane:
        pen.box(_LEFT, top, _RIGHT, top + height, _PANEL)
        pen.text(_LEFT - 14, top + height / 2, name, _FAINT, anchor="rm")
        return _Lane(pen, top, top + height, *span)

    _sections(lane("sections", 120, 110), score)
    _events(lane("events", 236, 44), score)
    for row, (name, band, colour) in enumerate(_BANDS):
        _band(lane(name, 286 + 102 * row, 96), score, signals, band, colour)
    tempo = lane("tempo", 592, 96)
    _tempo(tempo, score, signals)
    tempo.axis()

    start = max(0.0, max(score.sections, key=lambda section: section.energy).start - 2)
    span = (start, min(start + _DETAIL_SECONDS, score.duration))
    tempo.box(*span, 0, 0.04, _INK)
    pen.text(_LEFT, 748, "Close-up: level (filled), hits (line), beats and numbered bars", _FAINT)
    for row, (name, band, colour) in enumerate(_BANDS):
        detail = lane(name, 786 + 72 * row, 66, span)
        _close_up(detail, score, signals, band, colour)
    detail.axis()
    return image.reduce(_SCALE)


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


@dataclass(frozen=True)
class _Pen:
    """Draws on the supersampled image, in the coordinates of the final one."""

    draw: ImageDraw.ImageDraw

    def box(self, left: float, top: float, right: float, bottom: float, colour: Colour) -> None:
        self.draw.rectangle([_SCALE * edge for edge in (left, top, max(left, right), bottom)], colour)

    def text(self, x: float, y: float, text: str, colour: Colour, size: int = 15, anchor: str = "lm") -> None:
        font = ImageFont.load_default(size * _SCALE)
        self.draw.text((x * _SCALE, y * _SCALE), text, colour, font, anchor)


@dataclass(frozen=True)
class _Lane:
    """A horizontal strip of the plot, with time along x and values from 0 to 1 along y."""

    pen: _Pen
    top: float
    bottom: float
    start: float
    end: float

    def x(self, time: Any) -> Any:
        return _LEFT + (_RIGHT - _LEFT) * (time - self.start) / (self.end - self.start)

    def y(self, value: Any) -> Any:
        return self.bottom + (self.top - self.bottom) * value

    def box(self, start: float, end: float, low: float, high: float, colour: Colour) -> None:
        self.pen.box(self.x(start), self.y(high), self.x(end), self.y(low), colour)

    def rule(self, time: float, colour: Colour, low: float = 0, high: float = 1, width: float = 0.5) -> None:
        self.pen.box(self.x(time) - width / 2, self.y(high), self.x(time) + width / 2, self.y(low), colour)

    def line(self, times: Any, values: Any, colour: Colour) -> None:
        self.pen.draw.line(self._points(times, values), colour, 3)

    def area(self, times: Any, values: Any, colour: Colour) -> None:
        self.pen.draw.polygon(self._points(np.r_[times[0], times, times[-1]], np.r_[0, values, 0]), colour)

    def columns(self) -> NDArray[np.float64]:
        """Times shaped (pixel column, sample), dense enough to meet every peak."""
        count = _RIGHT - _LEFT
        each = int((self.end - self.start) * RATE / count) + 1
        return np.linspace(self.start, self.end, count * each).reshape(count, each)

    def axis(self) -> None:
        step = next((step for step in _TICK_SECONDS if (self.end - self.start) / step <= 16), 1800)
        for time in np.arange(np.ceil(self.start / step), self.end / step) * step:
            self.pen.box(self.x(time), self.bottom, self.x(time) + 0.5, self.bottom + 5, _FAINT)
            self.pen.text(self.x(time), self.bottom + 17, _clock(time, step < 1), _FAINT, 14, "mm")

    def _points(self, times: Any, values: Any) -> list[float]:
        return (np.column_stack([self.x(times), self.y(values)]) * _SCALE).ravel().tolist()


def _header(pen: _Pen, score: Score, title: str) -> None:
    words = " ".join(title.split())
    pen.text(_LEFT, 46, words if len(words) <= 48 else words[:45] + "...", _INK, 32)
    pulse = f"{score.bpm:.1f} BPM     {score.metre} beats a bar" if score.bpm else "no pulse"
    facts = f"{_clock(score.duration)}     {pulse}     confidence {score.confidence:.2f}"
    pen.text(_LEFT, 86, facts, _FAINT, 18)
    traits = score.summary.model_dump(exclude={"tempo"})
    for column, (name, value) in enumerate(traits.items(), -len(traits)):
        left = _RIGHT + 150 * column + 24
        pen.text(left, 44, name.replace("_", " "), _FAINT)
        pen.text(left, 69, f"{value:.2f}", _INK, 20)
        pen.box(left, 87, left + 126, 92, _PANEL)
        pen.box(left, 87, left + 126 * value, 92, _INK)


def _sections(lane: _Lane, score: Score) -> None:
    """Height is energy, and repeats share a colour. The number is the one that params use."""
    labels = list(dict.fromkeys(section.label for section in score.sections))
    for number, section in enumerate(score.sections):
        hue = 0.58 + 0.382 * labels.index(section.label)  # the golden angle keeps neighbours apart
        colour = tuple(round(255 * part) for part in colorsys.hls_to_rgb(hue % 1, 0.62, 0.55))
        lane.box(section.start, section.end, 0, 1, (*colour, 36))
        lane.box(section.start, section.end, 0, 0.02 + 0.72 * section.energy, colour)
        lane.rule(section.start, _PAPER, width=2)
        room = lane.x(section.end) - lane.x(section.start)
        if room > 24:
            name = f"{number}  {section.label}" if room > 56 else section.label
            lane.pen.text(lane.x(section.start) + 7, lane.top + 15, name, _INK, 16)


def _events(lane: _Lane, score: Score) -> None:
    for event in score.events:
        colour, left = _EVENTS[event.kind], lane.x(event.start)
        low = 0.5 if event.kind in ("build", "drop", "swell") else 0
        if event.end > event.start:
            lane.box(event.start, event.end, low + 0.04, low + 0.46, (*colour, 80))
            room = lane.x(event.end) - left
        else:
            lane.rule(event.start, colour, low, low + 0.5, width=2.5)
            later = [other.start for other in score.events if other.start > event.start]
            room = lane.x(min(later, default=lane.end)) - left
        if room > 8 * len(event.kind):
            lane.pen.text(left + 5, lane.y(low + 0.25), event.kind, colour, 13)


def _band(lane: _Lane, score: Score, signals: Signals, band: int, colour: Colour) -> None:
    """Level filled, presence as a line, and hits as a barcode above them."""
    columns = lane.columns()
    times = columns.mean(axis=1)
    lane.area(times, 0.82 * signals.level(band, columns).mean(axis=1), (*colour, 90))
    lane.line(times, 0.82 * signals.presence(band, times), colour)
    for time, hit in zip(times, signals.hit(band, columns).max(axis=1), strict=True):
        lane.rule(time, (*colour, round(255 * hit)), 0.88, 1)
    for section in score.sections[1:]:
        lane.rule(section.start, (*_INK, 70))


def _tempo(lane: _Lane, score: Score, signals: Signals) -> None:
    """Draws the beat-to-beat tempo as a line, over the strength of the pulse as an area."""
    if len(score.beats) < 2:
        lane.pen.text(_LEFT + 10, lane.y(0.5), "no beats: sections start on swells", _FAINT)
        return
    times = lane.columns().mean(axis=1)
    lane.area(times, signals.pulse(times), (*_FAINT, 45))
    beats = np.array(score.beats)
    bpm = 60 / np.diff(beats)
    low, high = np.percentile(bpm, (1, 99)) * (0.9, 1.1)
    lane.line(np.repeat(beats, 2)[1:-1], np.repeat(np.interp(bpm, (low, high), (0, 1)), 2), _INK)
    for value, label in ((0.9, f"{high:.0f} BPM"), (0.14, f"{low:.0f} BPM     shaded: pulse")):
        lane.pen.text(_LEFT + 6, lane.y(value), label, _FAINT, 13)


def _close_up(lane: _Lane, score: Score, signals: Signals, band: int, colour: Colour) -> None:
    times = lane.columns().ravel()
    lane.area(times, 0.95 * signals.level(band, times), (*colour, 50))
    for beat in score.beats:
        if lane.start <= beat <= lane.end:
            opens_bar = beat in score.downbeats
            lane.rule(beat, (*_INK, 200 if opens_bar else 60), width=1.5 if opens_bar else 0.5)
            if opens_bar and band == HIGH:
                bar = score.downbeats.index(beat) + 1
                lane.pen.text(lane.x(beat), lane.top - 11, str(bar), _INK, 14, "mm")
    lane.line(times, 0.95 * signals.hit(band, times), colour)


def _clock(seconds: float, tenths: bool = False) -> str:
    minutes, rest = divmod(round(seconds, 1 if tenths else 0), 60)
    return f"{minutes:.0f}:{rest:04.1f}" if tenths else f"{minutes:.0f}:{rest:02.0f}"
