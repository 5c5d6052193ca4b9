"""A low sun or moon behind the lead: one hue for its light, and one for the sky and the shadows."""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

import numpy as np

from songstage.engine.easing import lerp, smoothstep
from songstage.engine.locations.site import Colour, Site
from songstage.engine.look.lighting import Lighting
from songstage.engine.look.palette import Palette, short_way
from songstage.engine.modelling.material import Texture
from songstage.engine.modelling.materials import U, V, noise
from songstage.engine.modelling.scenery import Gobo, Illumination

CLOUD_TILE = 70.0  # metres


def _within(hue: float, first: float, last: float) -> float:
    """The nearest hue in a range."""
    middle = (first + last) / 2
    return float(np.clip(middle + short_way(middle, hue), first, last))


@dataclass(frozen=True, eq=False)
class LowSun:
    site: Site

    @cached_property
    def moonlit(self) -> bool:
        """At night, if the palette's light is cool, or if a quiet shot's shade is teal."""
        own, quiet = self.site.palette, self.site.shot.tension < 0.6
        return self.site.daylight < 0.5 and (
            135 < own.light % 360 < 310 or (quiet and 135 < own.shade % 360 < 235)
        )

    @cached_property
    def palette(self) -> Palette:
        """The nearest hues that a clear sky can have. The user's colours, and a medium's, are kept."""
        own = self.site.palette
        if self.site.identity.palette.named or self.site.shot.lighting.medium not in (None, "pixel_art"):
            return own
        if self.moonlit:
            light = _within(own.light if own.light % 360 > 135 else own.shade, 185, 235)
            shade = _within(own.shade, light + 45, 290)
        else:  # teal and amber would blend to grey, where blue and amber blend to rose
            shade, light = _within(own.shade, 258, 305), _within(own.light, 35, 70)
        return own.model_copy(update={"shade": shade, "light": light, "saturation": 1.0, "strengths": None})

    @property
    def level(self) -> float:
        """0 on a quiet night, and 1 at the height of a day."""
        return (0.6 * self.site.daylight + 0.4 * self.site.shot.tension) * (0.6 if self.moonlit else 1)

    def shade(self, lightness: float, chroma: float) -> Colour:
        return np.array(self.palette.tone(lightness, chroma, 0))

    def light(self, lightness: float, chroma: float) -> Colour:
        return np.array(self.palette.tone(lightness, chroma * (0.7 if self.moonlit else 1), 1))

    def sky(self, **changes: Any) -> Lighting:
        """It is brightest low down and round the key, so that the land recedes in glowing layers."""
        world, level = self.site.shot.lighting, self.level
        own = {
            "zenith_colour": self.shade(lerp(0.17, 0.34, level), 0.09),
            "sky_colour": self.shade(lerp(0.3, 0.52, level), 0.125),
            "horizon_colour": self.light(lerp(0.56, 0.78, level), 0.16),
            "halo_colour": lerp(0.9, 1.8, level) * self.light(0.8, 0.15),
            "cloud_colour": self.shade(lerp(0.24, 0.42, level), 0.08),
            "cloud_cover": 0.33,
            "cloud_streak": 3.0,
            "key_colour": 2.2 * self.light(0.85, 0.13),
            "key_elevation": 0.19,
            "disc_colour": 1.25 * self.light(0.92, 0.1),
            "disc_radius": np.clip(world.disc_radius, 0.04, 0.11),
            "ridge_colour": self.shade(lerp(0.25, 0.4, level), 0.08),
            "skyline": "hills" if world.skyline in ("sea", "spires") else world.skyline,
            "fog_height": 14,
            "fog_start": 12,
            "bloom_power": 0.4,
        }
        return self.site.sky(**own | changes)

    def illumination(self, exposure: float = 1.0, **changes: Any) -> Illumination:
        ambient = exposure * lerp(0.55, 1.1, self.level) * self.shade(0.58, 0.11)
        own = {
            "key": exposure * lerp(4.0, 6.5, self.level) * self.light(0.85, 0.12),
            "above": ambient,
            "below": 0.5 * ambient,
            "fill": 0.35 * ambient,
            "haze": 0.002,
            "gobo": Gobo(_cloud_gap(), CLOUD_TILE),
        }
        return Illumination(**own | changes)


@cache
def _cloud_gap() -> Texture:
    """Thin cloud over the key, with a gap that lays a lane of light through the mark."""
    across, above = (CLOUD_TILE * ((it + 0.5) % 1 - 0.5) for it in (U, V))
    gap = smoothstep(1.5, 0.5, np.hypot(across / 3.0, (above - 1.4) / 1.7))
    return Texture.of(lerp(0.14 + 0.16 * smoothstep(0, 1.2, noise("clouds", 6, 3.0)), 1, gap))
