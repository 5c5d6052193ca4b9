"""A frame of one actor alone, for previews of a cast. It is not a scene, so no film shows it."""

import numpy as np
from numpy.typing import NDArray

from songstage.engine.actors.body import GLOW
from songstage.engine.direction.camera import Camera, Subject
from songstage.engine.easing import lerp, ramp
from songstage.engine.scenes.frame import NO_MARKINGS, Batch, Frame
from songstage.engine.scenes.take import Take
from songstage.engine.transforms import apply, vectors

SHOWN_SIZE = 9.0  # metres, whatever its size in the film
LENS, FILL = 0.3, 0.84
KEY_BEARING = 0.5  # added to the world's, so that the sun is not behind the actor


def turntable(take: Take, role: str, t: float, heading: float) -> Frame:
    """Return a frame of the actor posed at `t`, turned by `heading` from facing a fixed camera."""
    scale = SHOWN_SIZE / take.actors[role].scale

    def posed(heading: float, at: NDArray[np.float64]) -> list[Batch]:
        return take.troupe(role, t, at, heading=heading - take.heading(role, t, 0), scale=scale)

    points = _solid_points(posed(0, np.zeros(3)))
    low, high = points.min(axis=0), points.max(axis=0)
    middle = (low + high) / 2
    reach, half_height = np.linalg.norm((points - middle)[:, :2], axis=1).max(), (high - low)[2] / 2
    # A flat body shows nothing from the side, so it is lifted clear of the ground and seen from above.
    flatness = float(ramp(0.7, 0.3, half_height / reach))
    at = vectors(
        middle[1] * np.sin(heading) - middle[0] * np.cos(heading),
        -middle[0] * np.sin(heading) - middle[1] * np.cos(heading),
        0.4 * reach * flatness,
    )
    subject = Subject(vectors(0, 0, middle[2] + at[2]), max(reach, half_height))
    elevation, distance = lerp(0.07, 0.45, flatness), subject.radius / (FILL * LENS) + 0.3 * reach
    position = subject.centre + distance * vectors(np.cos(elevation), 0, np.sin(elevation))
    return Frame(
        Camera(position, subject, LENS, anchor=(0, 0), nudge=(0, 0), roll=0, aperture=0, warp=0),
        np.pi + take.shot.lighting.key_aside + KEY_BEARING,
        posed(heading, at),
        take.lamp(role, t, at, scale),
        NO_MARKINGS,
    )


def _solid_points(batches: list[Batch]) -> NDArray[np.float64]:
    """Return the vertices of all pieces except those that only glow, such as a vehicle's trail."""
    solid = [batch for batch in batches if (batch.piece.meshes[0]["material"] != GLOW).any()] or batches
    return np.concatenate(
        [apply(batch.matrices[:, None], batch.piece.meshes[0]["position"]).reshape(-1, 3) for batch in solid]
    )
