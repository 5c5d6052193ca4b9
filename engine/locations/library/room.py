"""A small room at night, with rain on the window."""

import numpy as np

from songstage.engine.colour import LUMA_WEIGHTS
from songstage.engine.direction.card import LocationCard
from songstage.engine.direction.vantage import Vantage
from songstage.engine.easing import lerp
from songstage.engine.locations.parts.brightness import at_peak
from songstage.engine.locations.parts.interiors.cafe import cafe
from songstage.engine.locations.parts.interiors.paints import blend
from songstage.engine.locations.parts.interiors.rainy_view import Outlook, running_water, view
from songstage.engine.locations.parts.interiors.room_decor import Decor
from songstage.engine.locations.parts.interiors.room_lamps import WARM
from songstage.engine.locations.parts.interiors.room_shell import BACK
from songstage.engine.locations.parts.interiors.rooms import attic, loft, parlour
from songstage.engine.locations.parts.varied_vantages import varied
from songstage.engine.locations.place import Place
from songstage.engine.locations.site import Site
from songstage.engine.modelling.lights import spots
from songstage.engine.modelling.particles import Particles
from songstage.engine.modelling.scenery import Illumination
from songstage.engine.transforms import vectors

CARD = LocationCard(
    about="A small room at night with rain on the window: a loft, an attic, a cafe or a parlour with a fire.",
    tags=(
        *("home", "indoors", "cafe", "rain", "cat", "drink"),
        *("intimate", "lo-fi", "jazz", "piano", "sad", "lonely", "nostalgic", "love", "lullaby"),
    ),
    suits={"space": 0.15, "harshness": 0.1, "pace": 0.25, "mood": 0.5},
    tension=0.25,
    also_at=0.55,
    worlds={"gallery": 0.6, "saltflat": 0.6},
)

KINDS = {
    "loft": (("home", "lo-fi", "city", "hip-hop"), {"electronic": 0.6}),
    "attic": (("home", "dreamy", "lullaby", "nostalgic"), {"electronic": 0.35, "swing": 0.1}),
    "cafe": (("cafe", "drink", "jazz", "blues", "soul"), {"swing": 0.6}),
    "parlour": (("home", "fire", "piano", "folk", "classical", "forest"), {"electronic": 0.1}),
}
BUILDERS = {"loft": loft, "attic": attic, "cafe": cafe, "parlour": parlour}
OUTLOOKS: dict[str, tuple[Outlook, ...]] = {
    "loft": ("towers", "street"),
    "attic": ("roofs", "pines", "towers"),
    "cafe": ("street", "roofs"),
    "parlour": ("pines", "roofs"),
}
SCALES = 1.13, 1.22  # of a real room, since the lead is taller than a person
WOODS = [(0.22, 0.1, 0.04), (0.14, 0.06, 0.03), (0.3, 0.17, 0.08), (0.48, 0.38, 0.26), (0.06, 0.05, 0.05)]
PAINTS = [(0.03, 0.13, 0.12), (0.04, 0.08, 0.2), (0.22, 0.09, 0.12), (0.12, 0.16, 0.09), (0.24, 0.22, 0.2)]
DUSKS = [(0.08, 0.34, 1.0), (0.04, 0.7, 1.0), (0.22, 0.24, 1.0), (0.15, 1.0, 0.7)]

VANTAGES = [  # all have the window behind the lead
    Vantage("wide", (4.9, -0.6, 1.1), (4.9, 0.4, 1.2), 0.39, (0.0, -0.12), 0.35),
    Vantage("wide", (3.9, -0.35, 0.35), (4.5, 0.25, 0.4), 0.44, (-0.1, -0.15), 0.35),  # from the floor
    Vantage("wide", (4.3, -1.2, 0.8), (4.6, -0.5, 0.8), 0.4, (0.2, -0.1), 0.4),
    Vantage("medium", (3.9, -0.5, 1.0), (3.9, 0.4, 1.0), 0.32, (0.2, 0.0), 0.8),
    Vantage("medium", (3.1, -1.2, 0.9), (3.4, -0.5, 0.9), 0.38, (-0.25, -0.05), 0.8),
    Vantage("medium", (3.0, -0.4, 0.5), (3.0, 0.4, 0.5), 0.42, (-0.1, -0.05), 0.7),
    Vantage("close", (2.6, -0.6, 1.5), (2.6, 0.5, 1.5), 0.27, (0.35, -0.25), 1.0),
    Vantage("close", (1.7, 1.0, 1.4), (2.0, 0.4, 1.4), 0.36, (0.3, -0.25), 1.0),
    Vantage("close", (1.9, -0.9, 1.1), (2.1, -0.3, 1.1), 0.38, (-0.3, -0.2), 0.9),
]


