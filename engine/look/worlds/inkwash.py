"""Black ink brushed on rice paper: wet washes, dry lines, and one colour like a seal."""

from songstage.engine.look.harmony import Gamut
from songstage.engine.look.lighting import Lighting
from songstage.engine.look.palette import Palette
from songstage.engine.look.world import World, clear_lighting, traits


def light(palette: Palette, tension: float) -> Lighting:
    tone = palette.tone
    inks = palette.accent_tone(0.57, 0.19), tone(0.19, 0.012, 0), tone(0.58, 0.02, 0), tone(0.94, 0.065, 1)
    return clear_lighting(palette, tension, chroma=0.15, medium="ink_wash", inks=inks)


WORLD = World(
    light,
    __doc__,
    traits(0.3, 0.3, 0.25, 0.55, mood=0.42, electronic=0.08, harshness=0.1, swing=0.1),
    Gamut({"silver": 1}, accents=(22, 36)),
    tags=("sumi-e", "calm"),
    share=0.25,
)
