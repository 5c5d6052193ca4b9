"""Porcelain bodies in clear side light. It starts almost white, and colour floods in with the song."""

from songstage.engine.easing import lerp
from songstage.engine.look.harmony import Gamut
from songstage.engine.look.lighting import Lighting
from songstage.engine.look.palette import Palette
from songstage.engine.look.world import World, climax_share, traits


def light(palette: Palette, tension: float) -> Lighting:
    tone, peak = palette.tone, climax_share(tension)
    return Lighting(
        zenith_colour=tone(lerp(0.66, 0.36, tension) - 0.09 * peak, lerp(0.06, 0.15, tension), 0),
        sky_colour=tone(lerp(0.82, 0.58, tension) - 0.07 * peak, lerp(0.04, 0.14, tension), 0),
        horizon_colour=tone(lerp(0.94, 0.86, tension) - 0.12 * peak, 0.02 + 0.04 * tension + 0.08 * peak, 1),
        halo_colour=tone(0.92 - 0.06 * peak, 0.04 + 0.07 * peak, 1, 0.2 + 0.9 * peak),
        cloud_colour=tone(0.88 - 0.45 * peak, 0.02 + 0.08 * peak, 0.2),
        cloud_cover=0.27,
        cloud_streak=2.0,
        key_colour=tone(0.96 - 0.04 * peak, 0.045 + 0.04 * peak, 1.05, 5.0 + 1.5 * peak),
        key_elevation=lerp(0.3, 0.2, tension),
        key_aside=1.4,
        fill_colour=tone(lerp(0.62, 0.56, tension), 0.05 + 0.09 * peak, 0),
        disc_colour=tone(1.0, 0.02, 1, 0.6 + 2 * peak),
        disc_radius=0.02,
        ridge_colour=tone(0.6 - 0.3 * peak, 0.09, 0.15),
        ridge_height=0.05,
        fog_density=0.0022,
        fog_height=18,
        bloom_power=0.12 + 0.25 * peak,
        ground_colour=tone(lerp(0.88, 0.78, tension), lerp(0.012, 0.06, tension**1.5), 1),
        ground_wetness=0.2,
        ground_relief=0.25,
        body_colour=tone(0.97, 0.02, 1),
        trim_colour=tone(0.38 - 0.07 * peak, 0.16, 0),
        glow_colour=palette.accent_tone(0.66, 0.21, 1.6 + 2 * peak),
        gloss=0.3,
    )


WORLD = World(
    light,
    __doc__,
    traits(0.46, 0.6, 0.35, 0.62, mood=0.72, electronic=0.35, harshness=0.15, swing=0.2),
    Gamut({"contrast": 1, "ramp": 0.3, "silver": 0.5}, lights=(10, 90), accents=(0, 70)),
    tags=("day", "classical", "minimal", "happy"),
    lead_in_trim=True,
    share=0.45,
)
