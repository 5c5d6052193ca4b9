"""A moon over wet ground; what glows carries the picture."""

from songstage.engine.easing import lerp
from songstage.engine.look.harmony import Gamut
from songstage.engine.look.lighting import Lighting
from songstage.engine.look.palette import Palette
from songstage.engine.look.world import World, traits


def light(palette: Palette, tension: float) -> Lighting:
    tone = palette.tone
    return Lighting(
        zenith_colour=tone(lerp(0.15, 0.19, tension), 0.045, 0),
        sky_colour=tone(lerp(0.23, 0.38, tension), lerp(0.055, 0.085, tension), 0.4),
        horizon_colour=tone(lerp(0.38, 0.63, tension), lerp(0.06, 0.1, tension), 1),
        halo_colour=tone(0.75, 0.09, 1, lerp(0.35, 0.7, tension)),
        cloud_colour=tone(0.22, 0.04, 0.2),
        cloud_cover=0.42,
        cloud_streak=1.6,
        star_power=1.0,
        key_colour=tone(0.9, 0.06, 1, lerp(1.2, 2.0, tension)),
        key_elevation=lerp(0.15, 0.24, tension),
        fill_colour=tone(0.62, 0.06, 0.3),
        disc_colour=tone(0.96, 0.035, 1, 2.4),
        disc_radius=0.05,
        disc_bite=(0.25 + 0.4 * tension if tension < 0.9 else 2.0, 0.97),
        ridge_colour=tone(0.2, 0.045, 0.3),
        ridge_height=0.075,
        fog_density=0.006,
        fog_height=14,
        shaft_power=0.25,
        bloom_power=0.5,
        ground_colour=tone(0.28, 0.04, 0.4),
        ground_wetness=0.7,
        ground_relief=0.3,
        body_colour=tone(0.42, 0.05, 0.2),
        trim_colour=tone(0.95, 0.015, 1),
        glow_colour=palette.accent_tone(0.68, 0.21, 5.5),
        gloss=0.75,
    )


WORLD = World(
    light,
    __doc__,
    traits(0.25, 0.12, 0.25, 0.38, mood=0.18, harshness=0.1, swing=0.2),
    Gamut(
        {"tonal": 1, "ramp": 0.7, "silver": 0.6, "charcoal": 0.4, "contrast": 0.5},
        lights=(45, 265),
        shades=(150, 285),
    ),
    tags=("night",),
    lead_in_trim=True,
    share=0.4,
)
