"""The protagonist on its mark in a location, seen from one of that location's vantages."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from songstage.engine.direction.camera import Rig, Subject
from songstage.engine.direction.card import PERFORMANCE, SceneCard
from songstage.engine.locations.place import LEAD_HEIGHT, Vantage
from songstage.engine.rng import Rng
from songstage.engine.scenes.frame import Frame, FrameAt
from songstage.engine.scenes.located import located
from songstage.engine.scenes.take import Take

CARD = SceneCard(
    name=PERFORMANCE,
    family="stage",
    about="The protagonist in a location.",
    roles=("protagonist",),
    consumes=("low", "mid", "high", "beat", "tension"),
    cast=False,
    located=True,
)


@dataclass(frozen=True, kw_only=True)
class Track(Rig):
    """Moves the camera along a vantage, as far as the shot's orbit would have taken it."""

    vantage: Vantage

    def position(self, progress: ArrayLike) -> NDArray[np.float64]:
        start, end = np.asarray(self.vantage.start), np.asarray(self.vantage.end)
        middle = (start + end) / 2
        travel = self.shot.framing.orbit * np.linalg.norm(middle - self.subject.centre)
        share = np.clip(travel / max(float(np.linalg.norm(end - start)), 1e-6), -0.9, 0.9)
        return middle + (np.asarray(progress)[..., None] - 0.5) * share * (end - start)


def stage(take: Take) -> FrameAt:
    shot, set_up = take.shot, located(take)
    mark, size = np.asarray(set_up.place.mark), take.size("protagonist")
    scale = LEAD_HEIGHT / max(size[2] + take.actors["protagonist"].placement.hover, 0.8 * size.max())
    lead = take.subject("protagonist", scale)
    subject = Subject(mark + lead.centre, lead.radius)

    vantage = Rng(shot.seed).pick("vantage", [it for it in set_up.place.vantages if it.size == shot.size])
    framed = shot.reframed(lens=vantage.lens, anchor=vantage.anchor, aperture=vantage.aperture)
    track = Track(framed, subject, 0.0, vantage=vantage)
    eye = track.position(0.5)
    # It turns partly toward the camera, unless it is seen from behind.
    facing = 0.5 * np.sin(np.arctan2(*(eye - mark)[1::-1])) + take.best_side("protagonist")
    in_place = set_up.frames(eye, vantage.lens)

    def frame(t: float) -> Frame:
        batches = take.troupe("protagonist", t, mark, heading=facing, scale=scale)
        return in_place(t, track.camera(take.rhythm, t), batches, take.lamp("protagonist", t, mark, scale))

    return frame
