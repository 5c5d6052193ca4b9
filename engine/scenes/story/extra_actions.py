"""Has an extra perform an action: on a spot, or along a way."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.direction.actions import ACTIONS
from songstage.engine.locations.free_space import CELL, Points
from songstage.engine.modelling.prop import Prop
from songstage.engine.scenes.story.extras import Extra
from songstage.engine.scenes.story.looks import Look
from songstage.engine.scenes.story.setting import Setting
from songstage.engine.scenes.story.spots import along, bearing_of
from songstage.engine.scenes.timing import Manner
from songstage.engine.transforms import placed

STRIDES = 0.6, 1.45  # against a gait's own. Beyond them, it takes half or twice as many steps


def their_action(setting: Setting, default: str = "stand") -> str:
    """What a company does on the spot."""
    action = setting.take.shot.staging.their_action or default
    return default if ACTIONS[action].travels else action


def staying(
    setting: Setting,
    look: Look,
    action: str,
    spots: ArrayLike,
    *,
    scale: ArrayLike = 1.0,
    lag: float = 0.0,
    heading: ArrayLike | None = None,
    holding: bool = False,
) -> Extra:
    """At one spot or at several (n, 3), `lag` seconds late. Without a `heading` it faces the lead."""
    shot = setting.take.shot
    toward = bearing_of(setting.lead.feet((shot.start + shot.end) / 2) - np.asarray(spots))
    poses = placed(spots, heading=toward if heading is None else heading, scale=scale)
    manner = Manner(holding=holding, underwater=setting.place.underwater)
    return Extra(_performed(setting, look, action, manner, lag), lambda t: poses, look.size)


def travelling(
    setting: Setting,
    look: Look,
    action: str,
    way: Points,
    metres: tuple[float, float],
    *,
    scale: float = 1.0,
    lag: float = 0.0,
    holding: bool = False,
) -> Extra:
    """From so many `metres` along a way to so many, through the shot, in steps that fit that speed."""
    shot, (first, last) = setting.take.shot, metres
    manner = Manner(holding=holding, underwater=setting.place.underwater)
    own = look.performer(setting.take.rhythm, manner)
    usual = scale * look.metres * (own.travelled(shot.end, action) - own.travelled(shot.start, action))
    if usual > 0:  # what only flies has no stride
        stride = (last - first) / usual
        slowness = 2 if stride < STRIDES[0] else 0.5 if stride > STRIDES[1] else 1
        manner = replace(manner, stride=slowness * stride, slowness=slowness)
    turned = placed(heading=bearing_of(way[-1] - way[0]), scale=scale)

    def poses(t: float) -> np.ndarray:
        return placed(along(way, first + (last - first) * shot.progress(t))) @ turned

    return Extra(_performed(setting, look, action, manner, lag), poses, look.size)


def with_lead(
    setting: Setting, look: Look, lane: Points, *, scale: float = 1.0, lag: float = 0.0, holding: bool = False
) -> Extra:
    """Keeps pace with a lead that travels, along one of `lanes_for`."""
    action = "run" if setting.take.shot.action in ("run", "leap") else "walk"
    return travelling(
        setting, look, action, lane, (0, CELL * (len(lane) - 1)), scale=scale, lag=lag, holding=holding
    )


def _performed(
    setting: Setting, look: Look, action: str, manner: Manner, lag: float
) -> Callable[[float], list[Prop]]:
    take = setting.take
    performer = look.performer(take.rhythm, manner)
    return lambda t: [*map(look.finished, performer.props(t - lag, look.glow, action=action))]
