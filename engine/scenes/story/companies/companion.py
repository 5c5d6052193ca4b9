"""The lead's warm counterpart, who faces it, goes with it, or leaves it."""

from dataclasses import replace

import numpy as np

from songstage.engine.direction.actions import ACTIONS, DANCE
from songstage.engine.locations.free_space import CELL
from songstage.engine.scenes.story.extra_actions import staying, their_action, travelling, with_lead
from songstage.engine.scenes.story.extras import Extra, gathered
from songstage.engine.scenes.story.looks import Look, lead_species, look_of, outfit_for
from songstage.engine.scenes.story.setting import Addition, Setting
from songstage.engine.scenes.story.spots import bearing_of, facing_lead, lanes_for, lead_girth, spots_for
from songstage.engine.transforms import vectors

OUTFITS = ("gown", "folk", "dandy", "couture", "harlequin", "raver", "wanderer")
WARM = (55.0, 355.0)  # amber, or else rose
TINT, COAT_TINT, GLOW = (0.9, 0.78, 0.66), (1.0, 0.66, 0.36), 0.7
DISTANCE, SCALE = 1.6, 0.94
LAG = 0.06  # seconds
LEAVING = 0.8  # metres a second


def stage(setting: Setting) -> Addition:
    take = setting.take
    species = lead_species(take)
    look = replace(
        look_of(take, "companion", species or outfit_for(take, OUTFITS), WARM), tint=TINT, glow=GLOW
    )
    if species:  # the lead's own coat, warmed, since another might be as dark as a rival's
        look = replace(look, spec=take.actors["protagonist"], tint=COAT_TINT)
    return gathered(setting, _beside(setting, look) or _opposite(setting, look))


def _beside(setting: Setting, look: Look) -> list[Extra]:
    lead, shot = setting.lead, setting.take.shot
    sides, width = (np.sign(lead.heading) or 1) * np.array([1, -1]), max(look.size[1] + 0.35, 1.05)
    if lead.travels:
        wanted = [
            *((-0.2, width * side) for side in sides),
            *((-look.size[0] - 0.8, it) for it in (*sides / 2, 0)),
        ]
        return [with_lead(setting, look, it, scale=SCALE, lag=LAG) for it in lanes_for(setting, wanted, 1)]
    if shot.action == their_action(setting) == DANCE:
        spots = spots_for(setting, vectors(-0.25, (DISTANCE + lead_girth(setting)) * sides, 0), 1)
        return [
            staying(setting, look, DANCE, it, scale=SCALE, lag=LAG, heading=-lead.heading) for it in spots
        ]
    return []


def _opposite(setting: Setting, look: Look) -> list[Extra]:
    shot, spots = setting.take.shot, facing_lead(setting, DISTANCE, SCALE * look.size[0])
    action = shot.staging.their_action
    if not (spots and action and ACTIONS[action].travels):
        return [staying(setting, look, their_action(setting), it, scale=SCALE) for it in spots]
    # It leaves by the longest way that leads from the lead and from the camera.
    outward, far = bearing_of(spots[0] - np.asarray(setting.place.mark)), LEAVING * shot.episode_seconds
    headings = outward + np.sign(outward) * np.array([0.8, 1.15, 0.4, 0, 1.5])
    way = max((setting.space.walk(spots[0], it, far) for it in headings), key=len)
    if len(way) < 4:
        return [staying(setting, look, "stand", spots[0], scale=SCALE, heading=headings[0])]
    first, last = CELL * (len(way) - 2) * np.array(shot.staging.part)
    return [travelling(setting, look, "walk", way, (first, last), scale=SCALE)]
