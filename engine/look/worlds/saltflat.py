"""A sheet of still water that doubles a clouded morning, from the cold before dawn to a blaze."""

from songstage.engine.easing import lerp, smoothstep
from songstage.engine.look.harmony import Gamut
from songstage.engine.look.lighting import Lighting
from songstage.engine.look.palette import Palette
from songstage.engine.look.world import World, climax_share, traits


def light(palette: Palette, tension: float) -> Lighting:
    tone, peak = palette.tone, climax_share(tension)
    dawn = float(smoothstep(0.05, 0.45, tension))
    blaze = float(smoothstep(0.8, 0.92, tension))  # no shot lies between, where the hues would turn to mud
    warmth = lerp(0.12, 1, dawn)
    horizon = lerp(0.7, 0.9, tension) - 0.06 * peak, lerp(0.06, 0.075, dawn) + 0.09 * peak
    return Lighting(
        zenith_colour=tone(lerp(0.31, 0.52, tension) - 0.06 * peak, lerp(0.08, 0.13, tension), 0),
        sky_colour=tone(lerp(0.5, 0.77, tension), lerp(0.08, 0.12, tension), lerp(0.06, 1, blaze)),
        horizon_colour=tone(*horizon, warmth),
        halo_colour=tone(0.92 - 0.1 * peak, 0.07 + 0.09 * peak, 1, lerp(0.25, 0.5, dawn) + 0.4 * peak),
        cloud_colour=tone(lerp(0.56, 0.88, tension) - 0.3 * peak, 0.05 + 0.05 * peak, 0.15),
        cloud_cover=0.5,
        key_colour=tone(0.94 - 0.08 * peak, 0.06 + 0.07 * peak, 1, lerp(2.0, 3.2, tension)),
        key_elevation=lerp(0.09, 0.3, tension) - 0.14 * peak,
        key_aside=0.75 - 0.5 * peak,
        fill_colour=tone(0.68 + 0.06 * peak, 0.06, blaze),
        disc_colour=tone(0.98, 0.03, 1, 2.5),
        disc_radius=0.02,
        ridge_colour=tone(0.5, 0.07, 0.1),
        ridge_height=0.045,
        fog_density=0.0035,
        fog_height=10,
        shaft_power=0.2,
        bloom_power=0.2,
        ground_colour=tone(0.72, 0.06, blaze),
        ground="plates",
        vein_colour=tone(0.9, 0.02, 1, 0.35),
        ground_wetness=1.0,
        ground_relief=0.12,
        body_colour=palette.accent_tone(0.52, 0.18),
        trim_colour=tone(0.3, 0.03, 0),
        glow_colour=tone(0.9, 0.1, 1.0, 2.0),
        gloss=0.55,
    )


WORLD = World(
    light,
    __doc__,
    traits(0.32, 0.28, 0.15, 0.74, mood=0.65, electronic=0.2, harshness=0.15, swing=0.2),
    Gamut(
        {"contrast": 1, "silver": 0.5, "tonal": 0.3}, lights=(35, 215), shades=(185, 275), accents=(10, 50)
    ),
    tags=("dawn", "calm", "folk"),
)
