"""A black sun and a burning horizon, over cooled slag."""

from songstage.engine.easing import lerp
from songstage.engine.look.harmony import Gamut
from songstage.engine.look.lighting import Lighting
from songstage.engine.look.palette import Palette
from songstage.engine.look.world import World, traits


def light(palette: Palette, tension: float) -> Lighting:
    tone = palette.tone
    return Lighting(
        zenith_colour=tone(0.15, 0.02, 0),
        sky_colour=tone(lerp(0.21, 0.3, tension), lerp(0.03, 0.08, tension), 0.35),
        horizon_colour=tone(lerp(0.46, 0.68, tension), lerp(0.12, 0.19, tension), 1),
        halo_colour=tone(0.66, 0.19, 1.1, lerp(0.45, 0.9, tension)),
        cloud_colour=tone(0.17, 0.02, 0.3),
        cloud_cover=0.55,
        cloud_streak=1.2,
        star_power=0.2,
        key_colour=tone(0.76, 0.16, 1.15, lerp(2.0, 3.4, tension)),
        key_elevation=0.22,
        fill_colour=tone(0.58, 0.05, -1.5),
        disc_colour=tone(0.88, 0.12, 1.3, 3.0),
        disc_radius=0.085,
        disc_bite=(lerp(0.06, 0.015, tension), 0.96),
        ridge_colour=tone(0.17, 0.03, 0.6),
        ridge_height=0.12,
        fog_density=0.005,
        fog_height=8,
        shaft_power=0.6,
        bloom_power=0.5,
        ground_colour=tone(0.26, 0.015, 0),
        ground="plates",
        vein_colour=palette.accent_tone(0.62, 0.2, lerp(0.3, 2.2, tension)),
        ground_wetness=0.3,
        ground_relief=0.8,
        body_colour=tone(0.34, 0.012, 0),
        trim_colour=tone(0.76, 0.02, 1),
        glow_colour=palette.accent_tone(0.7, 0.19, 5.0),
        gloss=0.8,
    )


WORLD = World(
    light,
    __doc__,
    traits(0.9, 0.6, 0.85, 0.35, mood=0.2, electronic=0.4, harshness=0.9, swing=0.1),
    Gamut({"charcoal": 1, "bone": 1, "tonal": 0.6, "contrast": 0.3}, lights=(15, 70), accents=(25, 75)),
    tags=("eclipse", "fire", "lava", "metal", "angry", "gothic"),
    share=3,
)
