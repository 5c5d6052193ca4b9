"""A rose window of kit pieces: rings that turn against each other, rising behind the protagonist."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from songstage.engine.direction.camera import Rig, Subject
from songstage.engine.direction.card import SceneCard
from songstage.engine.easing import TAU, lerp
from songstage.engine.rng import Rng
from songstage.engine.scenes.frame import Batch, Frame, FrameAt
from songstage.engine.scenes.take import Take
from songstage.engine.transforms import vectors

CARD = SceneCard(
    name="rose-window",
    family="field",
    about="Rings of kit pieces turn against each other behind the protagonist, like a rose window.",
    roles=("protagonist", "relic", "token", "tracery"),
    consumes=("low", "beat", "tension"),
    suits={"intricate": 0.7},
    tags=("portrait", "church", "mandala"),
    tension=0.9,
    repertoire=0.15,
)

LEAD_SCALE = 0.85
FIRST_RADIUS, FIRST_DEPTH = 8.5, 8.0  # metres, clear of the protagonist however it turns
RINGS = (2, 6)
RING_LAG = 0.03  # seconds that a pulse takes from one ring to the next


class Ring(NamedTuple):
    role: str
    radius: float  # where its pieces are rooted
    depth: float
    scale: float
    spokes: NDArray[np.float64]


def stage(take: Take) -> FrameAt:
    shot, view = take.shot, Rng(take.shot.seed)
    lead = take.subject("protagonist", LEAD_SCALE)
    subject = Subject(lead.centre, lead.radius * {"wide": 1.25, "medium": 1.25, "close": 1.15}[shot.size])
    low_shot = shot.reframed(pitch=min(shot.framing.pitch, 0.2))  # the rings are unclear from above
    rig = Rig(low_shot, subject, shot.framing.side * view.uniform("off axis", 0.0, 0.22), swing=0.6)
    facing = take.best_side("protagonist")
    hub = take.subject("protagonist", LEAD_SCALE, whole=True).centre
    rings = _rings(take)

    def window(t: float) -> list[Batch]:
        batches = []
        for index, ring in enumerate(rings):
            lag, centre = RING_LAG * index, hub - (ring.depth, 0, 0)
            angle = ring.spokes + (-1) ** index * 0.4 / ring.radius * take.rhythm.step(t) * shot.haste
            roots = centre + ring.radius * vectors(0, -np.sin(angle), np.cos(angle))
            batches += take.troupe(
                ring.role, t, roots, bank=angle, scale=ring.scale, lag=lag, level=min(index, 1)
            )
            across = 1.97 * ring.radius / take.size("tracery")[2]
            batches += take.troupe(
                "tracery", t, centre - (0, 0, 0.985 * ring.radius), scale=across, lag=lag, glow=0.6
            )
        return batches

    def frame(t: float) -> Frame:
        protagonist = take.troupe("protagonist", t, (0, 0, 0), heading=facing, scale=LEAD_SCALE)
        return Frame(
            rig.camera(take.rhythm, t),
            rig.key_azimuth if shot.lighting.key_aside else np.pi + rig.azimuth,
            [*protagonist, *window(t)],
            take.lamp("protagonist", t, scale=LEAD_SCALE),
            take.markings("rings", 5.0, t),
        )

    return frame


def _rings(take: Take) -> list[Ring]:
    """Return rings of short and long pieces alternately, each starting at the tips of the one inside it."""
    rng = Rng(take.shot.place)
    rings, radius = [], FIRST_RADIUS
    for index in range(round(lerp(*RINGS, take.growth))):
        role, share = (("token", 0.27), ("relic", 0.42))[index % 2]
        length = share * radius * rng.uniform(f"length {index}", 0.9, 1.1)
        scale = length / take.size(role)[2]
        width = scale * take.size(role)[:2].max()
        count = min(48, int(TAU * (radius + length / 3) / (rng.uniform(f"gap {index}", 1.0, 1.15) * width)))
        rings.append(Ring(role, radius, FIRST_DEPTH + 0.5 * index, scale, TAU * np.arange(count) / count))
        radius += 1.1 * length
    return rings
