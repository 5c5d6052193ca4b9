"""A road on a grid: vehicles stream along the verges, and the protagonist leads over its shadow."""

from dataclasses import replace

import numpy as np

from songstage.engine.actors.pose import stride_length
from songstage.engine.audio.signals import LOW
from songstage.engine.direction.camera import Rig, Subject
from songstage.engine.direction.card import SceneCard
from songstage.engine.direction.shot import Shot
from songstage.engine.easing import TAU, lerp, smoothstep
from songstage.engine.rng import Rng
from songstage.engine.scenes.frame import Batch, Frame, FrameAt
from songstage.engine.scenes.groups.flock import circling_flock
from songstage.engine.scenes.sets import layout
from songstage.engine.scenes.take import Take
from songstage.engine.transforms import vectors

CARD = SceneCard(
    name="synthwave-corridor",
    family="travel",
    about="A road on a grid, with vehicles along the verges and the protagonist ahead.",
    roles=("protagonist", "vehicle", "chorus", "swarm"),
    consumes=("low", "beat", "tension"),
    traits=("pace",),
    suits={"pace": 0.7, "electronic": 1, "harshness": 0.4},
    tags=("road", "synthwave", "neon", "panorama"),
    tension=0.75,
)

GRID = 4.0  # metres; the road is four cells wide
CAMERA_LANE = 4.5  # the camera keeps this near the centre line, where nothing else travels
VERGE, LANE_WIDTH = 10.5, 4.5
POST_OFFSET, POST_SPACING = 24.0, 32.0
SIGHT = 460.0
LEADER_SCALE = 0.8
GROUND_STRETCH = 3  # a stretched texture suggests speed, and passes slowly enough not to flicker


def _over_the_road(shot: Shot, leader: Subject) -> Rig:
    room = np.arcsin(min(0.5, CAMERA_LANE / (1.15 * Rig(shot, leader, np.pi).distance)))
    swing = min(1.0, room / max(abs(shot.framing.orbit), 1e-3))
    return Rig(shot, leader, np.pi + 0.45 * room * shot.framing.side, swing)


def stage(take: Take) -> FrameAt:
    shot, rng = take.shot, Rng(take.shot.place)
    leader = take.subject("protagonist", scale=LEADER_SCALE)
    # A flying leader moves away backward. A walking one approaches, and is seen across an empty verge.
    walks = stride_length(take.actors["protagonist"]) > 0
    if walks:
        rig, sides = Rig(shot, leader, np.pi + 0.75 * shot.framing.side, swing=0.7), [int(shot.framing.side)]
    else:
        rig, sides = _over_the_road(shot, leader), [-1, 1]
    pace = lerp(8, 14, take.identity.personality.temperament.pace) * lerp(0.6, 1.2, shot.tension)
    pace *= shot.haste**1.3

    def travelled(t: float) -> float:
        if walks:
            return -LEADER_SCALE * take.walked("protagonist", t)
        surge = take.rhythm.surge(t) * shot.beat_seconds
        return pace * (0.5 * t + 0.8 * take.signals.travel(LOW, t) + 0.6 * surge)

    def in_sight(start: float, spacing: float) -> np.ndarray:
        return np.arange(int((start - rig.distance - 40) // spacing), int((start + SIGHT) // spacing) + 1)

    def posts(t: float, x: float, eye: np.ndarray) -> list[Batch]:
        rows = 1 + round(lerp(0, 2.2, take.growth))
        shown = [row for row in range(-rows, rows) if np.sign(row + 0.5) in sides]
        post, row = layout.cells(in_sight(x, POST_SPACING), shown)
        side, outward = np.sign(row + 0.5), np.abs(row + 0.5) - 0.5
        feet = vectors(post * POST_SPACING, side * (POST_OFFSET + 28 * outward**1.3), 0)
        scale = (2.0 + 1.3 * outward) * lerp(1.0, lerp(0.7, 1.3, rng.field("post", post, row)), outward > 0)
        distance = np.abs(feet[:, 0] - eye[0]) + 20
        level = layout.detail_level(take.size("chorus")[2] * scale, distance, shot.framing.lens)
        scale *= np.maximum(smoothstep(SIGHT, SIGHT - 140, feet[:, 0] - x), 1e-3)
        lag = np.abs(feet[:, 0] - x) / 300
        return take.troupe("chorus", t, feet, heading=np.pi + 0.5 * side, scale=scale, lag=lag, level=level)

    def traffic(t: float, x: float, eye: np.ndarray) -> list[Batch]:
        batches = []
        spacing = lerp(70, 26, take.growth)
        for side in sides:
            for lane in range(1 + (take.growth > 0.45)):
                flow = x + t * pace * (0.5 + 0.35 * lane + 0.1 * side)
                car = in_sight(x - flow, spacing)
                along = flow + (car + 0.45 * rng.field("gap", car, side, lane)) * spacing
                weave = np.sin(0.7 * t + TAU * rng.field("weave", car, side, lane))
                at = vectors(along, side * (VERGE + LANE_WIDTH * lane) + 0.4 * weave, 1.0 + 2.6 * lane)
                level = layout.detail_level(9, np.linalg.norm(at - eye, axis=1), shot.framing.lens)
                scale = 0.7 * np.maximum(smoothstep(SIGHT - 80, SIGHT - 220, along - x), 1e-3)
                lag = car % 5 / 9
                batches += take.troupe(
                    "vehicle", t, at, bank=0.12 * weave, scale=scale, level=level, lag=lag, covered=flow
                )
        return batches

    def frame(t: float) -> Frame:
        x = travelled(t)
        here = vectors(x, 0, 0)
        camera = rig.camera(take.rhythm, t, here)
        markings = take.markings("road", GRID, t, shade=(x, 0, 0.75 * leader.radius))
        return Frame(
            camera,
            rig.key_azimuth if shot.lighting.key_aside or walks else 0.3 * shot.framing.key_bearing,
            [
                *take.troupe("protagonist", t, here, heading=np.pi, scale=LEADER_SCALE, covered=x),
                *posts(t, x, camera.position),
                *traffic(t, x, camera.position),
                *(circling_flock(take, t, camera.subject, camera) if shot.act == "climax" else ()),
            ],
            take.lamp("protagonist", t, here, LEADER_SCALE),
            replace(markings, stretch=GROUND_STRETCH),
        )

    return frame
