"""What every flight shares: the song's vehicles in formation, and the protagonist waiting at the climax."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from songstage.engine.actors.body import Piece
from songstage.engine.actors.spec import Paint
from songstage.engine.direction.camera import Camera
from songstage.engine.direction.course import Points
from songstage.engine.direction.flight import Flight
from songstage.engine.easing import lerp
from songstage.engine.scenes.frame import Batch, Lamp
from songstage.engine.scenes.groups.contrails import LINKS, contrails
from songstage.engine.scenes.take import Take
from songstage.engine.transforms import apply, vectors

FORMATION_ROLES = ("vehicle", "protagonist")
# In the leader's radii: ahead of it, toward the middle of the frame, above it, and the length of the trails.
STATIONS = np.array(
    [(0, 0, 0, 0.9), (6, 6.0, 2.4, 2.5), (9, 9.8, 1.8, 3.5), (14, 4.4, 6.4, 5), (20, 9.8, 3.0, 7)]
)
TRAIL_WIDTH = 0.012  # likewise
BRILLIANCE = 1.4  # the craft outshine all that they fly among


@dataclass(frozen=True)
class Formation:
    take: Take
    flight: Flight
    wingmen: int = len(STATIONS) - 1  # at most
    room: float = 1.0  # the share of its full width that the formation can take up
    pale: bool = False  # for a dark place

    def at(self, t: float) -> list[Batch]:
        """Wingmen gather with the story, and leave the climax to the leader and the colossus."""
        take, spec, radius = self.take, self.take.actors["vehicle"], self.flight.leader_radius
        gathered = round(lerp(-0.4, len(STATIONS), take.growth))
        index = np.arange(1 + min(gathered, self.wingmen) * (take.shot.act != "climax"))
        ahead, aside, above, trail = radius * STATIONS[index].T[..., None]
        weave = 0.2 * radius * np.sin(t * (0.6 + 0.13 * index) + 2 * index) * (index > 0)
        left = np.sign(take.shot.framing.anchor[0]) * self.room * aside + weave[:, None]
        age = np.linspace(0, 1, LINKS + 1)
        flown = self.flight.flyers(t, ahead - trail * age, left, above)

        scale = radius / (spec.scale * self._wingspan / 2)
        # A troupe is placed by its underside, but a craft banks about its middle.
        poses, belly = flown.matrices, scale * spec.scale * take.bodies["vehicle"].pivot[2]
        batches = take.troupe(
            "vehicle",
            t,
            apply(poses[:, 0], (0, 0, -belly)) - (0, 0, scale * spec.placement.hover),
            heading=flown.heading[:, 0],
            pitch=flown.pitch[:, 0],
            bank=-flown.bank[:, 0],
            scale=scale,
            lag=0.1 * index,
            level=index > 1,
            glow=BRILLIANCE,
            covered=8 * t,
        )
        posed = {batch.piece: batch.matrices.reshape(len(index), -1, 4, 4) for batch in batches}
        tips = np.stack([apply(posed[piece][:, copy], point) for piece, copy, point in self._wing_tips])
        # Each tip keeps its place on the craft, as the craft is taken back along its way.
        streaks = apply(poses @ np.linalg.inv(poses[:, :1]), tips[:, :, None])
        streaks[..., 2] += 0.05 * trail * age * np.sin(4 * age - 2.4 * take.shot.haste * t + index[:, None])
        width, glow = TRAIL_WIDTH * radius * (1 + 0.3 * index), take.glow("vehicle", t, 0.1 * index)
        craft = self._painted([batch for batch in batches if batch.piece in self._solid])
        return [*craft, contrails(streaks.reshape(-1, LINKS + 1, 3), np.tile(width, 2), np.tile(glow, 2))]

    def lamp(self, t: float, camera: Camera) -> Lamp:
        leader = camera.subject
        return replace(self.take.lamp("vehicle", t), position=leader.centre, reach=1.5 * leader.radius)

    def landmark(self, beyond: float, apart: float = 0.55) -> Points:
        """A place `beyond` metres past the flight's end, and `apart` radians from the leader."""
        eyes, leaders = self.flight.line_of_sight(self.flight.planned(np.linspace(0, 1, 7)))
        x, y, _ = (leaders - eyes).T
        bearing = np.unwrap(np.arctan2(y, x)).mean() + np.sign(self.take.shot.framing.anchor[0]) * apart
        away = beyond + np.linalg.norm(eyes[-1] - eyes[3])
        return eyes[3] + away * vectors(np.cos(bearing), np.sin(bearing), 0)

    def colossus(self, t: float, centre: Points, radius: float, facing: float) -> list[Batch]:
        """The protagonist at a landscape's scale, for the climax alone."""
        take = self.take
        if take.shot.act != "climax":
            return []
        whole = take.subject("protagonist", whole=True)
        scale = radius / whole.radius
        feet = centre - scale * whole.centre
        if not take.actors["protagonist"].placement.hover and feet[2] < 0.5 * radius:
            feet[2] = 0  # one that has legs stands on them, if there is ground
        heading = facing + take.best_side("protagonist")
        batches = take.troupe("protagonist", t, feet, heading=heading, scale=scale, glow=0.75)
        # Its shadow would black out the land, and it stands beyond where the land sinks from sight.
        return [replace(batch, casts_shadow=False, sinks=False) for batch in self._painted(batches)]

    def _painted(self, batches: list[Batch]) -> list[Batch]:
        lighting = self.take.shot.lighting
        if not self.pale:
            return self.take.starring(batches)
        paints: tuple[Paint, ...] = "body", "trim", "glow"
        if max(lighting.trim_colour) > max(lighting.body_colour):
            paints = "trim", "body", "glow"
        return [replace(batch, paints=paints) for batch in batches]

    @cached_property
    def _solid(self) -> list[Piece]:
        """All but the wake, which is straight where a flight is not."""
        return [piece for name, piece in self.take.bodies["vehicle"].pieces.items() if name != "wake"]

    @cached_property
    def _wingspan(self) -> float:
        """Or its length or height, in a craft of the user's that has no wings."""
        return float(np.ptp(np.concatenate([piece.corners_at_rest() for piece in self._solid]), axis=0).max())

    @cached_property
    def _wing_tips(self) -> list[tuple[Piece, int, Points]]:
        """The piece, the copy of it and the corner that reach furthest to each side."""
        tips = []
        for side in (1, -1):
            piece = max(self._solid, key=lambda piece: (side * piece.corners_at_rest()[:, 1]).max())
            corners = piece.meshes[0]["position"]
            copy, corner = divmod(int(np.argmax(side * piece.corners_at_rest()[:, 1])), len(corners))
            tips.append((piece, copy, corners[corner]))
        return tips
