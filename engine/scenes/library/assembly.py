"""The protagonist above a field of the chorus, circled by the camera."""

import numpy as np

from songstage.engine.audio.signals import LOW
from songstage.engine.direction.camera import Rig
from songstage.engine.direction.card import SceneCard
from songstage.engine.easing import lerp, smoothstep
from songstage.engine.rng import Rng
from songstage.engine.scenes.frame import Batch, Frame, FrameAt
from songstage.engine.scenes.groups.flock import circling_flock
from songstage.engine.scenes.sets import layout
from songstage.engine.scenes.take import Take
from songstage.engine.transforms import vectors

CARD = SceneCard(
    name="assembly",
    family="stage",
    about="The protagonist above a field of the chorus, haloed at the climax.",
    roles=("protagonist", "chorus", "swarm", "tracery"),
    consumes=("low", "mid", "beat", "tension", "lattice"),
    suits={"intricate": 0.55},
    tags=("plain", "portrait", "ritual", "concert"),
    tension=0.6,
)

CLEARING = 12.0  # metres round the protagonist
PULSE_SPEED = 70.0  # metres a second


def stage(take: Take) -> FrameAt:
    shot, rng = take.shot, Rng(take.shot.place)
    subject = take.subject("protagonist")
    hub = take.subject("protagonist", whole=True).centre
    rig = Rig(shot, subject, shot.framing.azimuth)
    facing = rig.azimuth + take.best_side("protagonist")

    spacing = rng.uniform("spacing", 12, 14) * lerp(1.5, 1.15, take.growth)
    feet = layout.lattice_points(take.identity.lattice, spacing, lerp(48, 125, take.growth), rng)
    feet = feet[np.linalg.norm(feet, axis=1) > CLEARING]
    feet = layout.with_foreground(rig, feet, take.size("chorus")[:2].max())
    radius = np.linalg.norm(feet, axis=1)
    # The field is a bowl, so that its back rows show over its front ones.
    scale = lerp(1.0, 1.9, smoothstep(25, 135, radius)) * lerp(0.8, 1.15, rng.field("height", *feet[:, :2].T))
    width, _, height = take.size("chorus")
    kept = layout.ahead(rig, feet, 40)
    kept &= layout.out_of_the_way(rig, feet, width * scale / 2, 1.1 * height * scale)
    feet, radius, scale = feet[kept], radius[kept], scale[kept]
    level = layout.detail_in_shot(rig, feet, height * scale)
    turned = rig.azimuth + lerp(-0.6, 0.6, rng.field("turned", *feet[:, :2].T))

    def halos(t: float) -> list[Batch]:
        """Return two large rings of light behind the protagonist, for the climax."""
        across = subject.radius * np.array([2.7, 2.86]) * (1 + 0.03 * take.rhythm.accent(LOW, t))
        behind = hub - 1.3 * subject.radius * vectors(np.cos(rig.azimuth), np.sin(rig.azimuth), 0)
        at, scale = behind - vectors(0, 0, across / 2), across / take.size("tracery")[2]
        return take.troupe("tracery", t, at, heading=rig.azimuth, glow=0.5, scale=scale)

    def frame(t: float) -> Frame:
        camera = rig.camera(take.rhythm, t)
        lag = (radius - CLEARING) / PULSE_SPEED
        return Frame(
            camera,
            rig.key_azimuth,
            [
                *take.troupe("protagonist", t, (0, 0, 0), heading=facing),
                *take.troupe("chorus", t, feet, heading=turned, scale=scale, lag=lag, level=level),
                *(halos(t) if shot.act == "climax" else circling_flock(take, t, subject, camera)),
            ],
            take.lamp("protagonist", t),
            take.markings("rings", 5.0, t),
        )

    return frame
