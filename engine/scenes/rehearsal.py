"""A frame of one actor doing an action on bare ground, for the bench. It is not a scene."""

from dataclasses import replace

import numpy as np

from songstage.engine.direction.camera import Camera, Subject
from songstage.engine.scenes.frame import NO_MARKINGS, Frame, FrameAt
from songstage.engine.scenes.story.lane import Lane
from songstage.engine.scenes.story.lead import acting
from songstage.engine.scenes.take import Take
from songstage.engine.scenes.timing import Manner
from songstage.engine.transforms import vectors

LENS, FILL, ELEVATION = 0.22, 0.95, 0.16
KEY_BEARING = 0.7  # from the camera
MEASURED = 9  # moments of the shot, which the frame must hold


def rehearsal(take: Take, role: str, heading: float) -> FrameAt:
    """The shot's action, turned by `heading` from facing a camera that moves only to keep up."""
    shot = take.shot
    manner = Manner(holding="held" in shot.staging.motif_at, mirrored=heading < 0)
    lead, drawn = acting(take, role, shot.action, Lane(np.zeros(3), heading), manner)
    times = np.linspace(shot.start, shot.end, MEASURED)
    centres, radii = (
        np.array([lead.body(t).centre - lead.feet(t) for t in times]),
        [lead.body(t).radius for t in times],
    )
    low, high = (centres - np.c_[radii]).min(axis=0), (centres + np.c_[radii]).max(axis=0)
    radius = float((high - low).max() / 2)

    def frame(t: float) -> Frame:
        subject = Subject(lead.feet(t) + (low + high) / 2, radius)
        position = subject.centre + radius / (FILL * LENS) * vectors(np.cos(ELEVATION), 0, np.sin(ELEVATION))
        camera = Camera(position, subject, LENS, anchor=(0, 0), nudge=(0, 0), roll=0, aperture=0, warp=0)
        ruled = replace(NO_MARKINGS, pattern="streets", power=0.3)
        return Frame(camera, KEY_BEARING, *drawn(t), ruled, lead_feet=lead.feet(t))

    return frame
