"""The protagonist in a location, with whatever the story adds."""

from dataclasses import replace

from songstage.engine.direction.card import PERFORMANCE, SceneCard
from songstage.engine.locations.free_space import FreeSpace
from songstage.engine.rng import Rng
from songstage.engine.scenes.frame import Frame, FrameAt
from songstage.engine.scenes.located import located
from songstage.engine.scenes.story.additions import company_in, piece_in
from songstage.engine.scenes.story.coverage import camera_in
from songstage.engine.scenes.story.lead import staged_lead
from songstage.engine.scenes.story.motif import motif_in
from songstage.engine.scenes.story.setting import Setting
from songstage.engine.scenes.take import Take

CARD = SceneCard(
    name=PERFORMANCE,
    family="stage",
    about="The protagonist in a location.",
    roles=("protagonist",),
    consumes=("low", "mid", "high", "beat", "tension"),
    cast=False,
    located=True,
)


def stage(take: Take) -> FrameAt:
    shot, set_up = take.shot, located(take)
    place, space = set_up.place, FreeSpace(set_up.place)
    blocking, lead = staged_lead(take, place, space, Rng(shot.seed).uniform("heading", -0.3, 0.3))
    setting = Setting(take, place, space, blocking)
    company, piece = company_in(setting), piece_in(setting)
    additions = [it for it in (company, piece, motif_in(setting, company)) if it]
    camera = camera_in(setting, next(iter(additions), None), additions)
    midway = camera((shot.start + shot.end) / 2)
    in_place = set_up.frames(midway.position, midway.lens)

    def frame(t: float) -> Frame:
        added = [part for addition in additions for part in addition.parts(t)]
        return replace(in_place(t, camera(t), *lead(t), added), lead_feet=blocking.feet(t))

    return frame
