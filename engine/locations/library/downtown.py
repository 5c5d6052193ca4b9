"""A city at human scale: an alley, a rooftop, a platform, a street corner or a ball court."""

from songstage.engine.direction.card import LocationCard
from songstage.engine.locations.parts.urban.alley import alley
from songstage.engine.locations.parts.urban.neighbourhood import corner, court
from songstage.engine.locations.parts.urban.rooftop import rooftop
from songstage.engine.locations.parts.urban.station import platform
from songstage.engine.locations.place import Place
from songstage.engine.locations.site import Site

CARD = LocationCard(
    about="A city on foot: a neon alley, a rooftop, a station platform, a street corner or a ball court.",
    tags=(
        *("city", "street", "rooftop", "train", "subway", "basketball", "car", "cyberpunk", "neon"),
        *("hip-hop", "synthwave", "funk", "soul", "electronic", "punk"),
    ),
    suits={"electronic": 0.72, "space": 0.25},
    tension=0.45,
    also_at=0.8,
)

KINDS = {
    "alley": (
        ("cyberpunk", "neon", "synthwave", "street", "rain", "japan"),
        {"electronic": 0.85, "mood": 0.3},
    ),
    "rooftop": (("rooftop", "stars", "love", "dreamy"), {"space": 0.45, "harshness": 0.15}),
    "platform": (("train", "subway", "journey", "lonely", "techno"), {"mood": 0.35, "pace": 0.55}),
    "corner": (("street", "car", "funk", "soul"), {"mood": 0.65, "electronic": 0.55}),
    "court": (("basketball", "hip-hop", "punk"), {"swing": 0.3, "space": 0.15}),
}
BUILDERS = {"alley": alley, "rooftop": rooftop, "platform": platform, "corner": corner, "court": court}


def build(site: Site) -> Place:
    return BUILDERS[site.kind(KINDS)](site)
