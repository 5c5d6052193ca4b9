"""Text colours, as encoded sRGB from 0 to 1: light on dark or dark on light, tinted by the frame's sky."""

from dataclasses import dataclass
from functools import lru_cache

from coloraide import Color

from songstage.engine.easing import lerp
from songstage.engine.look.lighting import Lighting
from songstage.engine.look.palette import Palette
from songstage.engine.spec import Triple
from songstage.engine.text.caption import Backdrop

PALE = 0.21  # the luminance above which dark words need less of a veil than light ones
PALE_MEDIA = ("ink_wash", "cut_paper")
MIDDLING = (0.09, 0.42)  # between these luminances, an accent colour would have too little contrast


@dataclass(frozen=True)
class Inks:
    words: Triple
    accent: Triple
    veil: Triple

    def limit(self, ink: Triple, contrast: float) -> float:
        """The grey level of a background against which `ink` has exactly the WCAG ratio `contrast`."""
        level = Color("srgb", ink).luminance() + 0.05
        behind = level * contrast if sum(self.veil) > sum(ink) else level / contrast
        return _shown(Color("srgb-linear", [behind - 0.05] * 3))[0]


@lru_cache(64)
def inks_over(backdrop: Backdrop, lighting: Lighting, palette: Palette) -> Inks:
    """The colours for text over `backdrop`, whose luminance is estimated from the lighting alone."""
    if lighting.medium:
        return _inks_of_medium(lighting, palette)
    sky, zenith, horizon, ground = (
        Color("srgb-linear", getattr(lighting, f"{name}_colour"))
        for name in ("sky", "zenith", "horizon", "ground")
    )
    if backdrop == "ground" and not lighting.boundless:
        # The near ground looks dimmer than its colour, and wet ground reflects the zenith.
        behind = 0.8 * lerp(ground.luminance(), zenith.luminance(), 0.7 * lighting.ground_wetness)
    else:
        behind = lerp(sky.luminance(), zenith.luminance(), 0.65 if backdrop == "high sky" else 0.35)
    if behind > PALE:
        words, veil = _like(zenith, 0.19, 0.04), _like(horizon, 0.96, 0.025)
        accent = palette.accent_tone(0.4, 0.15)
    else:
        words, veil = _like(horizon, 0.975, 0.014), _like(zenith, 0.19, 0.07 if lighting.printed else 0.04)
        accent = palette.accent_tone(0.87, 0.09)
    middling = MIDDLING[0] < behind < MIDDLING[1]
    return Inks(words, words if middling else _shown(Color("srgb-linear", accent)), veil)


def _inks_of_medium(lighting: Lighting, palette: Palette) -> Inks:
    """A medium uses all its inks whatever the light, so the words take its darkest and its lightest."""
    dark, *_, pale = sorted((Color("srgb-linear", it) for it in lighting.inks[1:]), key=Color.luminance)
    on_pale = lighting.medium in PALE_MEDIA
    words, veil = (dark, pale) if on_pale else (pale, dark)
    accent = palette.accent_tone(0.4, 0.15) if on_pale else palette.accent_tone(0.87, 0.09)
    return Inks(_shown(words), _shown(Color("srgb-linear", accent)), _shown(veil))


def _like(colour: Color, lightness: float, chroma: float) -> Triple:
    """`colour`'s hue at another lightness and chroma, in Oklch (Ottosson, 2020)."""
    return _shown(colour.convert("oklch").set({"lightness": lightness, "chroma": chroma}))


def _shown(colour: Color) -> Triple:
    red, green, blue = colour.convert("srgb").fit(method="raytrace").coords()
    return red, green, blue
