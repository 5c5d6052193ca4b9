"""Three inks on warm paper, under a sun that swells with the song."""

from songstage.engine.easing import lerp
from songstage.engine.look.harmony import Gamut
from songstage.engine.look.lighting import Lighting
from songstage.engine.look.palette import Palette
from songstage.engine.look.world import World, printed_lighting, traits
from songstage.engine.spec import Triple


def light(palette: Palette, tension: float) -> Lighting:
    tone = palette.tone
    return printed_lighting(
        paper=tone(lerp(0.93, 0.9, tension), lerp(0.02, 0.06, tension), 1),
        ink=tone(0.22, 0.04, 0),
        zenith_colour=tone(lerp(0.72, 0.55, tension), 0.08, 0),
        sky_colour=tone(lerp(0.9, 0.8, tension), lerp(0.025, 0.15, tension**2), 1),
        cloud_colour=tone(0.97, 0.015, 1),
        disc_colour=palette.accent_tone(0.64, 0.21),
        disc_radius=lerp(0.07, 0.21, tension),
        ridge_colour=tone(0.5, 0.06, 0),
        body_colour=tone(0.47, 0.1, 0),
        trim_colour=tone(0.86, 0.15, 1),
        glow_colour=palette.accent_tone(0.68, 0.21),
    )


def print_inks(palette: Palette) -> tuple[Triple, ...]:
    tone, black = palette.tone, palette.tone(0.22, 0.04, 0)
    return (
        palette.accent_tone(0.64, 0.21),
        black,
        tone(0.5, 0.1, 0),
        tone(0.82, 0.14, 1),
        tone(0.95, 0.02, 1),
        black,
    )


WORLD = World(
    light,
    __doc__,
    traits(0.48, 0.48, 0.76, 0.45, mood=0.78, electronic=0.45, harshness=0.35, swing=0.2),
    Gamut({"contrast": 1, "ramp": 0.3, "charcoal": 0.3}, lights=(35, 98), accents=(0, 50)),
    tags=("print", "poster", "punk", "playful"),
    print_inks=print_inks,
    share=0.08,
)
