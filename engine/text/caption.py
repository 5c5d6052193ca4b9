"""Text ready to draw, with no need of a font. It has no colours: those depend on each frame's lighting."""

from typing import Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import ConfigDict

from songstage.engine.easing import smoothstep
from songstage.engine.spec import Real, Spec

Box = tuple[Real, Real, Real, Real]  # left, top, right, bottom
Edges = NDArray[np.float64]  # (edge, start and end, x and y) of closed contours

Backdrop = Literal["ground", "sky", "high sky"]

GRID = 2**16  # outlines are stored in fixed point, with this many steps to the frame's short side


class _WithBytes(Spec):
    model_config = ConfigDict(ser_json_bytes="hex", val_json_bytes="hex")


class GlyphGroup(_WithBytes):
    """Glyphs that light up together, at the time `lit_at`. `accented` ones take the accent colour."""

    outline: bytes
    lit_at: Real
    accented: bool

    @classmethod
    def of(cls, edges: Edges, lit_at: float, *, accented: bool = False) -> "GlyphGroup":
        return cls(outline=np.rint(edges * GRID).astype("<i4").tobytes(), lit_at=lit_at, accented=accented)

    @property
    def edges(self) -> Edges:
        return np.frombuffer(self.outline, "<i4").reshape(-1, 2, 2) / GRID


class PlacedLogo(_WithBytes):
    png: bytes
    box: Box
    inked: bool  # takes the words' colour in place of its own
    lit_at: Real


class Veil(Spec):
    """A scrim: behind the words, the picture is darkened or lightened until they are readable."""

    boxes: tuple[Box, ...]
    feather: Real  # the width of its soft edge
    contrast: Real | None  # the WCAG contrast ratio to reach; None makes it opaque
    overhang: Real  # seconds by which it outlasts the words at each end, so that it holds between lines


class Caption(Spec):
    start: Real
    end: Real
    fade_in: Real  # seconds
    fade_out: Real
    marks: tuple[GlyphGroup, ...]
    badge: PlacedLogo | None = None
    unlit: Real  # a mark's opacity before it lights up
    lighting_up: Real  # seconds
    veil: Veil
    backdrop: Backdrop

    def shows(self, first: float, last: float) -> bool:
        """Whether it, or its veil, is visible at any time from `first` to `last`."""
        reach = self.veil.overhang
        return bool(self.veil.boxes) and first < self.end + reach and last > self.start - reach

    def opacity(self, t: float, overhang: float = 0.0) -> float:
        rising = smoothstep(self.start - overhang, self.start + self.fade_in, t)
        return float(rising * smoothstep(self.end + overhang, self.end - self.fade_out, t))
