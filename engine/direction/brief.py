"""What a move knows of its shot, and the composition that it starts from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from songstage.engine.direction.actions import DANCE
from songstage.engine.direction.camera import Subject
from songstage.engine.direction.camera_path import Aim, CameraPath, Moment
from songstage.engine.direction.shot import Shot, Size
from songstage.engine.direction.vantage import Vantage
from songstage.engine.easing import lerp
from songstage.engine.rng import Rng

FILLS: dict[Size, float] = {"wide": 0.66, "medium": 0.95, "close": 0.95}
LENSES: dict[Size, float] = {"wide": 0.42, "medium": 0.36, "close": 0.28}  # for a director's lens of 0.42
APERTURES: dict[Size, float] = {"wide": 0.35, "medium": 0.9, "close": 1.3}
ELEVATIONS = {-0.16: 3.0, -0.03: 2.0, 0.22: 1.2}  # with their weights
LARGE = 2.0  # metres: the radius from which a set piece towers over the lead
PARTNER = 1.2  # metres: the radius of as much of a company as a shot must hold


@dataclass(frozen=True, eq=False, kw_only=True)
class Brief:
    shot: Shot
    moments: Sequence[Moment]  # evenly through the shot
    heading: float  # of the lead, or the way that its chest faces if it lies on its side
    travels: bool
    figure: bool  # whether the lead is a person
    has_other: bool
    vantages: Sequence[Vantage]

    @property
    def middle(self) -> Moment:
        return self.moments[len(self.moments) // 2]

    @property
    def rng(self) -> Rng:
        return Rng(self.shot.seed).fork("camera")

    @property
    def side(self) -> float:
        """Of the frame that the lead is on. In a story the camera keeps to that side of its line too."""
        return self.shot.framing.side or 1.0

    @property
    def way(self) -> int:
        """1 or -1, for a move that could go either way."""
        return self.rng.sign("way")

    @property
    def fill(self) -> float:
        """A medium loses what is small, so its wide shots are nearer."""
        return max(FILLS[self.shot.size], 0.74 * self.shot.lighting.drawn)

    @property
    def lens(self) -> float:
        return LENSES[self.shot.size] * (self.shot.framing.lens / 0.42) ** 0.7

    @property
    def lying(self) -> bool:
        return self.figure and self.middle.bust.centre[2] - self.middle.floor < 0.6

    @cached_property
    def towering(self) -> Subject | None:
        """The set piece at its largest, if it is large and this shot is of it, rather than of the lead."""
        size, away = self.shot.size, self.shot.staging.away
        if size == "close" or (size == "medium" and not (away and self.rng.chance("of the piece", 0.6))):
            return None
        largest = max((at.piece for at in self.moments if at.piece), key=lambda it: it.radius, default=None)
        return largest if largest and largest.radius > LARGE else None

    def amount(self, rate: float, most: float) -> float:
        """Return how far to go at `rate` a second: less in a calm shot, or where marks would flash."""
        shot = self.shot
        pace = shot.haste * lerp(0.6, 1.1, shot.tension) * lerp(0.5, 1.0, shot.liveliness)
        return min(most, rate * pace * (0.8 if shot.lighting.medium else 1) * (shot.end - shot.start))

    def sight(self, thing: Subject) -> tuple[float, float, float]:
        """Return the bearing, the elevation and the distance of a thing from the lead's head."""
        x, y, z = offset = thing.centre - self.middle.bust.centre
        bearing = np.arctan2(y, x) if np.hypot(x, y) > 0.3 else self.heading
        return float(bearing), float(np.arctan2(z, np.hypot(x, y))), float(np.linalg.norm(offset))

    def round_from(self, thing: Subject, angle: float) -> float:
        """Return the bearing at `angle` from the lead's line to a thing, on the camera's side of the lead."""
        line = self.sight(thing)[0]
        return line + angle * self.side * (1 if np.cos(line - self.heading) > -0.3 else -1)

    def bearing(self, least: float, most: float) -> float:
        """Return a bearing between two angles from the lead's front, or one that shows the set piece."""
        shot, angle = self.shot, self.rng.uniform("bearing", least, most)
        # Straight in front of the set piece, the lead would merge with it.
        if self.towering and np.hypot(*(self.towering.centre - self.middle.body.centre)[:2]) > LARGE:
            return self.round_from(self.towering, np.pi - 0.35 - 0.25 * angle)
        if self.lying:  # from anywhere but its front, it is only a heap
            return self.heading + 0.3 * self.side * angle
        if not self.figure and shot.size != "close":  # from the front, a beast is thin
            angle = lerp(angle, np.pi / 2, 0.35)
        # A performer has no line to keep, and from the other side the set's centre balances it.
        performs = shot.action in (DANCE, "sing", "play") and not shot.staging.episode
        return self.heading + self.side * angle * (-1 if performs and self.rng.chance("across", 0.6) else 1)

    def context(self, at: Moment) -> list[Subject]:
        """Return what a shot of this size should show besides the lead."""
        if self.shot.size == "close":
            return []
        held = [at.motif] if at.motif and self._near(self.middle.motif) else []
        if at.company and (self.travels or self.shot.size == "wide"):
            held.append(Subject(at.company.centre, min(at.company.radius, PARTNER)))
        if at.piece and (self.towering or self.shot.size == "wide"):
            held.append((self.towering or at.piece).scaled(0.92))
        return held

    def path(self, *, cropped: bool = False, **changes: Any) -> CameraPath:
        """Return a still path that suits the shot, with `changes`. A `cropped` medium cuts at the thighs."""
        size, framing = self.shot.size, self.shot.framing
        cropped = cropped and size == "medium" and self.figure and not (self.lying or self.towering)
        subject: Aim = _bust if size == "close" else _knees_up if cropped else _body
        elevation = self.rng.weighted("elevation", ELEVATIONS) * (0.6 if size == "close" else 1)
        plain = CameraPath(
            bearing=self.bearing(0.25, 0.85),
            elevation=-0.2 if self.towering else 0.22 if self.lying else elevation,
            fill=self.fill,
            lens=self.lens,
            across=self.side * self.rng.uniform("across", 0.45, 0.62),
            up=-0.3 * (size == "wide"),
            roll=framing.roll,
            aperture=0.15 if self.towering else APERTURES[size],
            subject=subject,
            pivot=None if self.travels or size == "close" else subject(self.middle),
            holds=self.context,
            whole=None if size == "close" else _body,
            foreground=0.25 * (size == "wide"),
        )
        return replace(plain, **changes)

    def _near(self, thing: Subject | None) -> bool:
        return thing is not None and self.sight(thing)[2] < (12 if self.shot.size == "wide" else 2)


def _body(at: Moment) -> Subject:
    return at.body


def _knees_up(at: Moment) -> Subject:
    return at.body.toward(at.bust, 0.55)


def _bust(at: Moment) -> Subject:
    return at.bust
