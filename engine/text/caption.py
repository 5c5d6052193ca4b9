"""Words ready to draw: outlines, colours and times, with no need of a font or a file.

Lengths are in the frame's short sides, from its centre, with y down. Colours are sRGB as shown, from 0 to 1,
because captions are drawn after the tone map.
"""

import numpy as np
from numpy.typing import NDArray
from pydantic import ConfigDict

from songstage.engine.curves import smoothstep
from songstage.engine.spec import Real, Spec, Triple

Box = tuple[Real, Real, Real, Real]  # left, top, right, bottom
Edges = NDArray[np.float64]  # (edge, start and end, x and y) of closed contours

GRID = 2**16  # outline points to the frame's short side


class _WithBytes(Spec):
    model_config = ConfigDict(ser_json_bytes="hex", val_json_bytes="hex")


class Mark(_WithBytes):
    """Some glyphs that light up together."""

    outline: bytes
    colour: Triple
    lit_at: Real

    @classmethod
    def of(cls, edges: Edges, colour: Triple, lit_at: float) -> "Mark":
        return cls(outline=np.rint(edges * GRID).astype("<i4").tobytes(), colour=colour, lit_at=lit_at)

    @property
    def edges(self) -> Edges:
        return np.frombuffer(self.outline, "<i4").reshape(-1, 2, 2) / GRID


class Badge(_WithBytes):
    """A logo."""

    png: bytes
    box: Box
    tint: Triple | None  # replaces the colour of a plain black or white one
    lit_at: Real


class Veil(Spec):
    """What keeps words readable: behind them, the picture moves toward `colour` until it passes `limit`."""

    boxes: tuple[Box, ...]
    feather: Real  # how far beyond the boxes it dies away
    colour: Triple
    limit: Real | None  # a grey. Without one the veil is solid.
    overhang: Real  # seconds by which it outlasts the words at each end, so that it holds from line to line


class Caption(Spec):
    start: Real
    end: Real
    fade_in: Real  # seconds
    fade_out: Real
    marks: tuple[Mark, ...]
    badge: Badge | None = None
    unlit: Real  # a mark's opacity before it lights up
    lighting_up: Real  # seconds
    veil: Veil

    def shows(self, first: float, last: float) -> bool:
        """At any time from `first` to `last`."""
        reach = self.veil.overhang
        return bool(self.veil.boxes) and first < self.end + reach and last > self.start - reach

    def opacity(self, t: float, overhang: float = 0.0) -> float:
        rising = smoothstep(self.start - overhang, self.start + self.fade_in, t)
        return float(rising * smoothstep(self.end + overhang, self.end - self.fade_out, t))
