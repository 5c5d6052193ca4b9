"""Pale lines on paper soaked in one deep dye."""

from songstage.engine.easing import lerp
from songstage.engine.look.harmony import Gamut
from songstage.engine.look.lighting import Lighting
from songstage.engine.look.palette import Palette
from songstage.engine.look.world import World, printed_lighting, traits
from songstage.engine.spec import Triple


def light(palette: Palette, tension: float) -> Lighting:
    tone = palette.tone
    return printed_lighting(
        paper=tone(lerp(0.3, 0.52, tension), lerp(0.08, 0.13, tension), 0.6),
        ink=tone(0.13, 0.04, 0),
        zenith_colour=tone(0.18, 0.06, 0),
        sky_colour=tone(lerp(0.23, 0.36, tension), 0.1, 0.2),
        cloud_colour=tone(lerp(0.42, 0.56, tension), 0.1, 1),
        star_power=1.0,
        disc_colour=palette.accent_tone(0.78, 0.15),
        disc_radius=lerp(0.05, 0.14, tension),
        ridge_colour=tone(0.24, 0.08, 0),
        body_colour=tone(0.92, 0.03, 1),
        trim_colour=tone(0.68, 0.11, 1),
        glow_colour=palette.accent_tone(0.74, 0.19),
    )


def print_inks(palette: Palette) -> tuple[Triple, ...]:
    tone, pale = palette.tone, palette.tone(0.94, 0.02, 1)
    dyes = tone(0.2, 0.06, 0), tone(0.32, 0.1, 0.2), tone(0.46, 0.12, 0.6), tone(0.7, 0.09, 1)
    return palette.accent_tone(0.76, 0.16), *dyes, pale, pale


WORLD = World(
    light,
    __doc__,
    traits(0.58, 0.16, 0.52, 0.36, mood=0.5, electronic=0.8, harshness=0.12, swing=0.25),
    Gamut({"tonal": 1}, lights=(200, 265), shades=(215, 285)),
    tags=("print", "blueprint", "jazz"),
    print_inks=print_inks,
    share=0.06,
)
