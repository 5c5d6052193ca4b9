"""The weather of a story's low points."""

import numpy as np

from songstage.engine.easing import smoothstep
from songstage.engine.modelling.particles import Particles
from songstage.engine.scenes.story.setting import Setting

LOW, HIGH = np.array([-6.0, -7, 0]), np.array([8.0, 7, 6])  # metres from the mark


def storm(setting: Setting, gloom: float) -> list[Particles]:
    """Returns driven snow in the open, and falling ash indoors, once `gloom` passes a half."""
    place, shot = setting.place, setting.take.shot
    if place.underwater or not (opacity := float(smoothstep(0.55, 0.95, gloom))):
        return []
    low, high, colour = place.mark + LOW, place.mark + HIGH, (0.55, 0.62, 0.7)
    if place.illumination.indoor_fog is not None or not setting.take.identity.theme.allows(["snow", "storm"]):
        return [Particles(900, low, high, colour, 0.009, (0, 0, -0.3), opacity=0.7 * opacity, sprite="flake")]
    wind = shot.haste * np.array([-2.0, 5.0 * shot.framing.side, -2.2])
    return [Particles(3500, low, high, colour, 0.007, wind, wander=0.4, streak=0.02, opacity=0.8 * opacity)]
