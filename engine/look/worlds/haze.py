"""A low sun through dust, with long shadows over dunes."""

from songstage.engine.easing import lerp
from songstage.engine.look.harmony import Gamut
from songstage.engine.look.lighting import Lighting
from songstage.engine.look.palette import Palette
from songstage.engine.look.world import World, traits


def light(palette: Palette, tension: float) -> Lighting:
    tone = palette.tone
    return Lighting(
        zenith_colour=tone(lerp(0.2, 0.44, tension), 0.07, 0),
        sky_colour=tone(lerp(0.34, 0.64, tension), lerp(0.07, 0.11, tension), lerp(0.35, 0.6, tension)),
        horizon_colour=tone(lerp(0.56, 0.82, tension), 0.11, lerp(0.8, 1, tension)),
        halo_colour=tone(0.86, 0.12, 1.05, lerp(0.35, 0.85, tension)),
        cloud_colour=tone(lerp(0.28, 0.5, tension), 0.08, 0.3),
        cloud_cover=0.42,
        cloud_streak=2.4,
        key_colour=tone(0.87, 0.12, 1, lerp(1.4, 4.2, tension)),
        key_elevation=lerp(0.085, 0.19, tension),
        fill_colour=tone(0.55, 0.07, 0),
        disc_colour=tone(0.96, 0.07, 1.1, 3.0),
        disc_radius=0.032,
        ridge_colour=tone(lerp(0.3, 0.52, tension), 0.08, 0.4),
        ridge_height=0.09,
        fog_density=0.008,
        fog_height=11,
        shaft_power=1.0,
        bloom_power=0.35,
        ground_colour=tone(0.5, 0.1, 0.8),
        ground="dunes",
        ground_wetness=0,
        ground_relief=1.0,
        body_colour=tone(0.29, 0.04, 0.2),
        trim_colour=tone(0.62, 0.1, 1),
        glow_colour=palette.accent_tone(0.8, 0.16, 4.0),
        gloss=0.5,
    )


WORLD = World(
    light,
    __doc__,
    traits(0.42, 0.36, 0.4, 0.45, mood=0.58, electronic=0.15, harshness=0.3, swing=0.15),
    Gamut({"contrast": 1, "ramp": 0.7, "tonal": 0.8, "silver": 0.5}, lights=(35, 95)),
    tags=("golden-hour", "desert", "dust", "warm", "western", "nostalgic"),
    share=1.4,
)
