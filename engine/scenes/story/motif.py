"""Shows the thing that a story is about, wherever the episode has it."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np

from songstage.engine.audio.signals import LOW
from songstage.engine.direction.blocking import Point
from songstage.engine.direction.camera import Subject
from songstage.engine.direction.staging import Whereabouts
from songstage.engine.discovery import module_in
from songstage.engine.easing import lerp, smoothstep
from songstage.engine.locations.parts.land.arrays import polar
from songstage.engine.locations.place import Part
from songstage.engine.modelling.prop import Prop
from songstage.engine.scenes.story.additions import featured
from songstage.engine.scenes.story.parts.growth import pace_of
from songstage.engine.scenes.story.parts.light import directions, glow, sparks, sunburst
from songstage.engine.scenes.story.parts.style import Model, Style
from songstage.engine.scenes.story.setting import Addition, Setting
from songstage.engine.transforms import placed, vectors

MOTIFS = "songstage.engine.scenes.story.motifs"
RADIUS = {"held": 0.15, "ground": 0.19, "theirs": 0.26}  # metres
AFLOAT_RADIUS = 0.22
WIDE_SCALE = 1.3  # it is larger in a wide shot, where it would be a few pixels
AHEAD, LEADING, ON_GROUND, ABOVE = 1.1, 1.7, 0.7, 0.75  # metres
TRAIL = np.linspace(0, 0.9, 3)  # seconds ago, at which its path is sampled
SPARKS = 44


@dataclass(frozen=True, eq=False)
class Path:
    """Where the motif is through an episode."""

    setting: Setting
    company: Addition | None

    def share(self, t: float) -> float:
        """0 at its first place and 1 at its last. It meets a hand early in an action, and leaves one late."""
        shot = self.setting.take.shot
        first, last = shot.staging.motif_at
        window = (0.1, 0.55) if last == "held" else (0.55, 0.95) if first == "held" else (0.05, 0.95)
        return float(smoothstep(*window, shot.acted(t)))

    def position(self, t: float) -> Point:
        first, last = self.setting.take.shot.staging.motif_at
        share = self.share(t)
        if "gone" in (first, last):
            here, away = (first, share) if last == "gone" else (last, 1 - share)
            flies = here not in ("held", "ground")
            return self._at(here, t) + flies * vectors(-2.5 * away**3, np.sin(3 * away) * away, 4 * away**2)
        if first == last or share in (0, 1):
            return self._at(last if share else first, t)
        start, end = self._at(first, t), self._at(last, t)
        arc = 0.5 * share * (1 - share) * np.linalg.norm((end - start)[:2])
        return lerp(start, end, share) + vectors(0, 0, arc)

    def presence(self, t: float) -> float:
        """1, or less as it kindles or goes out."""
        first, last = (float(it != "gone") for it in self.setting.take.shot.staging.motif_at)
        return float(smoothstep(0, 0.45, lerp(first, last, self.share(t))))

    def radius(self, t: float) -> float:
        shot = self.setting.take.shot
        first, last = (RADIUS.get(it, AFLOAT_RADIUS) for it in shot.staging.motif_at)
        return lerp(first, last, self.share(t)) * (WIDE_SCALE if shot.size == "wide" else 1)

    def _at(self, where: Whereabouts, t: float) -> Point:
        lead, take = self.setting.lead, self.setting.take
        if where == "held":
            return lead.grip(t)
        forward, feet, body = polar(lead.heading, 1), lead.feet(t), lead.body(t)
        if where == "ground":
            # The face of a beast, or of one who lies, is far ahead of its feet.
            distance = max(ON_GROUND, float((lead.face(t) - feet) @ forward) + 0.45)
            base = np.asarray(self.setting.place.mark) if lead.travels else feet
            return base + distance * forward + vectors(0, 0, self.radius(t))
        bob = 0.035 * np.sin(take.rhythm.clock(t) * np.array([0.9, 1.3, 1.7]))
        if where == "above":
            return lead.face(t) + vectors(0, 0, ABOVE) + bob
        if where == "theirs" and self.company and self.company.subject:
            them = self.company.subject(t)
            toward = (body.centre - them.centre) * (1, 1, 0)
            near = min(0.5, 0.5 * them.radius / max(float(np.linalg.norm(toward)), 1e-6))
            return them.centre + near * toward + vectors(0, 0, 0.4 * them.radius) + bob
        distance = max(
            LEADING if lead.travels else AHEAD, float((body.centre - feet) @ forward) + body.radius
        )
        height = np.clip(body.centre[2] - feet[2] + 0.5 * body.radius, 0.9, 1.7)
        return feet + distance * forward + vectors(0, 0, height) + bob * (4 if lead.travels else 1)


def motif_in(setting: Setting, company: Addition | None) -> Addition | None:
    take, staging = setting.take, setting.take.shot.staging
    if not staging.motif or set(staging.motif_at) == {"gone"}:
        return None
    style, path = Style.of(take, staging.motif), Path(setting, company)
    model, position = _built(staging.motif, style), lru_cache(8)(path.position)
    # Only what flies leaves a trail.
    moves = "held" not in staging.motif_at and (setting.lead.travels or len(set(staging.motif_at)) > 1)

    def parts(t: float) -> list[Part]:
        at, presence, clock = position(t), path.presence(t), float(take.rhythm.clock(t))
        radius, pulse = path.radius(t) * presence**0.5, float(take.rhythm.accent(LOW, t))
        if not presence:
            return []
        turn = 0.3 * np.sin(0.6 * pace_of(take.shot) * clock)
        pose = placed(at, heading=turn, bank=0.06 * np.sin(1.1 * clock), scale=radius * (1 + 0.04 * pulse))
        power = presence * (0.92 + 0.2 * pulse)
        trail = np.array([position(t - ago) for ago in TRAIL * moves])
        return [
            *(
                replace(it, matrices=pose @ it.copies, glow=power * np.asarray(it.glow), casts_shadow=False)
                for it in model(clock * pace_of(take.shot))
            ),
            _trail(style, trail, radius, clock),
            sunburst(style, at - (0.6 * radius, 0, 0), 3.2 * radius, 3 * clock, 0.22 * presence, 10),
            glow(setting.place, at, 0.36 * power * style.heat(0.62), 0.8, 0.016),
        ]

    return featured(setting, Addition(parts, lambda t: Subject(position(t), 1.15 * path.radius(t))))


@lru_cache(2)
def _built(name: str, style: Style) -> Model:
    return module_in(MOTIFS, name).build(style)


def _trail(style: Style, path: Any, radius: float, clock: float) -> Prop:
    """Sparks that drift up from where it was at each time of TRAIL."""
    index = np.arange(SPARKS)
    age, ways = (clock / TRAIL[-1] + 0.618 * index) % 1, directions(SPARKS)
    shed = np.column_stack([np.interp(age * TRAIL[-1], TRAIL, axis) for axis in path.T])
    heads = shed + radius * (ways * (0.9 + 0.6 * age[:, None]) + vectors(0, 0, 0.6 * age**2))
    size = radius * np.sin(np.pi * age) * (0.012 + 0.03 * min(1.0, float(np.linalg.norm(path[0] - path[-1]))))
    return sparks(heads - vectors(0, 0, 3 * size), heads, size, style.heat(0.75))
