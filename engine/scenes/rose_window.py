"""A rose window of kit pieces: rings that turn against each other, rising out of the ground behind the protagonist."""

from collections.abc import Callable

import numpy as np

from songstage.engine.curves import TAU, lerp, smoothstep
from songstage.engine.direction.camera import Rig, Subject
from songstage.engine.direction.shot import SceneCard
from songstage.engine.rng import Rng
from songstage.engine.scenes import layout
from songstage.engine.scenes.frame import Batch, Frame
from songstage.engine.scenes.take import Take
from songstage.engine.transforms import vectors

CARD = SceneCard(
    name="rose-window",
    family="field",
    about="Rings of kit pieces turn against each other behind the protagonist, like a rose window.",
    roles=("protagonist", "relic", "token"),
    suits={"intricate": 0.7},
    tension=0.75,
)

FIRST_RADIUS, FIRST_DEPTH = 12.5, 9.0  # metres, clear of the protagonist however it turns
RINGS = (2, 7)
SECONDS_A_RING = 0.045  # for a pulse on its way out


def stage(take: Take) -> Callable[[float], Frame]:
    shot, rng, view = take.shot, Rng(take.shot.place), Rng(take.shot.seed)
    lead = take.subject("protagonist")
    subject = Subject(lead.centre, lead.radius * (1 if shot.size == "close" else 1.35))
    rig = Rig(shot, subject, view.sign("side") * view.uniform("off axis", 0.1, 0.4), swing=0.7)
    hub = take.subject("protagonist", whole=True).centre

    rings = []
    radius, depth = FIRST_RADIUS, FIRST_DEPTH
    for index in range(round(lerp(*RINGS, take.growth))):
        role = ("relic", "token")[index % 2]
        length = (0.42 if role == "relic" else 0.22) * radius * rng.uniform(f"length {index}", 0.9, 1.1)
        scale = length / take.size(role)[2]
        count = min(
            40,
            int(TAU * radius / (rng.uniform(f"gap {index}", 1.15, 1.5) * scale * take.size(role)[:2].max())),
        )
        level = layout.detail_level(0.8 * length, rig.distance + depth, shot.framing.lens)
        rings.append(
            (index, role, radius, depth, length, scale, TAU * np.arange(count) / count, min(int(level), 1))
        )
        radius, depth = radius + 1.05 * length, depth + 0.45 * length

    def window(t: float) -> list[Batch]:
        batches = []
        for index, role, radius, depth, length, scale, spokes, level in rings:
            lag = SECONDS_A_RING * index
            angle = spokes + (-1) ** index * 0.4 / radius * take.rhythm.step(t - lag) * lerp(
                0.5, 1, shot.liveliness
            )
            spread = radius * lerp(0.94, 1.04, take.rhythm.opening(t))
            roots = hub + vectors(-depth, -spread * np.sin(angle), spread * np.cos(angle))
            # A piece shrinks away as the ring carries it down to the ground.
            risen = smoothstep(0, 0.7 * length, roots[:, 2] + length * np.minimum(np.cos(angle), 0))
            up = risen > 0.01
            batches += take.troupe(
                role, t, roots[up], bank=angle[up], scale=scale * risen[up], lag=lag, level=level
            )
        return batches

    def frame(t: float) -> Frame:
        return Frame(
            rig.camera(take.rhythm, t),
            rig.key_azimuth if shot.lighting.key_aside else np.pi + 0.3 * rig.azimuth,
            [*take.troupe("protagonist", t, (0, 0, 0), heading=take.best_side("protagonist")), *window(t)],
            take.lamp("protagonist", t),
            take.markings("rings", 5.0, t, shade=(0, 0, 0.7 * lead.radius)),
        )

    return frame
