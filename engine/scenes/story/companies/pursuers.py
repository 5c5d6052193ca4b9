"""Wolves or hooded figures with glowing eyes, who chase the lead or close in on it."""

from dataclasses import replace

import numpy as np

from songstage.engine.locations.free_space import CELL, Points
from songstage.engine.scenes.story.extra_actions import staying, their_action, travelling, with_lead
from songstage.engine.scenes.story.extras import Extra, gathered
from songstage.engine.scenes.story.looks import HOSTILE, ROBE, Look, in_plain, lead_species, look_of
from songstage.engine.scenes.story.setting import Addition, Setting
from songstage.engine.scenes.story.spots import bearing_of, lanes_for, lead_girth, polar, spots_for
from songstage.engine.scenes.take import Take

MACHINE_MADE = 0.6  # a song that is more electronic has no wolves
DARKNESS, DYE, GLOW = 0.2, 0.24, 2.6
WOLF, FIGURE = 0.72, 1.04  # their scales
LAGS, SCALES = (0.0, 0.11, 0.23, 0.17), (1.0, 0.92, 0.97, 0.89)
# Metres ahead of the lead and to its left, in order of preference.
CHASING = (
    *((-2.4, 1.0), (-2.9, -1.2), (-4.3, 0.2), (-4.6, 2.0), (-4.8, -1.9)),
    *((-2.2, -0.5), (-3.4, 0.6), (-1.8, 0), (-3.2, 0), (-1.3, 0.8), (-1.3, -0.8)),
)
BEARINGS = (2.0, -1.75, -2.65, 2.8, 1.3, -1.2)
NEAREST, CLOSING = 2.3, 0.45  # metres from the lead, and metres a second


def stage(setting: Setting) -> Addition:
    look, girth = _look(setting.take), lead_girth(setting)
    count, scale, room = (4, FIGURE, 1.0) if look.costume else (3, WOLF, 1.3)
    sizes = [*zip(scale * np.array(SCALES), LAGS, strict=True)]
    if setting.lead.travels and (lanes := lanes_for(setting, np.subtract(CHASING, (girth, 0)), count, room)):
        extras = [
            with_lead(setting, look, it, scale=own, lag=lag)
            for it, (own, lag) in zip(lanes, sizes, strict=False)
        ]
    else:
        spots = spots_for(setting, polar(BEARINGS, NEAREST + girth), count, room)
        extras = [_closing(setting, look, it, *own) for it, own in zip(spots, sizes, strict=False)]
    return gathered(setting, extras)


def _look(take: Take) -> Look:
    if lead_species(take) == "wolf" or take.identity.personality.electronic > MACHINE_MADE:
        return replace(in_plain(look_of(take, "pursuers", ROBE, HOSTILE), DYE), glow=GLOW)
    return replace(look_of(take, "pursuers", "wolf", HOSTILE), tint=DARKNESS, glow=GLOW, coarse=True)


def _closing(setting: Setting, look: Look, spot: Points, scale: float, lag: float) -> Extra:
    """It reaches `spot` as the episode ends, if it has nothing else to do and room to come from."""
    shot, action = setting.take.shot, their_action(setting)
    outward = float(bearing_of(spot - np.asarray(setting.place.mark)))
    way = setting.space.walk(spot, outward, min(3.0, CLOSING * shot.episode_seconds) + 3 * CELL)[::-1][3:]
    if action != "stand" or len(way) < 4:
        return staying(setting, look, action, spot, scale=scale, lag=lag)
    first, last = CELL * (len(way) - 1) * np.array(shot.staging.part)
    return travelling(setting, look, "walk", way, (first, last), scale=scale, lag=2 * lag)
