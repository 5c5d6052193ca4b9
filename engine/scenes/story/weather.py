"""What falls through the air of any location: the song's own weather, and that of a story's low points."""

import numpy as np

from songstage.engine.direction.layering import PASSING_TENSION
from songstage.engine.easing import smoothstep
from songstage.engine.look.theme import NAMED
from songstage.engine.modelling.particles import Particles
from songstage.engine.scenes.story.setting import Setting

LOW, HIGH = np.array([-6.0, -7, 0]), np.array([9.0, 7, 7])  # metres from the mark
WET = "rain", "storm"
PALE, EMBER = (0.6, 0.66, 0.74), (6.0, 1.6, 0.25)


def weather(setting: Setting, gloom: float) -> list[Particles]:
    """Once `gloom` passes a half, rain or snow drives through an open place, and ash falls in any other."""
    place, shot, identity = setting.place, setting.take.shot, setting.take.identity
    if place.underwater:
        return []
    theme, box = identity.theme, (place.mark + LOW, place.mark + HIGH)
    asked = {*identity.weather, *theme.passing * (shot.tension >= PASSING_TENSION)}
    storm, is_open = float(smoothstep(0.55, 0.95, gloom)), place.illumination.indoor_fog is None
    wind = shot.framing.side * (0.8 + 3 * shot.haste * max(shot.staging.gloom))
    falling = []
    if theme.fit(["fire"]) >= NAMED:
        falling.append(Particles(260, *box, EMBER, 0.008, (0, 0.3 * wind, 0.6), wander=0.5, streak=0.04))
    if is_open and "snow" in asked:
        falling.append(Particles(2600, *box, 1.4 * np.array(PALE), 0.011, (0, wind, -1.1), wander=0.4))
    elif is_open and theme.allows(WET) and (rain := 1.0 if asked & {*WET} else storm):
        falling.append(Particles(3200, *box, PALE, 0.0045, (0.3, wind, -8), streak=0.035, opacity=0.6 * rain))
    elif storm:
        falling.append(Particles(900, *box, PALE, 0.009, (0, 0, -0.3), opacity=0.7 * storm, sprite="flake"))
    return falling
