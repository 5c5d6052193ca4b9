"""Typographic style: the title's typeface from the song's identity, and the safe area of the frame."""

from dataclasses import dataclass
from pathlib import Path

from songstage.engine.direction.camera import APP_BOTTOM, APP_RIGHT, APP_TOP
from songstage.engine.easing import lerp, ramp
from songstage.engine.look.identity import Identity
from songstage.engine.look.worlds import WORLDS
from songstage.engine.text.caption import Box
from songstage.engine.text.fonts import ITALIC, SANS, SERIF

# WCAG asks 3 of large text and 4.5 of small, and the shader judges greys only roughly.
LARGE_CONTRAST, SMALL_CONTRAST = 3.3, 5.0
OBLONG = 1.2  # a frame counts as tall or wide from this ratio of its sides


@dataclass(frozen=True)
class Page:
    """The frame's size, in units of its shorter side."""

    width: float
    height: float

    @classmethod
    def of(cls, size: tuple[int, int]) -> "Page":
        return cls(size[0] / min(size), size[1] / min(size))

    @property
    def tall(self) -> bool:
        return self.height > OBLONG

    @property
    def wide(self) -> bool:
        return self.width > OBLONG

    @property
    def safe(self) -> Box:
        """The title-safe area. In a tall frame it avoids the controls that phone apps draw over a video."""
        x, y = self.width / 2, self.height / 2
        if self.tall:
            top, bottom = APP_TOP * self.height + 0.04, APP_BOTTOM * self.height + 0.03
            return -x + 0.085, -y + top, x - APP_RIGHT - 0.025, y - bottom
        side = 0.105 if self.wide else 0.085
        return -x + side, -y + side, x - side, y - 0.085


@dataclass(frozen=True)
class TitleType:
    font: Path
    weight: int
    size: float  # of the em
    tracking: float  # ems
    capitals: bool


def title_type(identity: Identity) -> TitleType:
    """A serif for gentle music. Otherwise a sans: heavier for solid music, and in capitals for angular."""
    suits = WORLDS[identity.world].suits
    angular, intricate, solid = (
        (getattr(identity.personality, trait) + suits[trait]) / 2
        for trait in ("angular", "intricate", "solid")
    )
    if angular + solid < 0.8:
        return TitleType(ITALIC if intricate > 0.3 else SERIF, 500, 0.105, 0.005, capitals=False)
    heavy = float(ramp(0.45, 0.8, solid))
    weight = 50 * round(lerp(350, 800, heavy) / 50)
    if angular < 0.5:
        return TitleType(SANS, weight, 0.1, -0.005, capitals=False)
    return TitleType(SANS, weight, lerp(0.068, 0.095, heavy), lerp(0.2, 0.03, heavy), capitals=True)
