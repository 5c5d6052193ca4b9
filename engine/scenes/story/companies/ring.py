"""Robed figures in a ring round the lead, open toward x."""

import numpy as np

from songstage.engine.rng import Rng
from songstage.engine.scenes.story.extra_actions import staying, their_action
from songstage.engine.scenes.story.extras import gathered
from songstage.engine.scenes.story.looks import ROBE, in_plain, look_of
from songstage.engine.scenes.story.setting import Addition, Setting
from songstage.engine.scenes.story.spots import lead_girth, polar, spots_for

COUNT, RADIUS, DYE = 6, 2.5, 0.42
OPENING = 1.2  # radians to either side of x
LAGS = (0.0, 0.14, 0.3)  # seconds. Those who share one share the work, and are never neighbours


def stage(setting: Setting) -> Addition:
    look = in_plain(look_of(setting.take, "ring", ROBE), DYE)
    wanted = polar(np.linspace(OPENING, 2 * np.pi - OPENING, COUNT), RADIUS + lead_girth(setting))
    spots = np.array(spots_for(setting, wanted, COUNT))
    scales = 0.88 + 0.12 * Rng(look.spec.seed).field("height", np.arange(len(spots)))
    action, step = their_action(setting), len(LAGS)
    extras = [
        staying(setting, look, action, spots[index::step], scale=scales[index::step], lag=lag)
        for index, lag in enumerate(LAGS[: len(spots)])
    ]
    return gathered(setting, extras)
