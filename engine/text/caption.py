"""Words ready to draw: outlines and times, with no need of a font or a file.

Lengths are in the frame's short sides, from its centre, with y down. Colours are left to the renderer, which
knows the light of each frame.
"""

from typing import Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import ConfigDict

from songstage.engine.easing import smoothstep
from songstage.engine.spec import Real, Spec

Box = tuple[Real, Real, Real, Real]  # left, top, right, bottom
Edges = NDArray[np.float64]  # (edge, start and end, x and y) of closed contours

Backdrop = Literal["ground", "sky", "high sky"]

GRID = 2**16  # outline points to the frame's short side


class _WithBytes(Spec):
    model_config = ConfigDict(ser_json_bytes="hex", val_json_bytes="hex")


class Mark(_WithBytes):
    """Some glyphs that light up together."""

    outline: bytes
    lit_at: Real
    accented: bool

    @classmethod
    def of(cls, edges: Edges, lit_at: float, *, accented: bool = False) -> "Mark":
        return cls(outline=np.rint(edges * GRID).astype("<i4").tobytes(), lit_at=lit_at, accented=accented)

    @property
    def edges(self) -> Edges:
        return np.frombuffer(self.outline, "<i4").reshape(-1, 2, 2) / GRID


class Badge(_WithBytes):
    """A logo."""

    png: bytes
    box: Box
    inked: bool  # takes the words' colour in place of its own
    lit_at: Real


class Veil(Spec):
    """What keeps words readable: behind them, the picture is darkened or paled as far as it must be."""

    boxes: tuple[Box, ...]
    feather: Real  # how far beyond the boxes it dies away
    contrast: Real | None  # by WCAG's measure. Without one the veil is solid.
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
    backdrop: Backdrop

    def shows(self, first: float, last: float) -> bool:
        """At any time from `first` to `last`."""
        reach = self.veil.overhang
        return bool(self.veil.boxes) and first < self.end + reach and last > self.start - reach

    def opacity(self, t: float, overhang: float = 0.0) -> float:
        rising = smoothstep(self.start - overhang, self.start + self.fade_in, t)
        return float(rising * smoothstep(self.end + overhang, self.end - self.fade_out, t))
