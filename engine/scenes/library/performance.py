"""The protagonist in a location, with whatever the story adds."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from songstage.engine.direction.actions import ACTIONS, DANCE
from songstage.engine.direction.card import PERFORMANCE, SceneCard
from songstage.engine.direction.shot import Shot
from songstage.engine.direction.staging import PAIRED
from songstage.engine.easing import TAU, lerp, smoothstep
from songstage.engine.locations.free_space import FreeSpace
from songstage.engine.locations.place import Place
from songstage.engine.modelling.lights import Lights, spots
from songstage.engine.rng import Rng
from songstage.engine.scenes.frame import Batch, Frame, FrameAt, Lamp
from songstage.engine.scenes.located import located
from songstage.engine.scenes.story.additions import company_in, piece_in
from songstage.engine.scenes.story.coverage import Cast, camera_in
from songstage.engine.scenes.story.lead import staged_lead
from songstage.engine.scenes.story.motif import motif_in
from songstage.engine.scenes.story.setting import Setting
from songstage.engine.scenes.story.weather import weather
from songstage.engine.scenes.take import Take
from songstage.engine.transforms import vectors

CARD = SceneCard(
    name=PERFORMANCE,
    family="stage",
    about="The protagonist in a location.",
    roles=("protagonist",),
    consumes=("low", "mid", "high", "beat", "tension"),
    cast=False,
    located=True,
)


RAMP, LONGEST_RAMP = 0.12, 0.5  # of a shot, and in seconds: how far slow motion runs ahead and behind


def stage(take: Take) -> FrameAt:
    shot, set_up = take.shot, located(take)
    place, space = set_up.place, FreeSpace(set_up.place)
    cast, lead = cast_in(take, place, space)
    rehearsal, _ = cast_in(replace(take, signals=take.signals.silenced()), place, space)
    camera, midway = camera_in(cast, rehearsal)
    setting, blocking, additions = cast.setting, cast.setting.lead, cast.additions
    in_place = set_up.frames(midway.position, midway.lens)

    def frame(t: float) -> Frame:
        acted, gloom = (
            _ramped(shot, t),
            lerp(*shot.staging.gloom, smoothstep(0, 0.6, shot.episode_progress(t))),
        )
        added = [
            *(part for addition in additions for part in addition.parts(acted)),
            *weather(setting, gloom),
        ]
        added += [_follow_spot(setting, acted)] if blocking.travels else []
        drawn = in_place(t, camera(acted), *lead(acted), added)
        return replace(drawn, lead_feet=blocking.feet(acted), gloom=float(gloom))

    return frame


def cast_in(
    take: Take, place: Place, space: FreeSpace
) -> tuple[Cast, Callable[[float], tuple[list[Batch], Lamp]]]:
    """Return the cast, and what draws its lead."""
    staging = take.shot.staging
    blocking, lead = staged_lead(take, place, space, _heading(take.shot))
    setting = Setting(take, place, space, blocking)
    company, piece = company_in(setting), piece_in(setting)
    motif = motif_in(setting, company)
    # What the lead attends to: its partner, or else what it is turned to, or else its motif.
    first = company if staging.company in PAIRED else None, piece if staging.away else None
    other = next(filter(None, (*first, motif, company, piece)), None)
    return Cast(setting, company, piece, motif, other), lead


def _follow_spot(setting: Setting, t: float) -> Lights:
    """Lights a lead that has left its mark, at which the place's own lights aim."""
    feet, site = setting.lead.feet(t), setting.site
    power = lerp(2.2, 0.8, site.daylight) * smoothstep(
        0.5, 2.5, np.linalg.norm(np.subtract(feet, setting.place.mark))
    )
    chest = feet + vectors(0, 0, 1.3)
    lamp = chest + vectors(2.2, -1.6 * setting.take.shot.framing.side, 1.2)
    return spots(lamp, chest, power * site.light(0.95, 0.03), 0.5, scatter=0)


def _heading(shot: Shot) -> float:
    """The lead faces the roomier side of the frame, and the camera is toward x."""
    staging, inward = shot.staging, -shot.framing.side
    if staging.away:
        return inward * (np.pi - 0.5)
    if ACTIONS[shot.action].travels:
        return inward * 0.3
    if staging.company in PAIRED and shot.action != DANCE:
        return inward * 1.3
    if staging.episode and shot.action not in (DANCE, "play", "fly", "transform", "raise"):
        return inward * 0.7
    return inward * Rng(shot.seed).uniform("heading", 0.05, 0.35)


def _ramped(shot: Shot, t: float) -> float:
    """The time of the action. In slow motion it hurries, slows to a quarter, and is on time at the cut."""
    ahead = shot.staging.slow * min(RAMP * (shot.end - shot.start), LONGEST_RAMP)
    return t + ahead * float(np.sin(TAU * shot.progress(t)))
