"""A vast sun sinking into a saturated sky, over black glass."""

from songstage.engine.easing import lerp
from songstage.engine.look.harmony import Gamut
from songstage.engine.look.lighting import Lighting
from songstage.engine.look.palette import Palette
from songstage.engine.look.world import World, traits


def light(palette: Palette, tension: float) -> Lighting:
    tone = palette.tone
    return Lighting(
        zenith_colour=tone(lerp(0.18, 0.28, tension), 0.09, 0),
        sky_colour=tone(lerp(0.28, 0.5, tension), lerp(0.09, 0.16, tension), lerp(0.15, 0.4, tension)),
        horizon_colour=tone(lerp(0.44, 0.7, tension), 0.18, lerp(0.6, 0.85, tension)),
        halo_colour=tone(0.72, 0.18, 1, lerp(0.3, 0.55, tension)),
        cloud_colour=tone(0.27, 0.1, 0.2),
        cloud_cover=0.36,
        cloud_streak=4.0,
        star_power=0.7,
        key_colour=tone(0.78, 0.16, 1, 2.6),
        key_elevation=lerp(0.06, 0.15, tension),
        fill_colour=tone(0.62, 0.09, -0.15),
        disc_colour=tone(0.84, 0.16, 1.4, lerp(0.6, 0.85, tension)),
        disc_radius=0.125,
        ridge_colour=tone(0.22, 0.08, 0.1),
        ridge_height=0.055,
        fog_density=0.004,
        fog_height=10,
        shaft_power=0.3,
        bloom_power=0.45,
        ground_colour=tone(0.23, 0.07, 0),
        ground_wetness=0.88,
        ground_relief=0.15,
        body_colour=tone(0.33, 0.05, 0),
        trim_colour=tone(0.85, 0.03, 0.6),
        glow_colour=palette.accent_tone(0.74, 0.17, 3.4),
        gloss=0.9,
    )


WORLD = World(
    light,
    __doc__,
    traits(0.74, 0.82, 0.55, 0.5, mood=0.45, electronic=0.85, harshness=0.58, swing=0.1),
    Gamut({"ramp": 1, "contrast": 1, "tonal": 0.3, "charcoal": 0.3}, lights=(165, 425)),
    tags=("sunset", "neon", "synthwave", "electronic"),
    share=0.8,
)
