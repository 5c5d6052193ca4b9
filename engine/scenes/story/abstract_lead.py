"""A lead without a skeleton, such as an emblem or a user's model, which acts with its whole body."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from songstage.engine.actors.outline import DIRECTIONS
from songstage.engine.actors.pose import stride_length
from songstage.engine.actors.postures import Posture
from songstage.engine.easing import TAU, lerp
from songstage.engine.locations.place import LEAD_HEIGHT
from songstage.engine.rng import Rng
from songstage.engine.scenes.frame import Batch
from songstage.engine.scenes.take import Take
from songstage.engine.scenes.timing import TO_MUSIC, Manner, Timing
from songstage.engine.transforms import Matrices, apply, attitude, normalised, placed, translation, vectors

GLIDE = 0.26  # of its longest side, in a step
SWELL, SHRINK = 0.1, 0.12  # of its size, when it is spread and when it is low
SCATTER = 0.42  # of its longest side


@dataclass(frozen=True, eq=False)
class AbstractLead:
    """It answers as a `Performer` does, in units of its longest side."""

    take: Take
    role: str
    manner: Manner

    def batches(
        self, t: float, action: str, at: NDArray[np.float64], heading: float, scale: float
    ) -> list[Batch]:
        take, spec = self.take, self.take.actors[self.role]
        if action in TO_MUSIC:
            return take.troupe(self.role, t, at, heading=heading, scale=scale)
        timing, posture = Timing(take.shot, action, self.manner), self._posture(t, action)
        # It keeps still, so that it shows which way it faces, and its own legs take the steps.
        batches = take.troupe(
            self.role,
            t,
            (0, 0, 0),
            heading=spec.placement.heading - take.heading(self.role, t, 0),
            scale=1 / spec.scale,
            glow=self.brightness(t, action),
            covered=spec.scale * self.travelled(t, action) if timing.stride else None,
            steps=float(timing.covered(t)),
            opening=0.45 + 0.55 * posture.spread,
        )
        to_world = placed(at, heading=heading, scale=scale * spec.scale) @ self._moved(t, action)
        return [
            replace(
                batch,
                matrices=to_world @ self._scattered(batch, index, posture.apart),
                lamp=np.column_stack(
                    [apply(to_world, batch.lamp[:, :3]), scale * spec.scale * batch.lamp[:, 3]]
                ),
            )
            for index, batch in enumerate(batches)
        ]

    def brightness(self, t: float, action: str) -> float:
        posture = self._posture(t, action)
        return lerp(1, 0.3, posture.low) * (1 + 0.35 * posture.spread)

    def travelled(self, t: float, action: str) -> float:
        spec = self.take.actors[self.role]
        stride = stride_length(spec) / spec.scale or GLIDE
        return stride * float(Timing(self.take.shot, action, self.manner).covered(t))

    def face(self, t: float, action: str = "") -> NDArray[np.float64]:
        return apply(self._moved(t, action), self._centre)

    def grip(self, t: float, action: str = "") -> NDArray[np.float64]:
        """What it holds floats before it, and goes where a creature's mouth would."""
        angle, (length, _, height) = 1.3 * self._posture(t, action).neck, self.take.bodies[self.role].size
        grip = self.face(t, action) + (vectors(length, 0, height) / 2 + 0.15) * (
            np.cos(angle),
            0,
            np.sin(angle),
        )
        return np.maximum(grip, (-np.inf, -np.inf, 0.06))

    def chest(self, t: float, action: str = "") -> Matrices:
        frame = self._moved(t, action) @ translation(self._centre)
        frame[:3, :3] = normalised(frame[:3, :3])
        return frame

    def outline(self, times: NDArray[np.float64], action: str) -> NDArray[np.float64]:
        outward = SCATTER * normalised(self._points - self._centre)
        return np.array(
            [
                apply(self._moved(t, action), self._points + self._posture(t, action).apart * outward)
                for t in times
            ]
        )

    def _posture(self, t: float, action: str) -> Posture:
        return Timing(self.take.shot, action, self.manner).posture(t)

    def _moved(self, t: float, action: str) -> Matrices:
        """It leans, turns and swells about its middle, and never goes through the floor."""
        timing, it = Timing(self.take.shot, action, self.manner), self._posture(t, action)
        glides = timing.stride * (not stride_length(self.take.actors[self.role]))
        turned = placed(
            self._centre + vectors(it.ahead / LEAD_HEIGHT, 0, 0),
            heading=0.7 * it.turn,
            pitch=0.5 * it.pitch + 0.22 * it.neck - 0.1 * glides,
            bank=1.4 * it.roll + 0.5 * it.low * (1 - it.fallen) * max(-it.neck, 0),
            scale=1 + SWELL * it.spread - SHRINK * it.low,
        ) @ translation(-self._centre)
        rest, lowest = self._points[:, 2].min(), apply(turned, self._points)[:, 2].min()
        bob = 0.012 * glides * (1 - np.cos(TAU * timing.steps(t)))
        height = (rest + 0.2 * max(it.pitch, 0)) * (1 - it.low) + it.lift / LEAD_HEIGHT + bob
        return translation((0, 0, height - lowest)) @ turned

    def _scattered(self, batch: Batch, index: int, apart: float) -> Matrices:
        """Each copy of a piece drifts out from the middle, and tumbles."""
        if not apart:
            return batch.matrices
        rng, matrices = Rng(self.take.actors[self.role].seed), batch.matrices
        drift, tumble = 2 * rng.field("scatter", index, *np.indices((2, len(matrices), 3))) - 1
        middles = apply(matrices, batch.piece.meshes[0]["position"].mean(axis=0))
        out = SCATTER * apart * normalised(normalised(middles - self._centre) + 0.6 * drift)
        out[:, 2] = out[:, 2].clip(-0.5 * middles[:, 2])
        return (
            translation(middles + out)
            @ attitude(*(1.2 * apart * tumble).T)
            @ translation(-middles)
            @ matrices
        )

    @cached_property
    def _centre(self) -> NDArray[np.float64]:
        spec = self.take.actors[self.role]
        return vectors(0, 0, spec.placement.hover / spec.scale + self.take.bodies[self.role].size[2] / 2)

    @cached_property
    def _points(self) -> NDArray[np.float64]:
        """The vertices that reach furthest, in directions all round."""
        spec, pieces = self.take.actors[self.role], self.take.bodies[self.role].pieces.values()
        corners = np.concatenate([piece.corners_at_rest() for piece in pieces]).astype(np.float32)
        furthest = corners[(corners @ DIRECTIONS).argmax(axis=0)] + vectors(
            0, 0, spec.placement.hover / spec.scale
        )
        return apply(placed(heading=spec.placement.heading), furthest)
