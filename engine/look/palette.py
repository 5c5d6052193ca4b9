"""Two neighbouring hues and one accent, in OKLCH."""

import cmath
import math

from songstage.engine.easing import lerp, ramp, smoothstep
from songstage.engine.spec import Real, Spec, Triple

FADED = 0.7  # of their chroma, an artist's colours at the far end of the journey


class Palette(Spec):
    """Hues are in degrees."""

    shade: Real  # of the zenith and of shadows
    light: Real  # of the horizon and of the key light
    accent: Real  # of whatever glows
    saturation: Real  # scales every chroma
    far_shade: Real  # where the palette's journey starts and ends
    far_light: Real
    # Only an artist's own colours have these: a scale for the chroma of shade, light and accent. 0 is grey.
    strengths: Triple | None = None

    def tone(self, lightness: float, chroma: float, toward_light: float, power: float = 1.0) -> Triple:
        """Linear RGB of a hue between shade and light. Hues far apart meet in a pale, as they do in a sky."""
        if self.strengths:
            strength, hue = self._mixed(self.strengths, lightness, toward_light)
            return _linear(lightness, chroma * self.saturation * strength, hue, power)
        arc = short_way(self.shade, self.light)
        midway = max(0.0, 4 * toward_light * (1 - toward_light))
        chroma *= self.saturation * (1 - 0.7 * midway * float(ramp(110, 170, abs(arc))))
        return _linear(lightness, chroma, self.shade + arc * toward_light, power)

    def accent_tone(self, lightness: float, chroma: float, power: float = 1.0) -> Triple:
        if not self.strengths:
            return _linear(lightness, chroma, self.accent, power)
        # Yellow is itself only when light, and red when not. A glow keeps its power, which goes by the cube.
        own = lerp(lightness, 0.88, yellowness(self.accent) * min(1.0, self.strengths[2]))
        own = lerp(own, min(lightness, 0.63), redness(self.accent) * min(1.0, self.strengths[2]))
        dimming = (lightness / own) ** 3 if power > 1 else 1.0
        return _linear(own, chroma * self.strengths[2], self.accent, power * dimming)

    def travelled(self, share: float) -> "Palette":
        """The palette `share` of the way from home to the far end of its journey. The accent never moves."""
        shade = self.shade + share * short_way(self.shade, self.far_shade)
        light = self.light + share * short_way(self.light, self.far_light)
        saturation = self.saturation * (lerp(1.0, FADED, share) if self.strengths else 1.0)
        return self.model_copy(update={"shade": shade, "light": light, "saturation": saturation})

    def _mixed(self, strengths: Triple, lightness: float, toward_light: float) -> tuple[float, float]:
        """A strength and a hue. Mixed like paints, since the way round the circle passes other hues.

        Opposites make mud in the dark, so there the shade has it all, and they meet only in the light.
        """
        unlike = float(ramp(60, 120, abs(short_way(self.shade, self.light))))
        gate = lerp(1.0, smoothstep(0.5, 0.72, lightness), max(unlike, yellowness(self.light)))
        share = float(smoothstep(lerp(0.1, 0.45, unlike), 0.95, toward_light) * gate)
        shade, light = map(cmath.rect, strengths[:2], map(math.radians, (self.shade, self.light)))
        # Black and red is not black and pink, so beside a grey a red turns white as it pales.
        light *= 1 - 0.9 * redness(self.light) * ramp(0.3, 0, strengths[0]) * smoothstep(0.5, 0.76, lightness)
        strength, angle = cmath.polar(lerp(shade, light, share))
        return strength, math.degrees(angle)


def redness(hue: float) -> float:
    return float(ramp(25, 12, abs(short_way(hue, 25))))


def yellowness(hue: float) -> float:
    """1 from gold to lime, the hues that have no dark form."""
    return float(ramp(50, 25, abs(short_way(hue, 108))))


def short_way(start: float, end: float) -> float:
    return (end - start + 180) % 360 - 180


def _linear(lightness: float, chroma: float, hue: float, power: float) -> Triple:
    # A dark yellow is mud, so as it darkens it leans to orange, the way painters shade it.
    muddiness = float(ramp(55, 0, abs(short_way(hue, 85))))
    hue -= 38 * muddiness * float(ramp(0.85, 0.45, lightness))
    from coloraide import Color  # slow to import, and most processes only read a palette

    colour = Color("oklch", [lightness, chroma, hue % 360]).convert("srgb-linear").fit(method="raytrace")
    red, green, blue = (power * channel for channel in colour.coords())
    return red, green, blue
