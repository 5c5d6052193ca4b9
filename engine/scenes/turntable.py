"""One actor alone, for showing a cast. Not a scene: no director can cast it."""

from dataclasses import replace

import numpy as np

from songstage.engine.direction.camera import Rig
from songstage.engine.scenes.frame import Frame, Markings
from songstage.engine.scenes.take import Take

SHOWN_SIZE = 12.0  # metres, whatever its size in the film


def turntable(take: Take, role: str, t: float, heading: float) -> Frame:
    """The actor as it stands at `t`, turned by `heading` from facing the camera."""
    changes = {"fill": 0.8, "lens": 0.3, "pitch": 0.45, "anchor": (0, 0), "sway": 0, "roll": 0, "aperture": 0}
    framing = take.shot.framing.model_copy(update=changes | dict.fromkeys(("orbit", "push", "crane"), 0))
    shot = take.shot.model_copy(update={"framing": framing, "liveliness": 0, "winds_up": False})
    take, scale = replace(take, shot=shot), SHOWN_SIZE / take.actors[role].scale
    rig = Rig(shot, take.subject(role, scale, whole=True), 0)
    return Frame(
        rig.camera(take.rhythm, t),
        np.pi + np.sign(framing.key_bearing),
        take.troupe(role, t, (0, 0, 0), heading=heading - take.heading(role, t, 0), scale=scale),
        take.lamp(role, t, scale=scale),
        Markings("none", spacing=1, wave=0, power=0),
    )
