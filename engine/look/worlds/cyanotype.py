"""Pale lines on paper soaked in one deep dye."""

from songstage.engine.easing import lerp
from songstage.engine.look.lighting import Lighting
from songstage.engine.look.palette import Palette
from songstage.engine.look.world import Scheme, World, printed_lighting, traits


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


WORLD = World(
    light,
    __doc__,
    traits(0.58, 0.16, 0.52, 0.36, mood=0.5, electronic=0.8, harshness=0.12, swing=0.25),
    (
        Scheme((262, 240, 50, 290, 290), ("cold", "jazz"), {"mood": 0.4}),
        Scheme((215, 180, 30, 255, 245), ("cold",), {"mood": 0.5}),
        Scheme((350, 20, 75, 295, 320), ("warm", "love"), {"mood": 0.5}),
        Scheme((300, 320, 45, 260, 255), ("dreamy",), {"mood": 0.45}),
    ),
    tags=("print", "blueprint", "jazz"),
)
