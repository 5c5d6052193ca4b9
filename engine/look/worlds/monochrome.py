"""A woodcut in black and bone, with one colour for what glows."""

from songstage.engine.look.harmony import Gamut
from songstage.engine.look.lighting import Lighting
from songstage.engine.look.palette import Palette
from songstage.engine.look.world import World, clear_lighting, traits


def light(palette: Palette, tension: float) -> Lighting:
    inks = palette.accent_tone(0.58, 0.21), palette.tone(0.15, 0.01, 0), palette.tone(0.89, 0.07, 1)
    return clear_lighting(palette, tension, chroma=0.1, night=1.0, medium="monochrome", inks=inks)


WORLD = World(
    light,
    __doc__,
    traits(0.85, 0.55, 0.8, 0.35, mood=0.28, electronic=0.3, harshness=0.8, swing=0.1),
    Gamut({"bone": 1}, accents=(23, 42)),
    tags=("woodcut", "monochrome", "metal", "punk"),
    share=1.1,
)
