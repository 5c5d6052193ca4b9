"""What every flight shares: the song's vehicles in formation, and the protagonist waiting at the climax."""

from dataclasses import replace

import numpy as np

from songstage.engine.curves import lerp
from songstage.engine.direction.course import Points
from songstage.engine.direction.flight import Flight
from songstage.engine.scenes.frame import Batch, Lamp
from songstage.engine.scenes.take import Take

FORMATION_ROLES = ("vehicle", "protagonist")
HULL = 0.2  # a vehicle's radius without its wake, against its length with it
SHORT_WAKE = np.diag([0.42, 0.55, 0.55, 1])
# Metres ahead of the leader, toward the middle of the frame, and above it.
WINGMEN = np.array([(16, 9.5, 2.2), (29, 1.0, 5.4), (44, 10.0, 6.0), (60, 3.0, 2.0)])


def formation(take: Take, flight: Flight, t: float, wingmen: int | None = None) -> list[Batch]:
    """The leader, and unless told otherwise as many wingmen as the story has gathered."""
    count = round(lerp(-0.4, len(WINGMEN), take.growth)) if wingmen is None else wingmen
    inward = np.sign(take.shot.framing.anchor[0])
    flyers = [flight.flyer(t)]
    for index, (ahead, aside, above) in enumerate(WINGMEN[:count] * flight.leader_radius / 2.6):
        weave = 0.5 * np.sin(t * (0.6 + 0.13 * index) + 2 * index)
        flyers.append(flight.flyer(t, ahead, inward * aside + weave, above))
    spec = take.actors["vehicle"]
    scale = flight.leader_radius / (HULL * spec.scale)
    belly = scale * (spec.placement.hover + spec.scale * take.bodies["vehicle"].pivot[2])
    batches = take.starring(
        take.troupe(
            "vehicle",
            t,
            np.array([flyer.position for flyer in flyers]) - (0, 0, belly),
            heading=[flyer.heading for flyer in flyers],
            pitch=[flyer.pitch for flyer in flyers],
            bank=[-flyer.bank for flyer in flyers],
            scale=scale,
            lag=0.1 * np.arange(len(flyers)),
            level=np.arange(len(flyers)) > 1,
            covered=8 * t,
        )
    )
    # Paler than anything it flies among, unless the world is pale itself.
    if not take.shot.lighting.printed and max(take.shot.lighting.trim_colour) > 0.3:
        batches = [replace(batch, paints=("trim", "body", "glow")) for batch in batches]
    wake = take.bodies["vehicle"].pieces.get("wake")  # at full length it would reach the lens
    return [replace(it, matrices=it.matrices @ SHORT_WAKE) if it.piece is wake else it for it in batches]


def leaders_lamp(take: Take, flight: Flight, t: float) -> Lamp:
    return replace(take.lamp("vehicle", t), position=flight.flyer(t).position, reach=2 * flight.leader_radius)


def colossus(take: Take, t: float, centre: Points, radius: float, facing: float) -> list[Batch]:
    """The protagonist at a landscape's scale, for the climax alone."""
    if take.shot.act != "climax":
        return []
    whole = take.subject("protagonist", whole=True)
    scale = radius / whole.radius
    batches = take.troupe("protagonist", t, centre - scale * whole.centre, heading=facing, scale=scale)
    # Its shadow would black out the land, and it stands beyond where the land sinks from sight.
    return [replace(batch, casts_shadow=False, sinks=False) for batch in batches]
