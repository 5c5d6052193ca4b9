"""A club, or a room made of light."""

from songstage.engine.direction.card import LocationCard
from songstage.engine.locations.parts.venues.club_disco import disco
from songstage.engine.locations.parts.venues.club_infinity import infinity_room
from songstage.engine.locations.parts.venues.club_tunnel import tunnel
from songstage.engine.locations.parts.venues.club_warehouse import warehouse
from songstage.engine.locations.place import Place
from songstage.engine.locations.site import Site

CARD = LocationCard(
    about="A club: a neon tunnel, a warehouse rave, a disco with a lit floor, or a room of hanging lights.",
    tags=(
        *("club", "rave", "tunnel", "mirrorball"),
        *("neon", "dance", "disco", "funk", "techno", "trance"),
        *("synthwave", "electronic", "chaotic", "hip-hop", "bass-music"),
    ),
    suits={"electronic": 0.9, "pace": 0.6},
    tension=0.8,
    also_at=0.45,
    worlds={"gallery": 0.5, "saltflat": 0.5},
)

KINDS = {
    "tunnel": (("tunnel", "synthwave", "sci-fi"), {"electronic": 0.9, "angular": 0.6, "harshness": 0.3}),
    "warehouse": (
        ("rave", "techno", "industrial", "bass-music"),
        {"harshness": 0.55, "mood": 0.3, "pace": 0.7},
    ),
    "disco": (("disco", "mirrorball", "funk"), {"mood": 0.75, "electronic": 0.6, "space": 0.2}),
    "infinity": (("trance", "lantern", "dreamy", "ambient"), {"harshness": 0.1, "space": 0.6, "pace": 0.3}),
}
BUILDERS = {"tunnel": tunnel, "warehouse": warehouse, "disco": disco, "infinity": infinity_room}


def build(site: Site) -> Place:
    return BUILDERS[site.kind(KINDS)](site)
