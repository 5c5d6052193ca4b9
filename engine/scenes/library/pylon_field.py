"""Ranks of structures to the horizon, and among them one that towers over the rest."""

from dataclasses import replace

import numpy as np

from songstage.engine.direction.camera import Rig, Subject
from songstage.engine.direction.card import SceneCard
from songstage.engine.easing import TAU, lerp
from songstage.engine.rng import Rng
from songstage.engine.scenes.frame import Frame, FrameAt
from songstage.engine.scenes.groups.flock import circling_flock
from songstage.engine.scenes.sets import layout
from songstage.engine.scenes.take import Take
from songstage.engine.transforms import vectors

CARD = SceneCard(
    name="pylon-field",
    family="field",
    about="Ranks of structures to the horizon, where the protagonist looms at the climax.",
    roles=("pylon", "swarm", "protagonist"),
    consumes=("low", "beat", "tension"),
    suits={"solid": 0.6},
    tags=("plain", "ruins", "forest", "grave", "panorama"),
    tension=0.3,
)

FILE_SPACING = 16.0  # metres between pylons along a rank
HORIZON = 420.0
SUBJECT_SCALE = 2.0  # against the other pylons
PULSE_SPEED = 220.0
COLOSSUS_DISTANCE, COLOSSUS_FILL = 260.0, 0.62  # metres beyond the subject, and its radius on screen


def stage(take: Take) -> FrameAt:
    shot, rng, view = take.shot, Rng(take.shot.place), Rng(take.shot.seed)
    width, depth, height = take.size("pylon")
    crown = Subject(vectors(0, 0, 0.72 * SUBJECT_SCALE * height), 0.4 * SUBJECT_SCALE * height)
    subject = crown if shot.size == "close" else take.subject("pylon", scale=SUBJECT_SCALE)
    # Seen nearly along the ranks, they draw lines to the vanishing point.
    azimuth = TAU / 2 * view.chance("way", 0.5) + view.uniform("off axis", -0.3, 0.3)
    rig = Rig(shot, subject, azimuth, swing=0.6)

    rank_spacing = FILE_SPACING * rng.pick("avenue", (3, 3.75))
    ranks = 1 + round(lerp(0, 3.4, take.growth))
    file, rank = layout.cells(np.arange(-26, 27), np.arange(-ranks, ranks))
    feet = vectors(file * FILE_SPACING, (rank + 0.5) * rank_spacing, 0)
    swell = 0.5 + 0.5 * np.sin(0.42 * file + 1.7 * np.abs(rank + 0.5) + rng.uniform("swell", 0, TAU))
    scale = lerp(0.8, 1.05, swell) * (1 + 0.16 * np.abs(rank + 0.5))
    kept = layout.ahead(rig, feet, 50) & (np.linalg.norm(feet, axis=1) < HORIZON)
    kept &= layout.out_of_the_way(rig, feet, max(width, depth) * scale / 2, 1.1 * height * scale)
    feet, scale = feet[kept], scale[kept]
    level = layout.detail_in_shot(rig, feet, 0.8 * height * scale)
    lag = np.linalg.norm(feet, axis=1) / PULSE_SPEED

    beyond = rig.azimuth + np.pi + shot.framing.side * np.arctan(1.55 * shot.framing.lens)
    radius = COLOSSUS_FILL * shot.framing.lens * (COLOSSUS_DISTANCE + rig.distance)
    grown = radius / take.subject("protagonist").radius
    sunk = grown * take.actors["protagonist"].placement.hover
    colossus = vectors(COLOSSUS_DISTANCE * np.cos(beyond), COLOSSUS_DISTANCE * np.sin(beyond), -sunk)

    def frame(t: float) -> Frame:
        camera = rig.camera(take.rhythm, t)
        batches = [
            *take.starring(take.troupe("pylon", t, (0, 0, 0), heading=rig.azimuth, scale=SUBJECT_SCALE)),
            *take.troupe("pylon", t, feet, heading=rig.azimuth, scale=scale, lag=lag, level=level),
            *circling_flock(take, t, crown, camera),
        ]
        if shot.act == "climax":
            # A giant that danced at a person's pace would look small.
            looming = take.troupe(
                "protagonist", t, colossus, heading=beyond + np.pi, scale=grown, action="sing"
            )
            # Its shadow would black out the field.
            batches += [replace(batch, casts_shadow=False) for batch in looming]
        lamp, markings = take.lamp("pylon", t, scale=SUBJECT_SCALE), take.markings("ranks", rank_spacing, t)
        return Frame(camera, rig.key_azimuth, batches, lamp, markings)

    return frame
