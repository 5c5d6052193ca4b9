"""A console game: square pixels, a small palette, and dithered skies."""

from songstage.engine.look.harmony import Gamut
from songstage.engine.look.lighting import Lighting
from songstage.engine.look.palette import Palette
from songstage.engine.look.world import World, clear_lighting, traits

# The lightness and the chroma of each step of a ramp.
STEPS = (
    (0.15, 0.04),
    (0.26, 0.08),
    (0.37, 0.11),
    (0.49, 0.14),
    (0.61, 0.15),
    (0.73, 0.14),
    (0.85, 0.11),
    (0.96, 0.04),
)


def light(palette: Palette, tension: float) -> Lighting:
    # A ramp leans toward the shade as it darkens, and toward the light as it pales.
    shades = [palette.tone(lightness, chroma, 0.6 * lightness - 0.25) for lightness, chroma in STEPS]
    lights = [palette.tone(lightness, chroma, min(0.3 + lightness, 1.1)) for lightness, chroma in STEPS]
    glows = [palette.accent_tone(lightness, 1.3 * chroma) for lightness, chroma in STEPS]
    inks = palette.accent_tone(0.66, 0.2), *shades, *lights, *shades[:2], *glows[2:]
    return clear_lighting(palette, tension, chroma=1.0, night=0.5, medium="pixel_art", inks=inks)


WORLD = World(
    light,
    __doc__,
    traits(0.72, 0.8, 0.6, 0.55, mood=0.6, electronic=0.9, harshness=0.38, swing=0.1),
    Gamut({"ramp": 1, "contrast": 1.5}, lights=(350, 450), shades=(190, 300)),
    tags=("pixel-art", "chiptune", "electronic"),
    share=0.3,
)
