"""How a song is lettered: type from the identity, inks from the light, and room from the frame."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Literal

from coloraide import Color

from songstage.engine.curves import lerp, ramp
from songstage.engine.look.identity import Identity
from songstage.engine.look.lighting import Lighting
from songstage.engine.look.palette import Palette
from songstage.engine.look.worlds import WORLDS
from songstage.engine.spec import Triple
from songstage.engine.text.caption import Box
from songstage.engine.text.fonts import ITALIC, SANS, SERIF

# WCAG asks 3 of large text and 4.5 of small, and the shader judges greys only roughly.
LARGE_CONTRAST, SMALL_CONTRAST = 3.3, 5.0
PALE = 0.21  # the luminance above which dark words need less of a veil than light ones
MIDDLING = (0.09, 0.42)  # a sky between these leaves no room for a coloured ink
OBLONG = 1.2  # a frame counts as tall or wide from this ratio of its sides
# Shares of a tall frame that the apps keep for their own buttons and captions.
APP_TOP, APP_BOTTOM, APP_RIGHT = 0.12, 0.25, 0.15


@dataclass(frozen=True)
class Page:
    """The frame's shape, in its short sides."""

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
        """Where words may stand."""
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
    size: float
    tracking: float
    capitals: bool


def title_type(identity: Identity) -> TitleType:
    """A book face for gentle music, airy capitals for the middle, and heavy ones for the loud."""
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


@dataclass(frozen=True)
class Inks:
    """sRGB as shown."""

    words: Triple
    accent: Triple
    veil: Triple

    def limit(self, ink: Triple, contrast: float) -> float:
        """The grey that the picture must pass for `ink` to be read on it."""
        level = Color("srgb", ink).luminance() + 0.05
        behind = level * contrast if sum(self.veil) > sum(ink) else level / contrast
        return _shown((behind - 0.05,) * 3)[0]


@lru_cache(64)
def inks_over(lighting: Lighting, palette: Palette, page: Page, place: Literal["sky", "ground"]) -> Inks:
    """Light on dark or dark on light, tinted by the shot's own sky."""
    sky, zenith, horizon, ground = (
        Color("srgb-linear", getattr(lighting, f"{name}_colour"))
        for name in ("sky", "zenith", "horizon", "ground")
    )
    if place == "sky":
        behind = lerp(sky.luminance(), zenith.luminance(), 0.65 if page.tall else 0.35)
    else:
        # The near ground is dimmer than its paint, and a wet one mirrors the high sky.
        behind = 0.8 * lerp(ground.luminance(), zenith.luminance(), 0.7 * lighting.ground_wetness)
    if behind > PALE:
        words, veil = _like(zenith, 0.19, 0.04), _like(horizon, 0.96, 0.025)
        accent = _shown(palette.accent_tone(0.4, 0.15))
    else:
        words, veil = _like(horizon, 0.975, 0.014), _like(zenith, 0.19, 0.07 if lighting.printed else 0.02)
        accent = _shown(palette.accent_tone(0.87, 0.09))
    return Inks(words, words if MIDDLING[0] < behind < MIDDLING[1] else accent, veil)


def _like(colour: Color, lightness: float, chroma: float) -> Triple:
    changed = colour.convert("oklch").set({"lightness": lightness, "chroma": chroma})
    red, green, blue = changed.convert("srgb").fit(method="raytrace").coords()
    return red, green, blue


def _shown(linear: Triple) -> Triple:
    red, green, blue = Color("srgb-linear", linear).convert("srgb").coords()
    return red, green, blue
