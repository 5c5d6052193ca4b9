"""Drawing in lanes: horizontal strips of a plot that share an axis of time."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from songstage.engine.audio.signals import RATE

Colour = tuple[int, ...]

LEFT, RIGHT = 110, 1760
SCALE = 2  # drawn larger and reduced, for smooth edges
PAPER, PANEL, INK, FAINT = (15, 17, 23), (24, 27, 36), (232, 234, 240), (140, 147, 165)
_TICK_SECONDS = (0.1, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900)


@dataclass(frozen=True)
class Pen:
    """Draws on the supersampled image, in the coordinates of the final one."""

    image: Image.Image

    @cached_property
    def draw(self) -> ImageDraw.ImageDraw:
        return ImageDraw.Draw(self.image, "RGBA")

    def box(self, left: float, top: float, right: float, bottom: float, colour: Colour) -> None:
        self.draw.rectangle([SCALE * edge for edge in (left, top, max(left, right), bottom)], colour)

    def text(self, x: float, y: float, text: str, colour: Colour, size: int = 15, anchor: str = "lm") -> None:
        font = ImageFont.load_default(size * SCALE)
        self.draw.text((x * SCALE, y * SCALE), text, colour, font, anchor)


@dataclass(frozen=True)
class Lane:
    """A horizontal strip of the plot, with time along x and values from 0 to 1 along y."""

    pen: Pen
    top: float
    bottom: float
    start: float
    end: float

    def x(self, time: Any) -> Any:
        return LEFT + (RIGHT - LEFT) * (time - self.start) / (self.end - self.start)

    def y(self, value: Any) -> Any:
        return self.bottom + (self.top - self.bottom) * value

    def box(self, start: float, end: float, low: float, high: float, colour: Colour) -> None:
        """Whatever lies outside the lane's times is cut off."""
        if start <= self.end and end >= self.start:
            left, right = self.x(max(start, self.start)), self.x(min(end, self.end))
            self.pen.box(left, self.y(high), right, self.y(low), colour)

    def label(self, start: float, end: float, height: float, text: str, colour: Colour) -> None:
        """Writes `text` from `start`, if it fits before `end`."""
        left, right = self.x(max(start, self.start)), self.x(min(end, self.end))
        if right - left > 7.5 * len(text) + 3:
            self.pen.text(left + 3, self.y(height), text, colour, 13)

    def picture(self, colours: NDArray[np.uint8]) -> None:
        """Fills the lane with RGB `colours` shaped (row, column, 3), whose first row is the lowest."""
        size = SCALE * (RIGHT - LEFT), round(SCALE * (self.bottom - self.top))
        picture = Image.fromarray(colours[::-1]).resize(size, Image.Resampling.NEAREST)
        self.pen.image.paste(picture, (SCALE * LEFT, round(SCALE * self.top)))

    def rule(self, time: float, colour: Colour, low: float = 0, high: float = 1, width: float = 0.5) -> None:
        if self.start <= time <= self.end:
            x = self.x(time)
            self.pen.box(x - width / 2, self.y(high), x + width / 2, self.y(low), colour)

    def line(self, times: Any, values: Any, colour: Colour) -> None:
        self.pen.draw.line(self._points(times, values), colour, 3)

    def area(self, times: Any, values: Any, colour: Colour) -> None:
        self.pen.draw.polygon(self._points(np.r_[times[0], times, times[-1]], np.r_[0, values, 0]), colour)

    def columns(self) -> NDArray[np.float64]:
        """Times shaped (pixel column, sample), dense enough to meet every peak."""
        count = RIGHT - LEFT
        each = int((self.end - self.start) * RATE / count) + 1
        return np.linspace(self.start, self.end, count * each).reshape(count, each)

    def axis(self) -> None:
        step = next((step for step in _TICK_SECONDS if (self.end - self.start) / step <= 16), 1800)
        for time in np.arange(np.ceil(self.start / step), self.end / step) * step:
            self.pen.box(self.x(time), self.bottom, self.x(time) + 0.5, self.bottom + 5, FAINT)
            self.pen.text(self.x(time), self.bottom + 17, clock(time, step < 1), FAINT, 14, "mm")

    def _points(self, times: Any, values: Any) -> list[float]:
        return (np.column_stack([self.x(times), self.y(values)]) * SCALE).ravel().tolist()


def clock(seconds: float, tenths: bool = False) -> str:
    minutes, rest = divmod(round(seconds, 1 if tenths else 0), 60)
    return f"{minutes:.0f}:{rest:04.1f}" if tenths else f"{minutes:.0f}:{rest:02.0f}"
