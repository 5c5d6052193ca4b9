"""The protagonist on its mark in a location, seen from one of that location's vantages."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from songstage.engine.actors.spec import FIGURE
from songstage.engine.direction.camera import Rig, Subject
from songstage.engine.direction.card import PERFORMANCE, SceneCard
from songstage.engine.locations.place import LEAD_HEIGHT, Vantage
from songstage.engine.rng import Rng
from songstage.engine.scenes.frame import Frame, FrameAt
from songstage.engine.scenes.located import located
from songstage.engine.scenes.take import Take
from songstage.engine.transforms import apply, placed, vectors

CARD = SceneCard(
    name=PERFORMANCE,
    family="stage",
    about="The protagonist in a location.",
    roles=("protagonist",),
    consumes=("low", "mid", "high", "beat", "tension"),
    cast=False,
    located=True,
)

# The subject's least radius on screen, in halves of the short side. A medium loses what is small.
LEAST_FILL = {"wide": 0.36, "medium": 0.72, "close": 0.9}
LEAST_DRAWN_FILL = {"wide": 0.48, "medium": 0.8, "close": 0.9}
AFLOAT = 0.4  # metres above its mark
# A figure's close shots, with their weights: the metres round the aim, and from the eyes down to it.
CROPS = {(0.62, 0.14): 2.0, (0.36, 0.0): 1.0}


@dataclass(frozen=True, kw_only=True)
class Track(Rig):
    """Moves the camera along a vantage, as far as the shot's orbit would have taken it."""

    vantage: Vantage
    surges = False  # which would shake a place's fine detail into flashes

    def position(self, progress: ArrayLike) -> NDArray[np.float64]:
        start, end = np.asarray(self.vantage.start), np.asarray(self.vantage.end)
        middle = (start + end) / 2
        travel = self.shot.framing.orbit * np.linalg.norm(middle - self.subject.centre)
        share = np.clip(travel / max(float(np.linalg.norm(end - start)), 1e-6), -0.9, 0.9)
        return middle + (np.asarray(progress)[..., None] - 0.5) * share * (end - start)


def stage(take: Take) -> FrameAt:
    shot, set_up, rng = take.shot, located(take), Rng(take.shot.seed)
    mark, size = np.asarray(set_up.place.mark), take.size("protagonist")
    spec, performer = take.actors["protagonist"], take.performers.get("protagonist")
    scale = LEAD_HEIGHT / max(size[2] + spec.placement.hover, 0.8 * size.max())
    action = "swim" if set_up.place.underwater else "sing" * (shot.size == "close")

    vantage = rng.pick("vantage", [it for it in set_up.place.vantages if it.size == shot.size])
    eye = np.add(vantage.start, vantage.end) / 2
    facing = 0.85 * np.arctan2(*(eye - mark)[1::-1]) + take.best_side(
        "protagonist"
    )  # mostly toward the camera
    lead, anchor = take.subject("protagonist", scale), vantage.anchor
    subject = Subject(mark + lead.centre + vectors(0, 0, AFLOAT * (action == "swim")), lead.radius)
    follows = performer if shot.size == "close" else None
    if follows:
        radius, below = rng.weighted("crop", CROPS if spec.archetype == FIGURE else {(0.65, 0.15): 1.0})
        subject, anchor = Subject(mark + vectors(0, 0, 1.6), radius), (anchor[0], 0.0)
    least = LEAST_FILL[shot.size] if not shot.lighting.medium else LEAST_DRAWN_FILL[shot.size]
    half_angle = subject.radius / float(np.linalg.norm(subject.centre - eye))
    lens = min(vantage.lens, half_angle / least)
    if shot.framing.under_title:
        lens, anchor = max(lens, half_angle / shot.framing.fill), shot.framing.anchor
    # A longer lens would pan faster, and a medium's hard marks flash if they pass quickly.
    slowing = min(1.0, lens / shot.framing.lens) * (0.4 if shot.lighting.medium else 1)
    moves = {name: slowing * getattr(shot.framing, name) for name in ("orbit", "sway")}
    aperture = max(vantage.aperture, 0.55 * (shot.size == "medium"))
    framed = shot.reframed(lens=lens, anchor=anchor, aperture=aperture, **moves)
    track, in_place = Track(framed, subject, 0.0, vantage=vantage), set_up.frames(eye, lens)
    to_world = placed(mark, heading=facing, scale=scale * spec.scale)

    def frame(t: float) -> Frame:
        camera = track.camera(take.rhythm, t)
        if follows:
            face = apply(to_world, follows.face(t, action))
            camera = replace(camera, subject=Subject(face - vectors(0, 0, below), radius))
        batches = take.troupe("protagonist", t, mark, heading=facing, scale=scale, action=action)
        return in_place(t, camera, batches, take.lamp("protagonist", t, mark, scale))

    return frame
