"""Two neighbouring hues and one accent, in OKLCH."""

from coloraide import Color

from songstage.engine.curves import ramp
from songstage.engine.spec import Real, Spec, Triple


class Palette(Spec):
    """Hues are in degrees."""

    shade: Real  # of the zenith and of shadows
    light: Real  # of the horizon and of the key light
    accent: Real  # of whatever glows
    saturation: Real  # scales every chroma
    far_shade: Real  # where the palette's journey starts and ends
    far_light: Real

    def tone(self, lightness: float, chroma: float, toward_light: float, power: float = 1.0) -> Triple:
        """Linear RGB of a hue between shade and light. Hues far apart meet in a pale, as they do in a sky."""
        arc = _short_way(self.shade, self.light)
        midway = max(0.0, 4 * toward_light * (1 - toward_light))
        chroma *= self.saturation * (1 - 0.7 * midway * float(ramp(110, 170, abs(arc))))
        return _linear(lightness, chroma, self.shade + arc * toward_light, power)

    def accent_tone(self, lightness: float, chroma: float, power: float = 1.0) -> Triple:
        return _linear(lightness, chroma, self.accent, power)

    def travelled(self, share: float) -> "Palette":
        """The palette `share` of the way from home to the far end of its journey. The accent never moves."""
        shade = self.shade + share * _short_way(self.shade, self.far_shade)
        light = self.light + share * _short_way(self.light, self.far_light)
        return self.model_copy(update={"shade": shade, "light": light})


def _short_way(start: float, end: float) -> float:
    return (end - start + 180) % 360 - 180


def _linear(lightness: float, chroma: float, hue: float, power: float) -> Triple:
    # A dark yellow is mud, so as it darkens it leans to orange, the way painters shade it.
    yellowness = float(ramp(55, 0, abs(_short_way(hue, 85))))
    hue -= 38 * yellowness * float(ramp(0.85, 0.45, lightness))
    colour = Color("oklch", [lightness, chroma, hue % 360]).convert("srgb-linear").fit(method="raytrace")
    red, green, blue = (power * channel for channel in colour.coords())
    return red, green, blue
