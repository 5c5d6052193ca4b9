"""A song's palette: two main hues and an accent, from which worlds derive all their colours."""

import cmath
import math
from functools import lru_cache

from songstage.engine.easing import lerp, ramp, smoothstep
from songstage.engine.rng import Rng
from songstage.engine.spec import Real, Spec, Triple

FADED = 0.7  # the share of their chroma that the user's colours keep at the far end of the journey
PLACE_WEIGHTS = ((1, 1), (1.2, 0.35), (0.3, 1.15), (0.45, 0.5))  # scales for the user's shade and light
# The tag of each range of hues, by the hue at which the range ends.
HUE_NAMES = {
    12: "pink", 38: "red", 72: "orange", 112: "yellow", 170: "green", 218: "teal", 278: "blue", 328: "purple",
    360: "pink",
}  # fmt: skip


class Palette(Spec):
    """The home hues, which the climax shows, and the far hues that the film starts and ends near."""

    shade: Real  # of the zenith and of shadows
    light: Real  # of the horizon and of the key light
    accent: Real  # of whatever glows
    saturation: Real  # scales every chroma
    far_shade: Real
    far_light: Real
    # Scales for the chroma of shade, light and accent; 0 is grey. With them, hues mix through grey.
    strengths: Triple | None = None
    relatives: tuple["Palette", ...] = ()  # for a film's places. Only a generated palette has them

    @property
    def named(self) -> bool:
        """Whether these are the user's own colours."""
        return bool(self.strengths) and not self.relatives

    def tone(self, lightness: float, chroma: float, toward_light: float, power: float = 1.0) -> Triple:
        """Return a colour between the shade (`toward_light` 0) and the light (1), scaled by `power`.

        Hues that are far apart lose chroma midway, as they do in a sky.
        """
        if self.strengths:
            strength, hue = self._mixed(self.strengths, lightness, toward_light)
            return _linear(lightness, chroma * self.saturation * strength, hue, power)
        arc = short_way(self.shade, self.light)
        midway = max(0.0, 4 * toward_light * (1 - toward_light))
        chroma *= self.saturation * (1 - 0.7 * midway * float(ramp(110, 170, abs(arc))))
        return _linear(lightness, chroma, self.shade + arc * toward_light, power)

    def accent_tone(self, lightness: float, chroma: float, power: float = 1.0) -> Triple:
        """Return a colour of the accent's hue, scaled by `power`."""
        if not self.strengths:
            return _linear(lightness, chroma, self.accent, power)
        # Yellow must be light and red dark. Luminance goes as lightness cubed, so a glow is compensated.
        own = lerp(lightness, 0.88, yellowness(self.accent) * min(1.0, self.strengths[2]))
        own = lerp(own, min(lightness, 0.63), redness(self.accent) * min(1.0, self.strengths[2]))
        dimming = (lightness / own) ** 3 if power > 1 else 1.0
        return _linear(own, chroma * self.strengths[2], self.accent, power * dimming)

    def travelled(self, share: float) -> "Palette":
        """Return the palette moved by `share` from its home hues to its far hues. The accent is unchanged."""
        shade = self.shade + share * short_way(self.shade, self.far_shade)
        light = self.light + share * short_way(self.light, self.far_light)
        saturation = self.saturation * (lerp(1.0, FADED, share) if self.strengths else 1.0)
        return self.model_copy(update={"shade": shade, "light": light, "saturation": saturation})

    def at_place(self, rng: Rng) -> "Palette":
        """Return a related palette with the same accent. The user's colours keep their hues."""
        if self.relatives:
            return rng.pick("relative", (self, *self.relatives))
        shade, light, accent = self.strengths or (1.0, 1.0, 1.0)
        shade_weight, light_weight = rng.pick("weights", PLACE_WEIGHTS)
        return self.model_copy(update={"strengths": (shade * shade_weight, light * light_weight, accent)})

    def colour_tags(self) -> tuple[str, ...]:
        """Return the names of the hues that a film shows, including those that its skies pass through."""
        hues = [self.shade, self.light, self.accent, self.far_shade, self.far_light]
        if self.strengths:  # these mix through grey
            strengths = (*self.strengths, *self.strengths[:2])
            hues = [hue for hue, strength in zip(hues, strengths, strict=True) if strength > 0.3]
        else:
            stops = (self.travelled(share / 4) for share in range(5))
            hues += [it.shade + short_way(it.shade, it.light) * step / 8 for it in stops for step in range(9)]
        return tuple(
            sorted({next(name for end, name in HUE_NAMES.items() if hue % 360 <= end) for hue in hues})
        )

    def _mixed(self, strengths: Triple, lightness: float, toward_light: float) -> tuple[float, float]:
        """Return a strength and a hue, mixed in the chroma plane so as not to pass through other hues.

        Opposite hues look muddy when dark, so dark tones keep the shade's hue, and only light tones mix.
        """
        unlike = float(ramp(60, 120, abs(short_way(self.shade, self.light))))
        gate = lerp(1.0, smoothstep(0.5, 0.72, lightness), max(unlike, yellowness(self.light)))
        share = float(smoothstep(lerp(0.1, 0.45, unlike), 0.95, toward_light) * gate)
        shade, light = map(cmath.rect, strengths[:2], map(math.radians, (self.shade, self.light)))
        # A pale red would look pink, so beside a grey shade it fades to white.
        light *= 1 - 0.9 * redness(self.light) * ramp(0.3, 0, strengths[0]) * smoothstep(0.5, 0.76, lightness)
        strength, angle = cmath.polar(lerp(shade, light, share))
        return strength, math.degrees(angle)


def redness(hue: float) -> float:
    """Return 1 for a red hue, falling to 0 away from red."""
    return float(ramp(25, 12, abs(short_way(hue, 25))))


def yellowness(hue: float) -> float:
    """Return 1 for hues from gold to lime, which have no dark form, falling to 0 beyond them."""
    return float(ramp(50, 25, abs(short_way(hue, 108))))


def short_way(start: float, end: float) -> float:
    """Return the signed difference from one hue to another, from -180 to 180 degrees."""
    return (end - start + 180) % 360 - 180


@lru_cache(8192)  # an edit to one shot plans all of them again
def _linear(lightness: float, chroma: float, hue: float, power: float) -> Triple:
    # Dark yellow looks muddy, so it shifts toward orange as it darkens.
    muddiness = float(ramp(55, 0, abs(short_way(hue, 85))))
    hue -= 38 * muddiness * float(ramp(0.85, 0.45, lightness))
    from coloraide import Color  # slow to import, and most processes only read a palette

    colour = Color("oklch", [lightness, chroma, hue % 360]).convert("srgb-linear").fit(method="raytrace")
    red, green, blue = (power * channel for channel in colour.coords())
    return red, green, blue
