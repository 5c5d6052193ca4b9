"""What all flights share: a leader and its wingmen, and a giant protagonist (the colossus) at the climax."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from songstage.engine.actors.body import Piece
from songstage.engine.actors.spec import Paint
from songstage.engine.direction.camera import Camera
from songstage.engine.direction.course import Points
from songstage.engine.direction.flight import Flight
from songstage.engine.easing import lerp
from songstage.engine.look.lighting import Lighting
from songstage.engine.scenes.frame import Batch, Frame, Markings
from songstage.engine.scenes.groups.contrails import LINKS, contrails
from songstage.engine.scenes.groups.lead import FlyingLead
from songstage.engine.scenes.groups.lead_lights import lead_lights
from songstage.engine.scenes.take import Take
from songstage.engine.transforms import apply, vectors

FORMATION_ROLES = ("vehicle", "protagonist")
# Each craft's offset ahead, inward and above, and the length of its trails, in radii of the leader.
STATIONS = np.array(
    [(0, 0, 0, 0.9), (6, 6.0, 2.4, 2.5), (9, 9.8, 1.8, 3.5), (14, 4.4, 6.4, 5), (20, 9.8, 3.0, 7)]
)
TRAIL_WIDTH = 0.012  # likewise
CRAFT_GLOW = 1.4  # brighter than the scenery
MOTES = 0.25  # few particles, since so much scenery is already rushing past


@dataclass(frozen=True)
class Formation:
    """The leader of a flight and its wingmen."""

    take: Take
    flight: Flight
    wingmen: int = len(STATIONS) - 1  # at most
    room: float = 1.0  # scales the formation's width
    pale: bool = False  # use the world's lightest colour, to show against a dark scene

    def at(self, t: float) -> list[Batch]:
        """Return the flyers. A protagonist that can fly leads, and otherwise a craft does."""
        if self.lead:
            return [*self.lead.at(t), *self._craft(t, first=1)]
        return self._craft(t, first=0)

    @cached_property
    def lead(self) -> FlyingLead | None:
        return FlyingLead(self.take, self.flight) if "protagonist" in self.take.performers else None

    def frame(
        self,
        t: float,
        camera: Camera,
        key_azimuth: float,
        scenery: list[Batch],
        markings: Markings,
        lighting: Lighting,
        **options: Any,
    ) -> Frame:
        """Return a frame of the formation among `scenery`, lit by the leader. `options` are `Frame`'s."""
        radius, flyers = self.flight.leader_radius, self.at(t)
        lighting = lighting.model_copy(update={"motes": MOTES})
        if self.lead:
            camera = self.lead.framed_by(camera, t)
            options["lights"] = lead_lights(self.take.shot, camera, flyers[0].costume)
        lamp = replace(self.take.lamp("vehicle", t), position=camera.subject.centre, reach=1.5 * radius)
        return Frame(camera, key_azimuth, flyers + scenery, lamp, markings, lighting, **options)

    def landmark(self, beyond: float, apart: float = 0.55) -> Points:
        """Return a point `beyond` metres past the flight's end, `apart` radians to the side of the leader."""
        eyes, leaders = self.flight.line_of_sight(self.flight.planned(np.linspace(0, 1, 7)))
        x, y, _ = (leaders - eyes).T
        bearing = np.unwrap(np.arctan2(y, x)).mean() + self.take.shot.framing.side * apart
        away = beyond + np.linalg.norm(eyes[-1] - eyes[3])
        return eyes[3] + away * vectors(np.cos(bearing), np.sin(bearing), 0)

    def colossus(self, t: float, centre: Points, radius: float, facing: float) -> list[Batch]:
        """Return the protagonist scaled to `radius` about `centre`, or nothing outside the climax."""
        take = self.take
        if take.shot.act != "climax":
            return []
        whole = take.subject("protagonist", whole=True)
        scale = radius / whole.radius
        feet = centre - scale * whole.centre
        if not take.actors["protagonist"].placement.hover and feet[2] < 0.5 * radius:
            feet[2] = 0  # an actor that does not hover stands on the ground, if that is near
        heading = facing + take.best_side("protagonist")
        batches = take.troupe("protagonist", t, feet, heading=heading, scale=scale, glow=0.75, action="sing")
        # Its shadow would black out the land, and it stands beyond the draw distance.
        return [replace(batch, casts_shadow=False, sinks=False) for batch in self._painted(batches)]

    def _craft(self, t: float, first: int) -> list[Batch]:
        """Return the craft, then their contrails. Wingmen join as the scene grows, but skip the climax."""
        take, spec, radius = self.take, self.take.actors["vehicle"], self.flight.leader_radius
        gathered = round(lerp(-0.4, len(STATIONS), take.growth))
        index = np.arange(first, 1 + min(gathered, self.wingmen) * (take.shot.act != "climax"))
        if not len(index):
            return []
        ahead, aside, above, trail = radius * STATIONS[index].T[..., None]
        weave = 0.2 * radius * np.sin(t * (0.6 + 0.13 * index) + 2 * index) * (index > 0)
        left = take.shot.framing.side * self.room * aside + weave[:, None]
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
            bank=flown.bank[:, 0],
            scale=scale,
            lag=0.1 * index,
            level=index > 1,
            glow=CRAFT_GLOW,
            covered=8 * t,
        )
        posed = {batch.piece: batch.matrices.reshape(len(index), -1, 4, 4) for batch in batches}
        tips = np.stack([apply(posed[piece][:, copy], point) for piece, copy, point in self._wing_tips])
        # Carry each wing tip back through the craft's earlier poses.
        streaks = apply(poses @ np.linalg.inv(poses[:, :1]), tips[:, :, None])
        streaks[..., 2] += 0.05 * trail * age * np.sin(4 * age - 2.4 * take.shot.haste * t + index[:, None])
        width, glow = TRAIL_WIDTH * radius * (1 + 0.3 * index), take.glow("vehicle", t, 0.1 * index)
        craft = self._painted([batch for batch in batches if batch.piece in self._solid])
        return [*craft, contrails(streaks.reshape(-1, LINKS + 1, 3), np.tile(width, 2), np.tile(glow, 2))]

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
        """The vehicle's pieces without its wake, which is straight and would not follow a turn."""
        return [piece for name, piece in self.take.bodies["vehicle"].pieces.items() if name != "wake"]

    @cached_property
    def _wingspan(self) -> float:
        """The vehicle's longest extent, which is its wingspan if it has wings."""
        return float(np.ptp(np.concatenate([piece.corners_at_rest() for piece in self._solid]), axis=0).max())

    @cached_property
    def _wing_tips(self) -> list[tuple[Piece, int, Points]]:
        """The piece, the index of its copy and the vertex that reach furthest to each side."""
        tips = []
        for side in (1, -1):
            piece = max(self._solid, key=lambda piece: (side * piece.corners_at_rest()[:, 1]).max())
            corners = piece.meshes[0]["position"]
            copy, corner = divmod(int(np.argmax(side * piece.corners_at_rest()[:, 1])), len(corners))
            tips.append((piece, copy, corners[corner]))
        return tips
