"""Spots that follow a figure or a creature, in scenes that have no lamps of their own."""

from collections.abc import Sequence

import numpy as np

from songstage.engine.direction.camera import Camera
from songstage.engine.direction.shot import Shot
from songstage.engine.easing import lerp, ramp
from songstage.engine.modelling.lights import Lights, all_lights, spots
from songstage.engine.modelling.material import BRIGHTEST_TINT
from songstage.engine.modelling.prop import Prop
from songstage.engine.transforms import normalised

# A front light and two rims, in radii of the lead: away from the camera, toward the fill's side, and up.
PLACES = np.array([(-2.2, 1.5, 1.5), (1.7, -2.0, 1.1), (1.7, 2.0, -0.3)])
POWERS = np.array([1.5, 3.0, 2.0])
WHITENESS = np.array([[0.85], [0.5], [0.85]])  # the rest is the key's hue
USUAL_ALBEDO = 0.15  # for which those powers are right; a darker costume gets more


def lead_lights(shot: Shot, camera: Camera, costume: Sequence[Prop]) -> Lights:
    """Return spots on the camera's subject, which wears `costume`. A bright or printed world needs none."""
    dark = ramp(0.65, 0.25, float(np.mean(shot.lighting.horizon_colour)))
    if shot.lighting.printed or not dark or not costume:
        return all_lights([])
    lead, side = camera.subject, np.sign(shot.framing.key_bearing)
    x, y, _ = normalised((lead.centre - camera.position) * (1, 1, 0))
    axes = np.array([(x, y, 0), (side * y, -side * x, 0), (0, 0, 1)])
    key = np.array(shot.lighting.key_colour)
    powers = dark * POWERS * np.clip(USUAL_ALBEDO / _albedo(costume), 0.4, 3)
    colours = powers[:, None] * lerp(key / key.max(), 1.0, WHITENESS)
    return spots(lead.centre + lead.radius * PLACES @ axes, lead.centre, colours, 0.5, scatter=0)


def _albedo(costume: Sequence[Prop]) -> float:
    """Return a costume's mean albedo, by triangles. It does not depend on the pose."""
    albedos = []
    for prop in costume:
        texture = prop.material.texture
        pattern = BRIGHTEST_TINT * np.mean((texture.tint[::7, ::7, :3] / 255) ** 2) if texture else 1
        albedos.append(pattern * np.asarray(prop.material.colour).mean() * prop.mesh.vertices["tint"].mean())
    return float(np.average(albedos, weights=[len(prop.mesh.faces) for prop in costume]))
