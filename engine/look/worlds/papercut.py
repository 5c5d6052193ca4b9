"""Sheets of coloured paper, cut and stacked, with soft shadows between them."""

from songstage.engine.look.harmony import Gamut
from songstage.engine.look.lighting import Lighting
from songstage.engine.look.palette import Palette
from songstage.engine.look.world import World, clear_lighting, traits


def light(palette: Palette, tension: float) -> Lighting:
    tone = palette.tone
    papers = (
        tone(0.24, 0.055, -0.2),
        tone(0.35, 0.08, -0.1),
        tone(0.47, 0.1, 0),
        tone(0.62, 0.1, 0.1),
        tone(0.79, 0.11, 1),
        tone(0.88, 0.07, 1),
        tone(0.96, 0.025, 1),
    )
    inks = palette.accent_tone(0.66, 0.19), *papers
    return clear_lighting(palette, tension, chroma=0.3, medium="cut_paper", inks=inks)


WORLD = World(
    light,
    __doc__,
    traits(0.4, 0.45, 0.5, 0.6, mood=0.75, electronic=0.2, harshness=0.2, swing=0.3),
    Gamut({"ramp": 0.3, "contrast": 1, "tonal": 0.3}, lights=(35, 95), shades=(160, 275), accents=(5, 55)),
    tags=("cut-paper", "lullaby"),
    share=0.16,
)