def build(site: Site) -> Place:
    rng, kind, tension = site.rng, site.kind(KINDS), site.shot.tension
    mirror = np.array([1, rng.sign("side"), 1])
    cold = at_peak(blend(np.array(rng.pick("dusk", DUSKS)), at_peak(site.shade(0.65, 0.14)), 0.25))
    cold *= min(0.36 / (LUMA_WEIGHTS @ cold), 1)  # or a green dusk would look like day
    sky = cold * lerp(0.85, 1.0, site.daylight)
    neon = at_peak(site.accent(0.68, 0.22))
    decor = Decor(
        rng,
        wood=np.array(rng.pick("wood", WOODS)),
        paint=lerp(site.shade(0.45, 0.06), np.array(rng.pick("paint", PAINTS)), 0.7),
        cloth=lerp(site.accent(0.52, 0.13), np.array([0.3, 0.1, 0.04]), 0.3),
        neon=neon,
        rain=1.3 * sky + 0.1,
        bulbs=np.array([WARM, WARM, neon if site.shot.act == "climax" else WARM]),
    )
    outside = view(
        rng.pick("outlook", OUTLOOKS[kind]),
        int(rng.uniform("view", 0, 8)),
        [sky, (1.2 + tension) * WARM, 1.2 * neon],
    )
    room = BUILDERS[kind](decor) + outside.placed((BACK + 1, 0, 0))
    room = room.placed(stretch=mirror).merged().placed(scale=rng.uniform("scale", *SCALES))
    front_light = spots((2.2, 2.0, 2.3) * mirror, (0, 0, 1.2), (2.3, 1.6, 1.0), 0.36, scatter=0)
    rim = spots((-1.3, -1.7, 0.9) * mirror, (0, 0, 1.6), 3.5 * lerp(cold, 1, 0.4), 0.45, scatter=0)
    rain = Particles(
        round(300 + 500 * tension),
        (-6, -4, -1),
        (-3, 4, 5),
        2 * sky + 0.2,
        0.004,
        (0, 0.6, -6),
        0,
        0.04,
        0.35,
    )
    dust = Particles(160, (-2.4, -2, 0.2), (2.5, 2, 3), 2 * cold + 1, 0.003, (0.02, 0.01, 0.01), in_key=0.9)
    return Place(
        parts=[*room.props, front_light, rim, rain, dust],
        moving=room.moving(site.rhythm),
        sky=site.indoors(
            0.6 * sky, 0.002, key_elevation=rng.uniform("key height", 0.54, 0.62), bloom_power=0.32
        ),
        illumination=Illumination(
            key=lerp(cold, 1.0, 0.15) * (3.0 + 1.0 * tension),
            above=0.045 * cold,
            below=0.03 * cold + 0.012 * WARM,
            fill=0.03 * cold,
            haze=0.002,
            shafts=0.005,
            gobo=running_water(),
            indoor_fog=0.05 * cold,
        ),
        key_azimuth=np.pi + rng.sign("key side") * rng.uniform("key", 0.25, 0.45),
        vantages=varied(VANTAGES, rng, mirror[1]),
        dressed=np.pi,
        marks=vectors([[-1.1], [0.1], [1.2]], np.outer((0.85, 1.3, 0.85), (-1, 1)), 0).reshape(-1, 3),
        shadow_radius=7.0,
    )
