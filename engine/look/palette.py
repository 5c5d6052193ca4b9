"""Two neighbouring hues and one accent, in OKLCH."""

from coloraide import Color

from songstage.engine.spec import Real, Spec, Triple


class Palette(Spec):
    shade: Real  # hue of the zenith and of shadows, in degrees
    light: Real  # hue of the horizon and of the key light
    accent: Real  # hue of whatever glows
    saturation: Real  # scales every chroma
    journey: Real  # degrees that the shade and light hues turn over the song

    def tone(self, lightness: float, chroma: float, toward_light: float, power: float = 1.0) -> Triple:
        """Linear RGB of a hue between shade and light, reached the short way round the circle."""
        arc = (self.light - self.shade + 180) % 360 - 180
        return _linear(lightness, chroma * self.saturation, self.shade + arc * toward_light, power)

    def accent_tone(self, lightness: float, chroma: float, power: float = 1.0) -> Triple:
        return _linear(lightness, chroma, self.accent, power)

    def turned(self, share: float) -> "Palette":
        """The palette `share` of its journey away from home. The accent never moves."""
        turn = self.journey * share
        return self.model_copy(update={"shade": self.shade + turn, "light": self.light + turn / 2})


def _linear(lightness: float, chroma: float, hue: float, power: float) -> Triple:
    colour = Color("oklch", [lightness, chroma, hue % 360]).convert("srgb-linear").fit(method="raytrace")
    red, green, blue = (power * channel for channel in colour.coords())
    return red, green, blue
