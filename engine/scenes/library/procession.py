"""Walkers on the march: columns in step across the plain, around one giant of their kind."""

import numpy as np

from songstage.engine.direction.camera import Rig
from songstage.engine.direction.card import SceneCard
from songstage.engine.easing import TAU, lerp, smoothstep
from songstage.engine.rng import Rng
from songstage.engine.scenes.frame import Frame, FrameAt
from songstage.engine.scenes.groups.flock import circling_flock
from songstage.engine.scenes.sets import layout
from songstage.engine.scenes.take import Take
from songstage.engine.transforms import vectors

CARD = SceneCard(
    name="procession",
    family="travel",
    about="Walkers march in step around a giant of their kind, past a line of pylons.",
    roles=("walker", "pylon", "swarm", "protagonist"),
    consumes=("low", "beat", "tension"),
    suits={"pace": 0.45, "solid": 0.55, "electronic": 0.35},
    tags=("march", "crowd", "panorama"),
    tension=0.5,
)

GIANT = 3  # times the size; it steps that much less often, so that it keeps pace
FILE_SPACING, RANK_SPACING = 7.0, 8.0
PYLON_SPACING, PYLON_OFFSET, PYLON_SIGHT = 30.0, 95.0, 480.0


def stage(take: Take) -> FrameAt:
    shot, view = take.shot, Rng(take.shot.seed)
    subject = take.subject("walker", scale=GIANT)
    side = view.sign("side")
    rig = Rig(shot, subject, side * view.uniform("from ahead", 0.55, 1.15))

    columns = 1 + round(lerp(0, 2.0, take.growth))
    place, column = layout.cells(np.arange(-round(lerp(7, 17, take.growth)), 5), np.arange(-columns, columns))
    outward = np.abs(column + 0.5)
    feet = vectors(
        FILE_SPACING * (place - 0.5 * outward), np.sign(column + 0.5) * (5 + RANK_SPACING * outward), 0
    )
    size = take.size("walker")
    clear = layout.out_of_the_way(rig, feet, size[:2].max() / 2, 0.6 * size[2])
    feet = feet[clear & layout.ahead(rig, feet, 25)]
    level = layout.detail_in_shot(rig, feet, size.max())
    lag = np.abs(feet[:, 0]) / 600

    def frame(t: float) -> Frame:
        x = take.walked("walker", t)
        here = vectors(x, 0, 0)
        camera = rig.camera(take.rhythm, t, here)
        along = PYLON_SPACING * np.arange((x - PYLON_SIGHT) // PYLON_SPACING, (x + 150) // PYLON_SPACING)
        pylons = vectors(along, -side * PYLON_OFFSET, 0)
        grown = np.maximum(smoothstep(PYLON_SIGHT - PYLON_SPACING, PYLON_SIGHT - 120, x - along), 1e-3)
        return Frame(
            camera,
            rig.key_azimuth,
            [
                *take.starring(take.troupe("walker", t, here, scale=GIANT, covered=x, cadence=1 / GIANT)),
                *take.troupe("walker", t, feet + here, lag=lag, level=level, covered=x),
                *take.troupe("pylon", t, pylons, heading=side * TAU / 4, scale=1.15 * grown, level=1),
                *(circling_flock(take, t, camera.subject, camera) if shot.act == "climax" else ()),
            ],
            take.lamp("walker", t, here, GIANT),
            take.markings("none", RANK_SPACING, t, shade=(x, 0, 2)),
        )

    return frame
