"""Places the shot's camera move in a location."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from songstage.engine.actors.spec import FIGURE
from songstage.engine.direction.camera import Camera, Rig, Subject
from songstage.engine.locations.place import Vantage
from songstage.engine.rng import Rng
from songstage.engine.scenes.story.setting import Addition, Setting
from songstage.engine.transforms import vectors

# The subject's least radius on screen, in halves of the short side. A medium loses what is small.
LEAST_FILL = {"wide": 0.36, "medium": 0.72, "close": 0.9}
LEAST_DRAWN_FILL = {"wide": 0.48, "medium": 0.8, "close": 0.9}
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


def camera_in(
    setting: Setting, other: Addition | None, additions: Sequence[Addition]
) -> Callable[[float], Camera]:
    """`other` is what the lead attends to, and is one of `additions`."""
    take, lead = setting.take, setting.lead
    shot, rng = take.shot, Rng(take.shot.seed)
    vantage = rng.pick("vantage", [it for it in setting.place.vantages if it.size == shot.size])
    eye, anchor = np.add(vantage.start, vantage.end) / 2, vantage.anchor
    subject, follows = lead.body(shot.start), shot.size == "close" and "protagonist" in take.performers
    if follows:
        figure = take.actors["protagonist"].archetype == FIGURE
        radius, below = rng.weighted("crop", CROPS if figure else {(0.65, 0.15): 1.0})
        subject, anchor = Subject(lead.feet(shot.start) + vectors(0, 0, 1.6), radius), (anchor[0], 0.0)
    least = LEAST_FILL[shot.size] if not shot.lighting.medium else LEAST_DRAWN_FILL[shot.size]
    half_angle = subject.radius / float(np.linalg.norm(subject.centre - eye))
    lens = min(vantage.lens, half_angle / least)
    if shot.framing.under_title:
        lens, anchor = max(lens, half_angle / shot.framing.fill), shot.framing.anchor
    # A longer lens would pan faster, and a medium's hard marks flash if they pass quickly.
    slowing = min(1.0, lens / shot.framing.lens) * (0.4 if shot.lighting.medium else 1)
    moves = {name: slowing * getattr(shot.framing, name) for name in ("orbit", "sway")}
    aperture = max(vantage.aperture, 0.55 * (shot.size == "medium"))
    track = Track(
        shot.reframed(lens=lens, anchor=anchor, aperture=aperture, **moves), subject, 0.0, vantage=vantage
    )

    def camera(t: float) -> Camera:
        aim = Subject(lead.face(t) - vectors(0, 0, below), radius) if follows else lead.body(t)
        return replace(track.camera(take.rhythm, t), subject=aim)

    return camera
