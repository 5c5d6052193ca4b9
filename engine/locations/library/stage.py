"""A concert stage, with a light show and a crowd."""

from songstage.engine.direction.card import LocationCard
from songstage.engine.locations.parts.venues.stage_arena import arena
from songstage.engine.locations.parts.venues.stage_festival import festival
from songstage.engine.locations.parts.venues.stage_metal import metal_show
from songstage.engine.locations.parts.venues.stage_theatre import theatre
from songstage.engine.locations.place import Place
from songstage.engine.locations.site import Site

CARD = LocationCard(
    about="A concert stage with a light show and a crowd: an arena, a metal show, a theatre or a festival.",
    tags=(
        *("concert", "crowd", "fire"),
        *("instrument", "rock", "pop", "metal", "punk", "jazz", "blues"),
        *("soul", "piano", "reggae", "angry", "dance", "hip-hop", "gospel", "happy"),
    ),
    suits={"electronic": 0.3, "space": 0.25, "pace": 0.7},
    tension=0.85,
    also_at=0.5,
    worlds={"gallery": 0.6, "saltflat": 0.7},
)

KINDS = {
    "arena": (("pop", "rock", "neon"), {"electronic": 0.75, "harshness": 0.35}),
    "metal": (("metal", "punk", "fire"), {"harshness": 1.0, "mood": 0.25, "electronic": 0.25}),
    "theatre": (
        ("jazz", "blues", "soul", "piano", "period"),
        {"electronic": 0.05, "harshness": 0.0, "swing": 0.3},
    ),
    "festival": (("reggae", "folk", "summer", "sunset"), {"mood": 0.95, "harshness": 0.3, "electronic": 0.3}),
}
BUILDERS = {"arena": arena, "metal": metal_show, "theatre": theatre, "festival": festival}


def build(site: Site) -> Place:
    return BUILDERS[site.kind(KINDS)](site)
